using System;
using System.Collections.Generic;
using Beltwork.Interop;

namespace Beltwork
{
    /// <summary>
    /// Has an output take the items that pass a test. An item that passes the tests of several
    /// outputs may take any of them, and one that passes none takes the outputs that have no test.
    /// </summary>
    /// <typeparam name="TOutput">
    /// A <see cref="Direction"/>, a <see cref="Half"/>, or the number of a free-form port.
    /// </typeparam>
    public sealed unsafe class Route<TOutput>
    {
        /// <summary>A route for the items of some kinds.</summary>
        public Route(TOutput output, params Kind[] kinds)
        {
            Output = output;
            Kinds.AddRange(kinds);
        }

        internal Route(TOutput output, RawRoute* raw)
        {
            Output = output;
            Numbers.Read(raw->Kinds, (uint)raw->KindCount, Kinds);
            IsExcept = raw->IsExcept != 0;
            Mask = raw->Mask == 0 ? (ulong?)null : raw->Mask;
            PayloadsFrom = raw->PayloadsFrom;
            PayloadsBelow = raw->PayloadsBelow == 0 ? (ulong?)null : raw->PayloadsBelow;
        }

        /// <summary>Where the items go.</summary>
        public TOutput Output { get; set; }

        /// <summary>The kinds that pass.</summary>
        public List<Kind> Kinds { get; } = new List<Kind>();

        /// <summary>Whether all kinds but those pass instead.</summary>
        public bool IsExcept { get; set; }

        /// <summary>The bits of the payload that are tested, or null for all.</summary>
        public ulong? Mask { get; set; }

        /// <summary>The least payload that passes.</summary>
        public ulong PayloadsFrom { get; set; }

        /// <summary>The least payload above those that pass, if there is a limit.</summary>
        public ulong? PayloadsBelow { get; set; }

        internal static RawRoute* Encode(
            List<Route<TOutput>> routes, Func<TOutput, uint> number, ref Arena arena)
        {
            var raw = (RawRoute*)arena.Allocate(routes.Count * sizeof(RawRoute));
            for (var index = 0; index < routes.Count; index++)
            {
                var route = routes[index].Needed("route");
                raw[index] = new RawRoute
                {
                    Output = number(route.Output),
                    IsExcept = route.IsExcept ? 1u : 0,
                    Kinds = Numbers.Copy(route.Kinds, ref arena),
                    KindCount = (ulong)route.Kinds.Count,
                    Mask = Setting.Encode(route.Mask, "mask"),
                    PayloadsFrom = route.PayloadsFrom,
                    PayloadsBelow = Setting.Encode(route.PayloadsBelow, "payloads_below"),
                };
            }
            return raw;
        }
    }
}
