using System.Collections.Generic;
using Beltwork.Interop;

namespace Beltwork
{
    /// <summary>One of a splitter's two tiles, as seen facing the way that it does.</summary>
    public enum Half
    {
        /// <summary>Neither.</summary>
        None = 0,
        /// <summary>The north one, of a splitter that faces east.</summary>
        Left = 16,
        /// <summary>The other.</summary>
        Right = 32,
    }

    /// <summary>Deals two belts to two others. It covers two tiles, across its flow.</summary>
    public sealed unsafe class Splitter : Conveyor
    {
        /// <summary>A splitter that faces a way.</summary>
        public Splitter(Direction facing)
        {
            Facing = facing;
        }

        internal Splitter(RawPart* raw) : base(raw)
        {
            Facing = raw->Facing;
            PreferIn = (Half)raw->PreferIn;
            PreferOut = (Half)raw->PreferOut;
            for (var index = 0; index < raw->FilterCount; index++)
            {
                Filter[raw->Filters[index].Kind] = (Half)raw->Filters[index].Output;
            }
            for (var index = 0; index < raw->RouteCount; index++)
            {
                Routes.Add(new Route<Half>((Half)raw->Routes[index].Output, raw->Routes + index));
            }
            Overflow = (Half)raw->Overflow;
        }

        /// <summary>The way that it carries items.</summary>
        public Direction Facing { get; set; }

        /// <summary>The input that wins every tie.</summary>
        public Half PreferIn { get; set; }

        /// <summary>The output that is filled first.</summary>
        public Half PreferOut { get; set; }

        /// <summary>Binds kinds to outputs, as <see cref="Connector.Filter"/> does.</summary>
        public Dictionary<Kind, Half> Filter { get; } = new Dictionary<Kind, Half>();

        /// <summary>The outputs that take the items which pass a test, up to 256.</summary>
        public List<Route<Half>> Routes { get; } = new List<Route<Half>>();

        /// <summary>The half that takes what the other cannot.</summary>
        public Half Overflow { get; set; }

        internal override RawPart Describe(ref Arena arena)
        {
            var raw = Describe(PartType.Splitter, Facing);
            raw.PreferIn = (uint)PreferIn;
            raw.PreferOut = (uint)PreferOut;
            raw.Filters = EncodeFilter(Filter, half => (uint)half, ref arena);
            raw.FilterCount = (uint)Filter.Count;
            raw.Routes = Route<Half>.Encode(Routes, half => (uint)half, ref arena);
            raw.RouteCount = (uint)Routes.Count;
            raw.Overflow = (uint)Overflow;
            return raw;
        }
    }

    /// <summary>One end of a tunnel. Ends pair only if their speed and reach are equal.</summary>
    public sealed unsafe class Tunnel : Conveyor
    {
        /// <summary>An entrance, unless <see cref="IsExit"/> is set.</summary>
        public Tunnel(Direction facing)
        {
            Facing = facing;
        }

        internal Tunnel(RawPart* raw) : base(raw)
        {
            Facing = raw->Facing;
            IsExit = raw->Type == PartType.TunnelExit;
            Reach = raw->Reach;
        }

        /// <summary>The way that items travel, at both ends.</summary>
        public Direction Facing { get; set; }

        /// <summary>Whether items come up here.</summary>
        public bool IsExit { get; set; }

        /// <summary>How many tiles apart the ends may be, up to 64.</summary>
        public uint Reach { get; set; } = 5;

        internal override RawPart Describe(ref Arena arena)
        {
            var raw = Describe(IsExit ? PartType.TunnelExit : PartType.TunnelEntrance, Facing);
            raw.Reach = Setting.Encode(Reach, "reach");
            return raw;
        }
    }

    /// <summary>Lets two flows pass straight through each other.</summary>
    public sealed unsafe class Crossing : Conveyor
    {
        /// <summary>A crossing with the world's speed.</summary>
        public Crossing()
        {
        }

        internal Crossing(RawPart* raw) : base(raw)
        {
        }

        internal override RawPart Describe(ref Arena arena) =>
            Describe(PartType.Crossing, Direction.None);
    }
}
