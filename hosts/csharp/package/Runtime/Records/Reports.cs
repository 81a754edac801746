using System;
using System.Runtime.InteropServices;

namespace Beltwork
{
    /// <summary>The things that a world records for the game.</summary>
    [Flags]
    public enum Topics
    {
        /// <summary>Nothing, as in a new world.</summary>
        None = 0,
        /// <summary><see cref="Happening.Sold"/>.</summary>
        Sold = 1,
        /// <summary><see cref="Happening.Crafted"/>.</summary>
        Crafted = 2,
        /// <summary><see cref="Happening.Arrived"/>.</summary>
        Arrived = 4,
        /// <summary><see cref="Happening.Jammed"/> and <see cref="Happening.Flowing"/>.</summary>
        Jams = 8,
        /// <summary><see cref="Happening.PickedUp"/> and <see cref="Happening.Dropped"/>.</summary>
        Inserters = 16,
        /// <summary><see cref="Happening.Ended"/>.</summary>
        Ended = 32,
        /// <summary>No event. It has the world count its <see cref="World.Production"/>.</summary>
        Production = 64,
        /// <summary>All of these.</summary>
        All = Sold | Crafted | Arrived | Jams | Inserters | Ended | Production,
    }

    /// <summary>What an event tells. The fields that it does not use are zero.</summary>
    public enum Happening
    {
        /// <summary>A sink or a port took the item.</summary>
        Arrived = 1,
        /// <summary>A machine made so many of the item, or turned another into it.</summary>
        Crafted = 2,
        /// <summary>A machine sold the item for the price.</summary>
        Sold = 3,
        /// <summary>The jam with this heading and lane is over.</summary>
        Flowing = 4,
        /// <summary>An item with this heading and lane has waited since the last look.</summary>
        Jammed = 5,
        /// <summary>An inserter took so many of an item.</summary>
        PickedUp = 6,
        /// <summary>An inserter dropped so many of an item.</summary>
        Dropped = 7,
        /// <summary>So many of an item ceased to exist in a sink or a machine.</summary>
        Ended = 8,
    }

    /// <summary>Something that the game has subscribed to.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Event
    {
        /// <summary>The tick in which it happened.</summary>
        public readonly ulong Tick;
        /// <summary>
        /// The part's north-west tile, or the one on which a jam's first item waits.
        /// </summary>
        public readonly Tile Tile;
        /// <summary>What it was.</summary>
        public readonly Happening What;
        /// <summary>How many items.</summary>
        public readonly uint Count;
        /// <summary>The item.</summary>
        public readonly Item Item;
        /// <summary>What it fetched.</summary>
        public readonly ulong Price;
        /// <summary>The way that the waiting item would go.</summary>
        public readonly Direction Heading;
        /// <summary>Its lane.</summary>
        public readonly Lane Lane;
    }

    /// <summary>An item that a port has taken, and that is now the game's.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Arrival
    {
        /// <summary>The tick in which it came.</summary>
        public readonly ulong Tick;
        /// <summary>The north-west tile of the port.</summary>
        public readonly Tile Tile;
        /// <summary>The item.</summary>
        public readonly Item Item;
    }

    /// <summary>How a port stands.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct PortState
    {
        private readonly uint isPort, reserved;
        /// <summary>How many items have been sent, and have yet to leave.</summary>
        public readonly ulong Backlog;
        /// <summary>How many more it may take, of all kinds together.</summary>
        public readonly ulong Credit;

        /// <summary>Whether a port covers the tile. If not, the rest is zero.</summary>
        public bool IsPort => isPort != 0;
    }

    /// <summary>What a meter has counted.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Reading
    {
        /// <summary>Where it is.</summary>
        public readonly Tile Tile;
        /// <summary>How many items have left by the tile's belts.</summary>
        public readonly ulong Items;
        /// <summary>Of those, how many by one lane. A belt with one lane has the left.</summary>
        public readonly ulong ByLaneLeft, ByLaneRight;
    }

    /// <summary>How many items of one kind have been made, and how many used.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Production
    {
        /// <summary>The kind.</summary>
        public readonly Kind Kind;
        private readonly ushort padding0, padding1, padding2;
        /// <summary>By sources and machines.</summary>
        public readonly ulong Made;
        /// <summary>By sinks and machines.</summary>
        public readonly ulong Used;
    }

    /// <summary>What holds a queue up.</summary>
    public enum Reason
    {
        /// <summary>Nothing waits, or the queue is moving freely.</summary>
        None = 0,
        /// <summary>The tile leads to nothing that takes items.</summary>
        DeadEnd = 1,
        /// <summary>The part's power is too low to move anything.</summary>
        NoPower = 2,
        /// <summary>The machine holds all that it will, or cannot be rid of what it has.</summary>
        MachineFull = 3,
        /// <summary>
        /// The machine would not take the item even if empty. A port needs credit.
        /// </summary>
        Unwanted = 4,
        /// <summary>The filter leaves the item no way out.</summary>
        Filter = 5,
        /// <summary>The queue waits for itself, round a cycle.</summary>
        LockedLoop = 6,
        /// <summary>The loop that the item would join has no free place.</summary>
        FullLoop = 7,
        /// <summary>The part is at work, or held to its rate. This passes by itself.</summary>
        Busy = 8,
        /// <summary>Other traffic has the right of way, or has its turn.</summary>
        GivesWay = 9,
        /// <summary>The swinging inserter waits at its pickup for an item.</summary>
        NoItem = 10,
    }

    /// <summary>Where the cause of a queue is, and what it is.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Stuck
    {
        /// <summary>A belt's tile, or the north-west tile of a larger part.</summary>
        public readonly Tile Tile;
        /// <summary>What holds items up there.</summary>
        public readonly Reason Reason;
    }
}
