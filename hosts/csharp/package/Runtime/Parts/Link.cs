using Beltwork.Interop;

namespace Beltwork
{
    /// <summary>
    /// One end of a belt of any length, from the back of one tile to the front of any other. Two
    /// ends that name each other are a pair.
    /// </summary>
    public sealed unsafe class Link : Conveyor
    {
        /// <summary>An entrance, unless <see cref="IsExit"/> is set.</summary>
        public Link(Direction facing, Tile otherEnd)
        {
            Facing = facing;
            OtherEnd = otherEnd;
        }

        internal Link(RawPart* raw) : base(raw)
        {
            Facing = raw->Facing;
            IsExit = raw->Type == PartType.LinkExit;
            OtherEnd = raw->OtherEnd;
            Length = raw->Length;
            Path = Curve3.Decode(raw->Points, raw->PointCount, raw->IsSpline);
        }

        /// <summary>The way that items travel on its tile.</summary>
        public Direction Facing { get; set; }

        /// <summary>Whether items leave the link here.</summary>
        public bool IsExit { get; set; }

        /// <summary>The tile of its other end, counted from its own.</summary>
        public Tile OtherEnd { get; set; }

        /// <summary>
        /// At the entrance, the tiles from its back to the exit's front, up to 10,000.
        /// </summary>
        public double Length { get; set; } = 1;

        /// <summary>
        /// At the entrance, the line along which the items are drawn, counted from its centre.
        /// Without one, they are hidden.
        /// </summary>
        public Curve3 Path { get; set; }

        internal override RawPart Describe(ref Arena arena)
        {
            var raw = Describe(IsExit ? PartType.LinkExit : PartType.LinkEntrance, Facing);
            raw.OtherEnd = OtherEnd;
            raw.Length = Setting.Encode(Length, "length");
            if (Path != null)
            {
                raw.Points = arena.Copy(Path.Points, out raw.PointCount);
                raw.IsSpline = Path.IsSpline ? 1u : 0;
            }
            return raw;
        }
    }
}
