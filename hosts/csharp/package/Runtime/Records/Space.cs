using System.Runtime.InteropServices;

namespace Beltwork
{
    /// <summary>
    /// An item or a stack in a view in 3D, laid out for an instance buffer. Its position counts
    /// from the box's origin, and its direction is a unit vector.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct VisibleItem3
    {
        /// <summary>Its centre, east.</summary>
        public readonly float PositionX;
        /// <summary>Its centre, south.</summary>
        public readonly float PositionY;
        /// <summary>Its centre, up.</summary>
        public readonly float PositionZ;
        /// <summary>The way that it travels, east.</summary>
        public readonly float DirectionX;
        /// <summary>The way that it travels, south.</summary>
        public readonly float DirectionY;
        /// <summary>The way that it travels, up.</summary>
        public readonly float DirectionZ;
        /// <summary>The game's own data.</summary>
        public readonly ulong Payload;
        /// <summary>Its type.</summary>
        public readonly Kind Kind;
        /// <summary>How many items it has, from 1 to 255.</summary>
        public readonly ushort Count;
        private readonly uint reserved;
    }

    /// <summary>Likewise, an inserter's arm.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct VisibleArm3
    {
        /// <summary>Where the inserter stands, east.</summary>
        public readonly float BaseX;
        /// <summary>Where the inserter stands, south.</summary>
        public readonly float BaseY;
        /// <summary>Where the inserter stands, up.</summary>
        public readonly float BaseZ;
        /// <summary>Where its hand is, east.</summary>
        public readonly float PositionX;
        /// <summary>Where its hand is, south.</summary>
        public readonly float PositionY;
        /// <summary>Where its hand is, up.</summary>
        public readonly float PositionZ;
        /// <summary>The way from the base to the hand, east.</summary>
        public readonly float DirectionX;
        /// <summary>The way from the base to the hand, south.</summary>
        public readonly float DirectionY;
        /// <summary>The way from the base to the hand, up.</summary>
        public readonly float DirectionZ;
        /// <summary>The inserter's handle.</summary>
        public readonly uint Inserter;
        /// <summary>The payload of the first item in the hand.</summary>
        public readonly ulong Payload;
        /// <summary>How far the hand is from its pickup, at 0, to its drop, at 1.</summary>
        public readonly float Progress;
        /// <summary>The kind of the items in the hand, if it has any.</summary>
        public readonly Kind Kind;
        /// <summary>How many items the hand holds.</summary>
        public readonly byte Count;
        /// <summary>Where it is in its cycle.</summary>
        public readonly ArmPhase Phase;
    }
}
