using System.Collections.Generic;
using Beltwork.Interop;

namespace Beltwork
{
    /// <summary>Carries items.</summary>
    public sealed unsafe class Belt : Conveyor
    {
        /// <summary>A belt that faces a way. In the edge model it needs none.</summary>
        public Belt(Direction facing = Direction.None)
        {
            Facing = facing;
        }

        internal Belt(RawPart* raw) : base(raw)
        {
            Facing = raw->Facing;
            Join = raw->Join;
        }

        /// <summary>The way that it carries items.</summary>
        public Direction Facing { get; set; }

        /// <summary>How it merges its feeders.</summary>
        public Join Join { get; set; }

        internal override RawPart Describe(ref Arena arena)
        {
            var raw = Describe(PartType.Belt, Facing);
            raw.Join = Join;
            return raw;
        }
    }

    /// <summary>Merges, splits and sorts, on one tile.</summary>
    public sealed unsafe class Connector : Conveyor
    {
        /// <summary>A connector with a set of outputs. In the edge model it needs none.</summary>
        public Connector(Direction outputs = Direction.None)
        {
            Outputs = outputs;
        }

        internal Connector(RawPart* raw) : base(raw)
        {
            Outputs = raw->Outputs;
            PreferIn = (Direction)raw->PreferIn;
            PreferOut = (Direction)raw->PreferOut;
            for (var index = 0; index < raw->FilterCount; index++)
            {
                Filter[raw->Filters[index].Kind] = (Direction)raw->Filters[index].Output;
            }
            Numbers.Read(raw->ThenPreferIn, raw->ThenPreferInCount, ThenPreferIn);
            Numbers.Read(raw->ThenPreferOut, raw->ThenPreferOutCount, ThenPreferOut);
            for (var index = 0; index < raw->RouteCount; index++)
            {
                var route = raw->Routes + index;
                Routes.Add(new Route<Direction>((Direction)route->Output, route));
            }
            Overflow = (Direction)raw->Overflow;
        }

        /// <summary>The sides by which items leave. It takes from all the others.</summary>
        public Direction Outputs { get; set; }

        /// <summary>The input that wins every tie.</summary>
        public Direction PreferIn { get; set; }

        /// <summary>The output that is filled first.</summary>
        public Direction PreferOut { get; set; }

        /// <summary>
        /// Binds kinds to outputs. Such a kind leaves by no other, and such an output gets only the
        /// kinds that are bound to it.
        /// </summary>
        public Dictionary<Kind, Direction> Filter { get; } = new Dictionary<Kind, Direction>();

        /// <summary>The inputs that it prefers after <see cref="PreferIn"/>, in order.</summary>
        public List<Direction> ThenPreferIn { get; } = new List<Direction>();

        /// <summary>The outputs that it prefers after <see cref="PreferOut"/>, in order.</summary>
        public List<Direction> ThenPreferOut { get; } = new List<Direction>();

        /// <summary>The outputs that take the items which pass a test, up to 256.</summary>
        public List<Route<Direction>> Routes { get; } = new List<Route<Direction>>();

        /// <summary>The output that takes what the others cannot.</summary>
        public Direction Overflow { get; set; }

        internal override RawPart Describe(ref Arena arena)
        {
            var raw = Describe(PartType.Connector, Direction.None);
            raw.Outputs = Outputs;
            raw.PreferIn = (uint)PreferIn;
            raw.PreferOut = (uint)PreferOut;
            raw.Filters = EncodeFilter(Filter, side => (uint)side, ref arena);
            raw.FilterCount = (uint)Filter.Count;
            raw.ThenPreferIn = Numbers.Copy(ThenPreferIn, ref arena);
            raw.ThenPreferInCount = (uint)ThenPreferIn.Count;
            raw.ThenPreferOut = Numbers.Copy(ThenPreferOut, ref arena);
            raw.ThenPreferOutCount = (uint)ThenPreferOut.Count;
            raw.Routes = Route<Direction>.Encode(Routes, side => (uint)side, ref arena);
            raw.RouteCount = (uint)Routes.Count;
            raw.Overflow = (uint)Overflow;
            return raw;
        }
    }
}
