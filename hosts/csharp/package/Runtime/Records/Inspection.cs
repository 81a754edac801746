using System.Runtime.InteropServices;

namespace Beltwork
{
    /// <summary>Totals for a world. At all times, Created is Consumed + Removed + Live.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Stats
    {
        private readonly uint size, reserved;
        /// <summary>How many chains there are.</summary>
        public readonly ulong Chains;
        /// <summary>How many joins, connectors and splitters there are.</summary>
        public readonly ulong Connectors;
        /// <summary>How many times an item has left a chain by its end.</summary>
        public readonly ulong HandOvers;
        /// <summary>Items made by sources, machines and commands.</summary>
        public readonly ulong Created;
        /// <summary>Items taken by sinks, or sold, destroyed or used up by machines.</summary>
        public readonly ulong Consumed;
        /// <summary>Items handed back by edits.</summary>
        public readonly ulong Removed;
        /// <summary>Items in the world.</summary>
        public readonly ulong Live;
        /// <summary>The sum of the prices of all items sold. It wraps.</summary>
        public readonly ulong Sold;
        /// <summary>About how many bytes the engine has allocated for it.</summary>
        public readonly ulong MemoryBytes;
        /// <summary>How many ticks were spread over several threads.</summary>
        public readonly ulong ParallelTicks;
    }

    /// <summary>What a machine has in it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Store
    {
        private readonly uint size, alarmIsSet;
        /// <summary>How many items are stored.</summary>
        public readonly ulong Stored;
        /// <summary>How many items are waiting to leave.</summary>
        public readonly ulong Outgoing;

        /// <summary>Whether it is waiting to be woken, as an assembler is during a craft.</summary>
        public bool AlarmIsSet => alarmIsSet != 0;

        /// <summary>How many items it holds. This is the count to show for a chest.</summary>
        public ulong Held => Stored + Outgoing;
    }

    /// <summary>What a machine is doing.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Activity
    {
        private readonly uint size;
        /// <summary>Whether it is working.</summary>
        public readonly MachineStatus Status;
        /// <summary>The kind that it is short of, if that is its status.</summary>
        public readonly Kind Kind;
        private readonly ushort reserved;
        /// <summary>The share of its craft or wait that is done, from 0 to 1.</summary>
        public readonly float Progress;
    }

    /// <summary>What a chain starts or ends at.</summary>
    public enum ChainEnd
    {
        /// <summary>Nothing: it is not fed, or has a dead end.</summary>
        Open = 0,
        /// <summary>Its own other end.</summary>
        Ring = 1,
        /// <summary>A connector, source, sink or station.</summary>
        Part = 2,
    }

    /// <summary>A series of belts with one start and one end, or a closed ring.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Chain
    {
        /// <summary>How many units of distance make a tile.</summary>
        public const int UnitsPerTile = 57600;

        /// <summary>The tile that it starts on.</summary>
        public readonly Tile FirstTile;
        /// <summary>The way that items travel at its start.</summary>
        public readonly Direction Heading;
        /// <summary>Which lane it is.</summary>
        public readonly Lane Lane;
        /// <summary>What is at this end.</summary>
        public readonly ChainEnd Start, End;
        /// <summary>If a part is at this end, its north-west tile.</summary>
        public readonly Tile StartPart, EndPart;
        /// <summary>The distance of its end, in units.</summary>
        public readonly long Length;
        /// <summary>The place among its tiles of the one that was asked about.</summary>
        public readonly ulong Index;
    }

    /// <summary>An item on a chain.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct ChainItem
    {
        /// <summary>How many units its leading edge is from the start.</summary>
        public readonly long Distance;
        /// <summary>The item.</summary>
        public readonly Item Item;
    }

    /// <summary>Why items stop at a tile.</summary>
    public enum Oddity
    {
        /// <summary>It leads towards a part that leads back towards it.</summary>
        FacesBack = 1,
        /// <summary>It leads to nothing that takes items, or has no way out at all.</summary>
        PointsNowhere = 2,
        /// <summary>It is an end of a tunnel, and has no other end.</summary>
        Unpaired = 3,
    }

    /// <summary>A part of the layout that is legal, but probably not meant.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Diagnostic
    {
        /// <summary>Where it is.</summary>
        public readonly Tile Tile;
        /// <summary>What is odd about it.</summary>
        public readonly Oddity Oddity;
    }

    /// <summary>
    /// What a machine asked for, and the engine could not do. No item is lost by it.
    /// </summary>
    public enum Misbehaviour
    {
        /// <summary>It answered with more than 8 transforms.</summary>
        TooManyTransforms = 1,
        /// <summary>It asked for a time that cannot be.</summary>
        TimeOutOfRange = 2,
        /// <summary>It named an exit that the part does not have.</summary>
        NoSuchExit = 3,
    }

    /// <summary>A machine that has misbehaved.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Fault
    {
        /// <summary>The north-west tile of its part.</summary>
        public readonly Tile Tile;
        /// <summary>The first thing that it did wrong.</summary>
        public readonly Misbehaviour First;
        private readonly uint reserved;
        /// <summary>How many things it has done wrong.</summary>
        public readonly ulong Count;
    }
}
