using System.Runtime.InteropServices;

namespace Beltwork
{
    /// <summary>An item that an edit took out of a free-form world.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct FreeformDisplaced
    {
        /// <summary>The belt or the part that had it.</summary>
        public readonly uint Handle;
        private readonly uint reserved;
        /// <summary>What it is.</summary>
        public readonly Item Item;
    }

    /// <summary>As a <see cref="DisplacedRun"/>, in a free-form world.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct FreeformDisplacedRun
    {
        /// <summary>The part that had them.</summary>
        public readonly uint Handle;
        private readonly uint reserved;
        /// <summary>What each is.</summary>
        public readonly Item Item;
        /// <summary>How many there are.</summary>
        public readonly ulong Count;
    }

    /// <summary>As a <see cref="Stuck"/>, in a free-form world.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct FreeformStuck
    {
        /// <summary>The belt or the part that holds items up.</summary>
        public readonly uint Handle;
        /// <summary>What holds them up there.</summary>
        public readonly Reason Reason;
    }

    /// <summary>As an <see cref="Event"/>, in a free-form world.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct FreeformEvent
    {
        /// <summary>The tick in which it happened.</summary>
        public readonly ulong Tick;
        /// <summary>The part, or the belt at whose end a jam's first item waits.</summary>
        public readonly uint Handle;
        /// <summary>What it was.</summary>
        public readonly Happening What;
        /// <summary>How many items.</summary>
        public readonly uint Count;
        /// <summary>The lane of a jam.</summary>
        public readonly Lane Lane;
        /// <summary>The item.</summary>
        public readonly Item Item;
        /// <summary>What it fetched.</summary>
        public readonly ulong Price;
    }

    /// <summary>As an <see cref="Arrival"/>, in a free-form world.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct FreeformArrival
    {
        /// <summary>The tick in which it came.</summary>
        public readonly ulong Tick;
        /// <summary>The station.</summary>
        public readonly uint Handle;
        private readonly uint reserved;
        /// <summary>The item.</summary>
        public readonly Item Item;
    }

    /// <summary>A machine of a free-form world that has misbehaved.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct FreeformFault
    {
        /// <summary>Its station.</summary>
        public readonly uint Handle;
        /// <summary>The first thing that it did wrong.</summary>
        public readonly Misbehaviour First;
        /// <summary>How many things it has done wrong.</summary>
        public readonly ulong Count;
    }

    /// <summary>A place at which items pass from one part or belt to another.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Connection
    {
        /// <summary>The one that gives.</summary>
        public readonly uint Giver;
        /// <summary>Its port.</summary>
        public readonly uint GiverPort;
        /// <summary>The one that takes.</summary>
        public readonly uint Taker;
        /// <summary>Its port.</summary>
        public readonly uint TakerPort;
    }

    /// <summary>The place on a belt that has been picked.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct FreeformPicked
    {
        private readonly uint size;
        /// <summary>The belt.</summary>
        public readonly uint Belt;
        /// <summary>How many tiles along it the place is.</summary>
        public readonly double Distance;
        /// <summary>The point there.</summary>
        public readonly Point3 Point;
        /// <summary>
        /// The item that is drawn there, counted from that point. Its count is 0 if there is none.
        /// </summary>
        public readonly VisibleItem3 Item;
        private readonly uint holder;
        private readonly uint index;

        /// <summary>
        /// The command that takes the item, as long as the world has not changed.
        /// </summary>
        public FreeformCommand? Take() =>
            Item.Count > 0 ? FreeformCommand.TakeNth(holder, index) : (FreeformCommand?)null;
    }
}
