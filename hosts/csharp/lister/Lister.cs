using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Beltwork.Listing
{
    /// <summary>
    /// Prints all that a game can depend on in the package, such that an addition changes no line.
    /// </summary>
    internal static class Lister
    {
        private const BindingFlags Declared = BindingFlags.Public | BindingFlags.DeclaredOnly
            | BindingFlags.Instance | BindingFlags.Static;

        private static void Main()
        {
            CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
            var lines = typeof(World).Assembly.GetExportedTypes()
                .SelectMany(type => Describe(type).Select(fact => $"{Name(type)}: {fact}"));
            Console.WriteLine(string.Join("\n", lines.OrderBy(it => it, StringComparer.Ordinal)));
        }

        private static IEnumerable<string> Describe(Type type)
        {
            var fields = type.GetFields(Declared).Where(it => !it.IsSpecialName).Select(Describe);
            if (type.IsEnum)
            {
                return fields.Append($"enum of {Name(Enum.GetUnderlyingType(type))}");
            }
            // Properties and operators are methods too.
            var methods = type.GetMethods(Declared).Select(it =>
                $"{(it.IsStatic ? "static " : "")}{TypeOf(it.ReturnParameter)} {Signature(it)}");
            return fields.Concat(methods)
                .Concat(type.GetConstructors().Select(Signature))
                .Concat(type.GetInterfaces().Append(type.BaseType).Select(it => $"is {Name(it)}"));
        }

        private static string Describe(FieldInfo field)
        {
            var declared = $"{Name(field.FieldType)} {field.Name}";
            // It gains each new topic.
            var mayChange = field.DeclaringType == typeof(Topics) && field.Name == "All";
            return !field.IsLiteral ? $"{(field.IsStatic ? "static " : "")}{declared}"
                : mayChange ? $"const {declared}"
                : $"const {declared} = {field.GetRawConstantValue()}";
        }

        private static string Signature(MethodBase method) =>
            $"{method.Name}({string.Join(", ", method.GetParameters().Select(Describe))})";

        private static string Describe(ParameterInfo it) =>
            (it.IsOut ? "out " : it.IsDefined(typeof(ParamArrayAttribute)) ? "params " : "")
            + $"{TypeOf(it)} {it.Name}"
            + (it.IsOptional ? $" = {it.RawDefaultValue ?? "default"}" : "");

        private static string TypeOf(ParameterInfo it)
        {
            var names = it.GetCustomAttribute<TupleElementNamesAttribute>()?.TransformNames;
            return Name(it.ParameterType) + (names == null ? "" : $"({string.Join(", ", names)})");
        }

        private static string Name(Type type) => type.ToString().Replace("System.", "");
    }
}
