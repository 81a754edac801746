using System;
using System.Collections.Generic;
using Beltwork.Interop;

namespace Beltwork
{
    /// <summary>Parts that share a power level. The game chooses what each number means.</summary>
    public enum PowerGroup : uint
    {
    }

    /// <summary>
    /// A number of the game's choosing, by which it can ask what some parts have made and used.
    /// </summary>
    public enum Tag : ushort
    {
    }

    /// <summary>
    /// A description of something to build. It is read when a command is applied or added to a
    /// batch, so one can be used many times, and changing it afterwards changes no world.
    /// </summary>
    public abstract unsafe partial class Part
    {
        internal Part()
        {
        }

        /// <summary>The group whose power level scales its speed or rate, if any.</summary>
        public PowerGroup? Power { get; set; }

        internal static Part Decode(RawPart* raw)
        {
            var part = OfType(raw);
            part.Power = (raw->Has & Has.Power) != 0 ? raw->Power : (PowerGroup?)null;
            return part;
        }

        internal RawPart* Encode(ref Arena arena)
        {
            var raw = (RawPart*)arena.Allocate(sizeof(RawPart));
            *raw = Describe(ref arena);
            raw->Size = (uint)sizeof(RawPart);
            raw->Has |= Power.HasValue ? Has.Power : 0;
            raw->Power = Power.GetValueOrDefault();
            return raw;
        }

        /// <summary>Its type, and the settings that go with that.</summary>
        internal abstract RawPart Describe(ref Arena arena);

        internal static RawFilter* EncodeFilter<TOutput>(
            Dictionary<Kind, TOutput> filter, Func<TOutput, uint> number, ref Arena arena)
        {
            if (filter.Count == 0)
            {
                return null;
            }
            var first = (RawFilter*)arena.Allocate(filter.Count * sizeof(RawFilter));
            var next = first;
            foreach (var entry in filter)
            {
                *next++ = new RawFilter { Kind = entry.Key, Output = number(entry.Value) };
            }
            return first;
        }
    }

    /// <summary>A part that has a belt.</summary>
    public abstract unsafe class Conveyor : Part
    {
        internal Conveyor()
        {
        }

        internal Conveyor(RawPart* raw)
        {
            Speed = Setting.Decode(raw->Speed);
        }

        /// <summary>Tiles a second, in place of the world's speed.</summary>
        public double? Speed { get; set; }

        internal RawPart Describe(PartType type, Direction facing) =>
            new RawPart { Type = type, Facing = facing, Speed = Setting.Encode(Speed, "speed") };
    }
}
