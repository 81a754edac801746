using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Beltwork.Tests
{
    /// <summary>
    /// Runs every public method of every class whose name ends in "Tests". It needs no package, so
    /// the same tests run under .NET and Mono.
    /// </summary>
    internal static class Harness
    {
        /// <summary>Where beltwork.h is.</summary>
        public static string HeaderPath { get; private set; }

        private static int Main(string[] arguments)
        {
            if (arguments.Length != 1)
            {
                Console.Error.WriteLine("expected the path of beltwork.h");
                return 2;
            }
            HeaderPath = arguments[0];
            var tests = typeof(Harness).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .ToList();
            var failed = tests.Count(test => !Passes(test));
            Console.WriteLine($"{tests.Count - failed} passed, {failed} failed");
            return failed == 0 && tests.Count > 0 ? 0 : 1;
        }

        private static bool Passes(MethodInfo test)
        {
            try
            {
                test.Invoke(null, null);
                return true;
            }
            catch (TargetInvocationException failure)
            {
                Console.Error.WriteLine($"FAILED {test.Name}: {failure.InnerException}\n");
                return false;
            }
        }
    }

    internal static class Assert
    {
        public static void That(bool holds, string otherwise = "it does not hold")
        {
            if (!holds)
            {
                throw new InvalidOperationException(otherwise);
            }
        }

        public static void Equal<T>(T found, T expected) => That(
            EqualityComparer<T>.Default.Equals(found, expected),
            $"found {found}, and not {expected}");

        public static void Sequence<T>(IEnumerable<T> found, params T[] expected) => That(
            found.SequenceEqual(expected),
            $"found [{string.Join(", ", found)}], and not [{string.Join(", ", expected)}]");

        public static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown)
            {
                return thrown;
            }
            throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
        }

        public static BeltworkException Refused(Status status, Action action)
        {
            var refusal = Throws<BeltworkException>(action);
            Equal(refusal.Status, status);
            return refusal;
        }
    }
}
