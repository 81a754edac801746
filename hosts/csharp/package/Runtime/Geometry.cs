using System;
using System.Runtime.InteropServices;

namespace Beltwork
{
    /// <summary>
    /// A way to face, or a side of a tile. Combine them with | for a set of sides.
    /// </summary>
    [Flags]
    public enum Direction
    {
        /// <summary>No way, as for a belt in the edge model.</summary>
        None = 0,
        /// <summary>Towards lesser Y.</summary>
        North = 1,
        /// <summary>Towards greater X.</summary>
        East = 2,
        /// <summary>Towards greater Y.</summary>
        South = 4,
        /// <summary>Towards lesser X.</summary>
        West = 8,
    }

    /// <summary>One of a belt's two chains, as seen facing the way that its items travel.</summary>
    public enum Lane
    {
        /// <summary>Both, or the only one.</summary>
        All = 0,
        /// <summary>The north one, of a belt that runs east.</summary>
        Left = 1,
        /// <summary>The other.</summary>
        Right = 2,
    }

    /// <summary>A cell of the grid. A pair such as (3, 4) converts to one.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Tile : IEquatable<Tile>
    {
        /// <summary>The column, which grows eastwards.</summary>
        public readonly int X;
        /// <summary>The row, which grows southwards.</summary>
        public readonly int Y;

        /// <summary>The tile in a column and a row.</summary>
        public Tile(int x, int y)
        {
            X = x;
            Y = y;
        }

        /// <summary>The tile at a pair of coordinates.</summary>
        public static implicit operator Tile((int X, int Y) pair) => new Tile(pair.X, pair.Y);

        /// <summary>Whether they are the same tile.</summary>
        public static bool operator ==(Tile a, Tile b) => a.Equals(b);

        /// <summary>Whether they are different tiles.</summary>
        public static bool operator !=(Tile a, Tile b) => !a.Equals(b);

        /// <inheritdoc/>
        public bool Equals(Tile other) => X == other.X && Y == other.Y;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Tile other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => unchecked((X * 486187739) + Y);

        /// <inheritdoc/>
        public override string ToString() => $"({X}, {Y})";
    }

    /// <summary>
    /// A part of the world. It holds its north and west edges, and not the other two.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Rect
    {
        /// <summary>The whole grid.</summary>
        public static readonly Rect Everywhere =
            new Rect(double.MinValue, double.MinValue, double.MaxValue, double.MaxValue);

        /// <summary>A coordinate of a corner, in tiles.</summary>
        public readonly double X0, Y0, X1, Y1;

        /// <summary>The rectangle between two opposite corners.</summary>
        public Rect(double x0, double y0, double x1, double y1)
        {
            X0 = x0;
            Y0 = y0;
            X1 = x1;
            Y1 = y1;
        }
    }
}
