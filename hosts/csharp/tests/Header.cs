using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace Beltwork.Tests
{
    /// <summary>
    /// What beltwork.h declares, with types named as in C# and without their "Bw".
    /// </summary>
    internal sealed class Header
    {
        private static readonly Dictionary<string, Type> Scalars = new Dictionary<string, Type>
        {
            ["void"] = typeof(void),
            ["char"] = typeof(byte),
            ["uint8_t"] = typeof(byte),
            ["uint16_t"] = typeof(ushort),
            ["uint32_t"] = typeof(uint),
            ["uint64_t"] = typeof(ulong),
            ["int32_t"] = typeof(int),
            ["int64_t"] = typeof(long),
            ["float"] = typeof(float),
            ["double"] = typeof(double),
        };

        private readonly string text =
            Regex.Replace(File.ReadAllText(Harness.HeaderPath), "//.*", "");

        /// <summary>
        /// Each integer type that has constants, with the type that it stands for.
        /// </summary>
        public Dictionary<string, Type> Enums => Find(@"typedef (\w+_t) Bw(\w+);")
            .ToDictionary(it => it[2].Value, it => Scalars[it[1].Value]);

        /// <summary>Named as in "StatusNotFound".</summary>
        public Dictionary<string, long> Constants => Find(@"#define BW_(\w+) (-?\d+)\s")
            .ToDictionary(it => Pascal(it[1].Value), it => Number(it[2].Value));

        public Dictionary<string, Declaration[]> Structs =>
            Find(@"typedef struct \{([^}]*)\} Bw(\w+);")
                .ToDictionary(it => it[2].Value, it => Declarations(it[1].Value));

        /// <summary>Each function's result, and then its parameters.</summary>
        public Dictionary<string, Declaration[]> Functions => Find(@"(.*\b(bw_\w+))\(([^)]*)\);")
            .ToDictionary(it => it[2].Value, it => Declarations($"{it[1]}, {it[3]}"));

        private static string Pascal(string name) => Regex.Replace(
            name.ToLowerInvariant(), "(?:^|_)(.)", it => it.Groups[1].Value.ToUpperInvariant());

        private static long Number(string digits) =>
            long.Parse(digits, CultureInfo.InvariantCulture);

        private static Declaration[] Declarations(string list) =>
            Regex.Matches(list, @"(?:Bw)?(\w+) (\**)(\w+)(?:\[(\d+)\])?\s*(?:[,;]|$)")
                .Cast<Match>()
                .Select(match => new Declaration
                {
                    Type = Scalars.TryGetValue(match.Groups[1].Value, out var scalar)
                        ? scalar.Name
                        : match.Groups[1].Value,
                    Stars = match.Groups[2].Length,
                    Name = Pascal(match.Groups[3].Value),
                    Length = match.Groups[4].Success ? (int)Number(match.Groups[4].Value) : 1,
                })
                .ToArray();

        private IEnumerable<GroupCollection> Find(string pattern) =>
            Regex.Matches(text, pattern).Cast<Match>().Select(match => match.Groups);

        public struct Declaration
        {
            public string Type, Name;
            public int Stars, Length;
        }
    }
}
