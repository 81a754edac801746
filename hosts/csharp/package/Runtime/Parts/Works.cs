using System.Collections.Generic;
using System.Runtime.InteropServices;
using Beltwork.Interop;

namespace Beltwork
{
    /// <summary>A belt with a machine at its centre.</summary>
    public sealed unsafe class Processor : Conveyor
    {
        /// <summary>A processor that faces a way. In the edge model it needs none.</summary>
        public Processor(Direction facing, Machine machine)
        {
            Facing = facing;
            Machine = machine;
        }

        internal Processor(RawPart* raw) : base(raw)
        {
            Facing = raw->Facing;
            Machine = Machine.Decode(raw->Machine);
            Tag = (Tag)raw->Tag;
        }

        /// <summary>The way that it carries items.</summary>
        public Direction Facing { get; set; }

        /// <summary>What it does with them.</summary>
        public Machine Machine { get; set; }

        /// <summary>The tag under which its production counts.</summary>
        public Tag Tag { get; set; }

        internal override RawPart Describe(ref Arena arena)
        {
            var raw = Describe(PartType.Processor, Facing);
            raw.Machine = Machine.Encode(Machine, ref arena);
            raw.Tag = (uint)Tag;
            return raw;
        }
    }

    /// <summary>A way out of a station, or into it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Exit
    {
        /// <summary>One of its tiles, counted from the north-west one.</summary>
        public readonly Tile Tile;
        /// <summary>An outer side of that tile.</summary>
        public readonly Direction Side;

        /// <summary>The exit on one side of a tile.</summary>
        public Exit(Tile tile, Direction side)
        {
            Tile = tile;
            Side = side;
        }
    }

    /// <summary>
    /// A machine on a rectangle. Unless it lists its inputs, it takes items on every side that is
    /// not an exit.
    /// </summary>
    public sealed unsafe class Station : Part
    {
        /// <summary>A station on one tile, with no exits.</summary>
        public Station(Machine machine)
        {
            Machine = machine;
        }

        internal Station(RawPart* raw) : this(Machine.Decode(raw->Machine))
        {
            Width = raw->Width;
            Height = raw->Height;
            Layout<Exit>.Read(raw->Exits, raw->ExitCount, Exits);
            Layout<Stack>.Read(raw->Stock, raw->StockCount, Stock);
            if ((raw->Has & Has.Inputs) != 0)
            {
                Layout<Exit>.Read(raw->Inputs, raw->InputCount, Inputs = new List<Exit>());
            }
            var areIndependent = (raw->Has & Has.IndependentExits) != 0;
            IndependentExits = areIndependent ? raw->IndependentExits : (uint?)null;
            Tag = (Tag)raw->Tag;
        }

        /// <summary>What it does with items.</summary>
        public Machine Machine { get; set; }

        /// <summary>How many tiles it covers from west to east, up to 256.</summary>
        public uint Width { get; set; } = 1;

        /// <summary>Likewise, from north to south.</summary>
        public uint Height { get; set; } = 1;

        /// <summary>
        /// Gives it an exit for each tile along a side, numbered clockwise and before its
        /// <see cref="Exits"/>. A station that is read back has them all in that list.
        /// </summary>
        public Direction Facing { get; set; }

        /// <summary>Its ways out, in the order of their numbers.</summary>
        public List<Exit> Exits { get; } = new List<Exit>();

        /// <summary>What is in its store when it is built.</summary>
        public List<Stack> Stock { get; } = new List<Stack>();

        /// <summary>The only places at which it takes from belts, or null for all.</summary>
        public List<Exit> Inputs { get; set; }

        /// <summary>
        /// If set, its items pass those whose exits are blocked. It goes on taking items while no
        /// more than this many wait to leave, which may be up to 10,000.
        /// </summary>
        public uint? IndependentExits { get; set; }

        /// <summary>The tag under which its production counts.</summary>
        public Tag Tag { get; set; }

        internal override RawPart Describe(ref Arena arena) => new RawPart
        {
            Type = PartType.Station,
            Machine = Machine.Encode(Machine, ref arena),
            Width = Setting.Encode(Width, "width"),
            Height = Setting.Encode(Height, "height"),
            Facing = Facing,
            Exits = arena.Copy(Exits, out var exitCount),
            ExitCount = exitCount,
            Stock = arena.Copy(Stock, out var stockCount),
            StockCount = stockCount,
            Has = (Inputs == null ? 0 : Has.Inputs)
                | (IndependentExits.HasValue ? Has.IndependentExits : 0),
            Inputs = Inputs == null ? null : arena.Copy(Inputs, out _),
            InputCount = (uint)(Inputs?.Count ?? 0),
            IndependentExits = IndependentExits.GetValueOrDefault(),
            Tag = (uint)Tag,
        };
    }
}
