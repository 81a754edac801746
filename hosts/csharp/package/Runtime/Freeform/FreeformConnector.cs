using System.Collections.Generic;
using Beltwork.Interop;

namespace Beltwork
{
    /// <summary>
    /// A point that takes items from the belts that end at its ports, and deals them to those that
    /// start there. Its ports are numbered from 0 to 7.
    /// </summary>
    public sealed unsafe class FreeformConnector
    {
        /// <summary>The inputs that it prefers, from the most preferred.</summary>
        public List<byte> PreferIn { get; } = new List<byte>();

        /// <summary>Likewise the outputs.</summary>
        public List<byte> PreferOut { get; } = new List<byte>();

        /// <summary>The outputs that take the items which pass a test.</summary>
        public List<Route<byte>> Routes { get; } = new List<Route<byte>>();

        /// <summary>The output that takes what the others cannot.</summary>
        public byte? Overflow { get; set; }

        internal static FreeformConnector Decode(RawFreeformConnector* raw)
        {
            var it = new FreeformConnector
            {
                Overflow = (raw->Has & Has.Overflow) != 0 ? (byte)raw->Overflow : (byte?)null,
            };
            Layout<byte>.Read(raw->PreferIn, raw->PreferInCount, it.PreferIn);
            Layout<byte>.Read(raw->PreferOut, raw->PreferOutCount, it.PreferOut);
            for (var index = 0; index < raw->RouteCount; index++)
            {
                var route = raw->Routes + index;
                it.Routes.Add(new Route<byte>((byte)route->Output, route));
            }
            return it;
        }

        internal RawFreeformConnector* Encode(ref Arena arena)
        {
            var raw = (RawFreeformConnector*)arena.Allocate(sizeof(RawFreeformConnector));
            *raw = new RawFreeformConnector
            {
                Size = (uint)sizeof(RawFreeformConnector),
                Has = Overflow.HasValue ? Has.Overflow : 0,
                PreferIn = arena.Copy(PreferIn, out _),
                PreferInCount = (uint)PreferIn.Count,
                PreferOut = arena.Copy(PreferOut, out _),
                PreferOutCount = (uint)PreferOut.Count,
                Routes = Route<byte>.Encode(Routes, port => port, ref arena),
                RouteCount = (uint)Routes.Count,
                Overflow = Overflow ?? 0,
            };
            return raw;
        }
    }
}
