using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Beltwork.Tests
{
    /// <summary>The package declares all that the header does, and declares it alike.</summary>
    internal static class HeaderTests
    {
        private const BindingFlags Hidden = BindingFlags.Public | BindingFlags.NonPublic;

        private static readonly Assembly Package = typeof(World).Assembly;
        private static readonly Header Header = new Header();
        private static readonly Dictionary<string, Type> Enums = Header.Enums;
        private static readonly Dictionary<string, Header.Declaration[]> Structs = Header.Structs;
        private static readonly Type Native = Mirror("Native");

        public static void EveryConstantHasTheHeadersValue()
        {
            var ours = new Dictionary<string, long>
            {
                ["AbiVersion"] = (uint)Native.GetField("AbiVersion").GetValue(null),
                ["UnitsPerTile"] = Chain.UnitsPerTile,
            };
            foreach (var pair in Enums)
            {
                var type = Mirror(pair.Key);
                Assert.Equal(SizeOf(Enum.GetUnderlyingType(type)), SizeOf(pair.Value));
                foreach (var value in Enum.GetValues(type))
                {
                    ours[pair.Key + value] = Convert.ToInt64(value, CultureInfo.InvariantCulture);
                }
            }
            var theirs = Header.Constants;
            theirs["TopicsAll"] = theirs.Where(it => Starts(it.Key, "Topics")).Sum(it => it.Value);
            Assert.Sequence(theirs.Except(ours).Concat(ours.Except(theirs)));
        }

        public static void EveryStructHasTheHeadersLayout()
        {
            Assert.That(Structs.Count > 25, "the header was not read");
            foreach (var pair in Structs)
            {
                var type = Mirror(pair.Key);
                var fields = new Queue<FieldInfo>(type.GetFields(Hidden | BindingFlags.Instance)
                    .OrderBy(field => OffsetOf(type, field)));
                var offset = 0;
                var declared = pair.Value.SelectMany(it => Enumerable.Repeat(it, it.Length));
                // The header spells its padding out, so each field starts where the last one ends.
                foreach (var theirs in declared)
                {
                    var ours = fields.Dequeue();
                    var place = $"{pair.Key}.{theirs.Name}";
                    Assert.That(
                        Starts(ours.Name, theirs.Name), $"{ours.Name} is in place of {place}");
                    Assert.That(Matches(ours.FieldType, theirs), $"{place} has another type");
                    Assert.Equal((place, OffsetOf(type, ours)), (place, offset));
                    offset += SizeOf(ours.FieldType);
                }
                Assert.Equal((pair.Key, SizeOf(type), fields.Count), (pair.Key, offset, 0));
            }
        }

        public static void EveryFunctionIsImportedWithTheHeadersSignature()
        {
            var imports = Native.GetMethods().Where(it => Starts(it.Name, "bw_")).ToList();
            var functions = Header.Functions;
            Assert.Sequence(functions.Keys.Except(imports.Select(it => it.Name)));
            foreach (var import in imports)
            {
                Marshal.Prelink(import);
                var theirs = functions[import.Name];
                var ours = import.GetParameters();
                Assert.Equal((import.Name, ours.Length), (import.Name, theirs.Length - 1));
                Assert.That(
                    Matches(import.ReturnType, theirs[0]), $"{import.Name} returns otherwise");
                foreach (var parameter in ours)
                {
                    var declared = theirs[parameter.Position + 1];
                    Assert.That(
                        Starts(parameter.Name, declared.Name)
                            && Matches(parameter.ParameterType, declared),
                        $"{import.Name} takes another {parameter.Name}");
                }
            }
        }

        private static Type Mirror(string name) =>
            Package.GetType($"Beltwork.Interop.Raw{name}")
            ?? Package.GetType($"Beltwork.Interop.{name}")
            ?? Package.GetType($"Beltwork.{name}")
            ?? throw new InvalidOperationException($"nothing stands for Bw{name}");

        private static bool Matches(Type ours, Header.Declaration theirs)
        {
            if (theirs.Stars == 0)
            {
                return Enums.ContainsKey(theirs.Type) || Structs.ContainsKey(theirs.Type)
                    ? ours == Mirror(theirs.Type)
                    : IsScalar(ours, theirs.Type);
            }
            theirs.Stars--;
            if (!ours.HasElementType)
            {
                return theirs.Stars == 0
                    && (ours == typeof(IntPtr) || ours.Name == $"{theirs.Type}Handle");
            }
            return ours.GetElementType() == typeof(void) || Matches(ours.GetElementType(), theirs);
        }

        /// <summary>Some of the header's plain integers have types of their own here.</summary>
        private static bool IsScalar(Type ours, string theirs) =>
            ours == typeof(Exits) ? theirs == nameof(UInt64)
            : ours == typeof(Direction) ? theirs == nameof(UInt32)
            : (ours.IsEnum ? Enum.GetUnderlyingType(ours) : ours).Name == theirs;

        private static int SizeOf(Type type) => type.IsPointer
            ? IntPtr.Size
            : Marshal.SizeOf(type.IsEnum ? Enum.GetUnderlyingType(type) : type);

        private static int OffsetOf(Type type, FieldInfo field) =>
            Marshal.OffsetOf(type, field.Name).ToInt32();

        private static bool Starts(string text, string start) =>
            text.StartsWith(start, StringComparison.OrdinalIgnoreCase);
    }
}
