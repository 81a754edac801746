using System.Runtime.InteropServices;

namespace Beltwork
{
    /// <summary>An item in view, laid out for an instance buffer: 32 bytes.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct VisibleItem
    {
        /// <summary>The tile that its centre is on.</summary>
        public readonly Tile Tile;
        /// <summary>How far its centre is from the tile's north-west corner, from 0 to 1.</summary>
        public readonly float OffsetX, OffsetY;
        /// <summary>The game's own data.</summary>
        public readonly ulong Payload;
        /// <summary>The way that it travels, in radians clockwise from east.</summary>
        public readonly float Heading;
        /// <summary>Its type.</summary>
        public readonly Kind Kind;
        private readonly ushort padding;

        /// <summary>Its centre, in tiles.</summary>
        public (double X, double Y) Position =>
            (Tile.X + (double)OffsetX, Tile.Y + (double)OffsetY);

        /// <summary>
        /// Its centre, in tiles from the north-west corner of a tile near the camera. This is as
        /// precise far from the origin as near it.
        /// </summary>
        public (float X, float Y) PositionFrom(Tile origin) =>
            ((long)Tile.X - origin.X + OffsetX, (long)Tile.Y - origin.Y + OffsetY);
    }

    /// <summary>A <see cref="VisibleItem"/> with the size of its stack.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct VisibleStack
    {
        /// <summary>The tile that its centre is on.</summary>
        public readonly Tile Tile;
        /// <summary>How far east and south of the tile's north-west corner.</summary>
        public readonly float OffsetX, OffsetY;
        /// <summary>The game's own data.</summary>
        public readonly ulong Payload;
        /// <summary>The way that it travels, in radians clockwise from east.</summary>
        public readonly float Heading;
        /// <summary>Its type.</summary>
        public readonly Kind Kind;
        /// <summary>How many items it has, from 1 to 255.</summary>
        public readonly ushort Count;
    }

    /// <summary>The arm of an inserter in view, laid out for an instance buffer.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct VisibleArm
    {
        /// <summary>The inserter's tile, about whose centre the arm turns.</summary>
        public readonly Tile Tile;
        /// <summary>The way that the arm points, in radians clockwise from east.</summary>
        public readonly float Angle;
        /// <summary>How many tiles the hand is from the tile's centre.</summary>
        public readonly float Reach;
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

    /// <summary>A built tile in view, laid out for an instance buffer: 28 bytes.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct VisibleTile
    {
        /// <summary>Where it is.</summary>
        public readonly Tile Tile;
        /// <summary>Tiles a second at its power, to scroll its belt's texture by.</summary>
        public readonly float Speed;
        /// <summary>Its power level, from 0 to 1.</summary>
        public readonly float Power;
        /// <summary>How many tiles its part covers.</summary>
        public readonly ushort SizeX, SizeY;
        /// <summary>How many tiles it is from its part's north-west one.</summary>
        public readonly ushort OffsetX, OffsetY;
        private readonly byte inputs, outputs, linked;
        /// <summary>What to draw.</summary>
        public readonly Figure Figure;

        /// <summary>The sides that items come in by.</summary>
        public Direction Inputs => (Direction)inputs;

        /// <summary>The sides by which it leads away, whether or not anything is there.</summary>
        public Direction Outputs => (Direction)outputs;

        /// <summary>Those of either sort that are linked. The others are open ends.</summary>
        public Direction Linked => (Direction)linked;
    }

    /// <summary>What is in a square of 16 tiles each way, for a map.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct ChunkSummary
    {
        /// <summary>Its north-west tile.</summary>
        public readonly Tile Corner;
        /// <summary>How many items are on its belts.</summary>
        public readonly uint Items;
        /// <summary>How many of those are packed up to their chain's end.</summary>
        public readonly uint Queued;
        /// <summary>How many of its tiles are built on.</summary>
        public readonly ushort Tiles;
        /// <summary>The kind of an item from one of its fuller belts, to colour it by.</summary>
        public readonly Kind Kind;
    }

    /// <summary>The item under a point.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Picked
    {
        private readonly uint size;
        /// <summary>Its place among its tile's items.</summary>
        public readonly uint Index;
        /// <summary>The tile that has it, which may be ahead of where it is drawn.</summary>
        public readonly Tile Tile;
        /// <summary>As it is drawn.</summary>
        public readonly VisibleItem Drawn;

        /// <summary>The command that takes it, as long as the world has not changed.</summary>
        public Command Take() => Command.TakeNth(Tile, Index);
    }
}
