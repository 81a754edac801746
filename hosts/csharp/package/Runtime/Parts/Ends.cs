using System.Collections.Generic;
using Beltwork.Interop;

namespace Beltwork
{
    /// <summary>Makes items.</summary>
    public sealed unsafe class Source : Part
    {
        /// <summary>A source that goes through some items, again and again.</summary>
        public Source(Direction facing, params Item[] items)
        {
            Facing = facing;
            Items.AddRange(items);
        }

        internal Source(RawPart* raw)
        {
            Facing = raw->Facing;
            Layout<Item>.Read(raw->Items, raw->ItemCount, Items);
            Rate = Setting.Decode(raw->Rate);
            Lane = raw->Lane;
            FirstLane = raw->FirstLane;
            Count = (raw->Has & Has.Count) != 0 ? raw->Count : (ulong?)null;
            Delay = raw->Delay;
            Stack = System.Math.Max(raw->Stack, 1);
            Tag = (Tag)raw->Tag;
        }

        /// <summary>The side that it feeds. In the edge model it needs none.</summary>
        public Direction Facing { get; set; }

        /// <summary>The items that it gives in turn.</summary>
        public List<Item> Items { get; } = new List<Item>();

        /// <summary>
        /// The most items a second. Without it, it gives all that the belt takes.
        /// </summary>
        public double? Rate { get; set; }

        /// <summary>The lane that it feeds.</summary>
        public Lane Lane { get; set; }

        /// <summary>
        /// The lane that gets only the first of its two items. The other gets the second.
        /// </summary>
        public Lane FirstLane { get; set; }

        /// <summary>How many items it gives before it stops, if it ever does.</summary>
        public ulong? Count { get; set; }

        /// <summary>The seconds from when it is built to when it starts.</summary>
        public double Delay { get; set; }

        /// <summary>The largest stack that it puts on a belt, up to 255.</summary>
        public uint Stack { get; set; } = 1;

        /// <summary>The tag under which its production counts.</summary>
        public Tag Tag { get; set; }

        internal override RawPart Describe(ref Arena arena) => new RawPart
        {
            Type = PartType.Source,
            Facing = Facing,
            Items = arena.Copy(Items, out var itemCount),
            ItemCount = itemCount,
            Rate = Setting.Encode(Rate, "rate"),
            Lane = Lane,
            FirstLane = FirstLane,
            Has = Count.HasValue ? Has.Count : 0,
            Count = Count.GetValueOrDefault(),
            Delay = Delay,
            Stack = Setting.Encode(Stack, "stack"),
            Tag = (uint)Tag,
        };
    }

    /// <summary>Consumes items, and counts them.</summary>
    public sealed unsafe class Sink : Part
    {
        /// <summary>A sink on one tile, which takes all that arrives.</summary>
        public Sink()
        {
        }

        internal Sink(RawPart* raw)
        {
            Width = raw->Width;
            Height = raw->Height;
            Rate = Setting.Decode(raw->Rate);
            Lane = raw->Lane;
            Tag = (Tag)raw->Tag;
        }

        /// <summary>How many tiles it covers from west to east, up to 256.</summary>
        public uint Width { get; set; } = 1;

        /// <summary>Likewise, from north to south.</summary>
        public uint Height { get; set; } = 1;

        /// <summary>The most items a second, if there is a limit.</summary>
        public double? Rate { get; set; }

        /// <summary>The lane that it takes from.</summary>
        public Lane Lane { get; set; }

        /// <summary>The tag under which its production counts.</summary>
        public Tag Tag { get; set; }

        internal override RawPart Describe(ref Arena arena) => new RawPart
        {
            Type = PartType.Sink,
            Width = Setting.Encode(Width, "width"),
            Height = Setting.Encode(Height, "height"),
            Rate = Setting.Encode(Rate, "rate"),
            Lane = Lane,
            Tag = (uint)Tag,
        };
    }
}
