using System;
using System.Collections.Generic;
using Beltwork.Interop;

namespace Beltwork
{
    /// <summary>
    /// Moves items from behind it to ahead of it. With a <see cref="Swing"/> it has an arm that
    /// carries a handful at a time. Without one, each move is instant.
    /// </summary>
    public sealed unsafe class Inserter : Part
    {
        /// <summary>An inserter that faces a way.</summary>
        public Inserter(Direction facing)
        {
            Facing = facing;
        }

        internal Inserter(RawPart* raw) : this(raw->Facing)
        {
            Rate = raw->Rate;
            Only = (raw->Has & Has.Only) != 0 ? raw->Only : (Kind?)null;
            Reach = raw->Reach;
            Swing = Setting.Decode(raw->Swing);
            Hand = Math.Max(raw->Hand, 1);
            Stack = Math.Max(raw->Stack, 1);
            FullHand = raw->FullHand != 0;
            AnyOf = (raw->Has & Has.AnyOf) != 0 ? Kinds(raw->AnyOf, raw->AnyOfCount) : null;
            Except = Kinds(raw->Except, raw->ExceptCount);
            DropLane = raw->DropLane;
            PickupAt = raw->PickupAt.Equals(default(Tile)) ? (Tile?)null : raw->PickupAt;
            DropAt = raw->DropAt.Equals(default(Tile)) ? (Tile?)null : raw->DropAt;
        }

        /// <summary>The way that it moves items.</summary>
        public Direction Facing { get; set; }

        /// <summary>The most items a second, if it is instant.</summary>
        public double Rate { get; set; } = 1;

        /// <summary>The one kind that it moves, if it does not move all.</summary>
        public Kind? Only { get; set; }

        /// <summary>How many tiles away it takes and drops, up to 64.</summary>
        public uint Reach { get; set; } = 1;

        /// <summary>The seconds that its arm takes to swing out and back.</summary>
        public double? Swing { get; set; }

        /// <summary>How many items its arm carries, up to 255.</summary>
        public uint Hand { get; set; } = 1;

        /// <summary>The largest stack that its arm puts on a belt, up to 255.</summary>
        public uint Stack { get; set; } = 1;

        /// <summary>Whether its arm waits at the pickup until the hand is full.</summary>
        public bool FullHand { get; set; }

        /// <summary>The only kinds that it moves, or null if there is no such list.</summary>
        public List<Kind> AnyOf { get; set; }

        /// <summary>The kinds that it leaves.</summary>
        public List<Kind> Except { get; } = new List<Kind>();

        /// <summary>The lane that it drops on.</summary>
        public DropLane DropLane { get; set; }

        /// <summary>The tile that it takes from, counted from its own, if not behind it.</summary>
        public Tile? PickupAt { get; set; }

        /// <summary>The tile that it drops on, counted from its own, if not ahead of it.</summary>
        public Tile? DropAt { get; set; }

        internal override RawPart Describe(ref Arena arena) => new RawPart
        {
            Type = PartType.Inserter,
            Facing = Facing,
            Rate = Setting.Encode(Rate, "rate"),
            Has = (Only.HasValue ? Has.Only : 0) | (AnyOf != null ? Has.AnyOf : 0),
            Only = Only.GetValueOrDefault(),
            Reach = Setting.Encode(Reach, "reach"),
            Swing = Setting.Encode(Swing, "swing"),
            Hand = Setting.Encode(Hand, "hand"),
            Stack = Setting.Encode(Stack, "stack"),
            FullHand = FullHand ? 1u : 0,
            AnyOf = Copy(AnyOf, ref arena),
            AnyOfCount = (uint)(AnyOf?.Count ?? 0),
            Except = Copy(Except, ref arena),
            ExceptCount = (uint)Except.Count,
            DropLane = DropLane,
            PickupAt = Offset(PickupAt, "pickup_at"),
            DropAt = Offset(DropAt, "drop_at"),
        };

        private static List<Kind> Kinds(void* first, uint count)
        {
            var kinds = new List<Kind>();
            Numbers.Read(first, count, kinds);
            return kinds;
        }

        private static void* Copy(List<Kind> kinds, ref Arena arena) =>
            kinds == null ? null : Numbers.Copy(kinds, ref arena);

        /// <summary>The library reads the inserter's own tile as the default.</summary>
        private static Tile Offset(Tile? tile, string name) =>
            tile.HasValue && tile.Value.Equals(default(Tile))
                ? throw new BeltworkException(
                    Status.InvalidArgument, $"`{name}` is the inserter's own tile")
                : tile.GetValueOrDefault();
    }
}
