using System.Collections.Generic;
using System.Runtime.InteropServices;
using Beltwork.Interop;

namespace Beltwork
{
    /// <summary>A point in 3D, in tiles.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Point3
    {
        /// <summary>East.</summary>
        public readonly double X;
        /// <summary>South.</summary>
        public readonly double Y;
        /// <summary>Up.</summary>
        public readonly double Z;

        /// <summary>The point with these coordinates.</summary>
        public Point3(double x, double y, double z)
        {
            X = x;
            Y = y;
            Z = z;
        }
    }

    /// <summary>A box of space, to view. A coordinate of a corner may be infinite.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Box3
    {
        /// <summary>One corner.</summary>
        public readonly Point3 Corner;
        /// <summary>The opposite one.</summary>
        public readonly Point3 Opposite;
        /// <summary>
        /// The point that a view's positions count from. They are floats, so in a large world give
        /// one near the camera.
        /// </summary>
        public readonly Point3 Origin;

        /// <summary>The box between two opposite corners.</summary>
        public Box3(Point3 corner, Point3 opposite, Point3 origin = default)
        {
            Corner = corner;
            Opposite = opposite;
            Origin = origin;
        }
    }

    /// <summary>A place in a free-form world: a part, or a belt at some distance.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Spot
    {
        /// <summary>The part or the belt.</summary>
        public readonly uint Handle;
        private readonly uint padding;
        /// <summary>The tiles from a belt's start. For a part it is 0.</summary>
        public readonly double Distance;

        /// <summary>A part, or the place so many tiles along a belt.</summary>
        public Spot(uint handle, double distance = 0)
        {
            Handle = handle;
            padding = 0;
            Distance = distance;
        }
    }

    /// <summary>The path of a link or of a free-form belt.</summary>
    public sealed unsafe class Curve3
    {
        /// <summary>Straight lines from each point to the next.</summary>
        public Curve3(params Point3[] points)
        {
            Points.AddRange(points);
        }

        /// <summary>The points that it passes through.</summary>
        public List<Point3> Points { get; } = new List<Point3>();

        /// <summary>Whether it is a smooth curve through them instead.</summary>
        public bool IsSpline { get; set; }

        internal static Curve3 Decode(void* points, uint count, uint isSpline)
        {
            var curve = new Curve3 { IsSpline = isSpline != 0 };
            Layout<Point3>.Read(points, count, curve.Points);
            return count == 0 ? null : curve;
        }
    }
}
