using System;
using System.Collections;
using System.Linq;

namespace Beltwork.Tests
{
    internal static class Fixtures
    {
        public const Kind Iron = (Kind)3;
        public const Kind Coal = (Kind)65535;
        public const PowerGroup Mains = (PowerGroup)4000000000;

        public static Belt Eastward => new Belt(Direction.East);

        /// <summary>A world with parts of one tile each, eastwards from the origin.</summary>
        public static World Row(params Part[] parts) => Row(new Config(), parts);

        public static World Row(Config config, params Part[] parts)
        {
            var world = new World(config);
            world.Apply(parts.Select((part, x) => Command.Build((x, 0), part)).ToList());
            return world;
        }

        public static Source Giving(params Item[] items) => new Source(Direction.East, items);

        /// <summary>
        /// What a call gives to a list that starts with no room, so that it must grow.
        /// </summary>
        public static T[] Given<T>(Action<Records<T>> call) where T : struct
        {
            var records = new Records<T>(0);
            call(records);
            return records.ToArray();
        }

        public static Tally[] Delivered(World world, Tile sink) =>
            Given<Tally>(tallies => Assert.That(world.Delivered(sink, tallies)));

        /// <summary>All that can be read of a description, as text to compare.</summary>
        public static string Show(object value)
        {
            if (value == null || value is IFormattable || value is bool)
            {
                return $"{value}";
            }
            if (value is Exits exits)
            {
                return string.Join("|", Enumerable.Range(0, 65).Where(exits.Contains));
            }
            if (value is IEnumerable list)
            {
                return $"[{string.Join(", ", list.Cast<object>().Select(Show))}]";
            }
            var type = value.GetType();
            var fields = type.GetFields().Where(it => !it.IsStatic)
                .Select(it => it.GetValue(value));
            var properties = type.GetProperties().Where(it => !it.GetMethod.IsStatic);
            return type.Name + Show(fields.Concat(properties.Select(it => it.GetValue(value))));
        }
    }
}
