using System.Collections.Generic;
using Beltwork.Interop;

namespace Beltwork
{
    /// <summary>What a <see cref="Transformer"/> does to the items of one kind.</summary>
    public sealed unsafe class Rule
    {
        /// <summary>A rule for every payload, with up to 8 transforms.</summary>
        public Rule(Kind kind, params Transform[] transforms)
        {
            Kind = kind;
            Transforms.AddRange(transforms);
        }

        internal Rule(RawRule raw)
        {
            Kind = raw.Kind;
            Layout<Transform>.Read(raw.Transforms, raw.TransformCount, Transforms);
            PayloadsFrom = raw.PayloadsFrom;
            PayloadsBelow = raw.PayloadsBelow == 0 ? (ulong?)null : raw.PayloadsBelow;
        }

        /// <summary>The kind.</summary>
        public Kind Kind { get; set; }

        /// <summary>What happens to each such item.</summary>
        public List<Transform> Transforms { get; } = new List<Transform>();

        /// <summary>The least payload that it covers.</summary>
        public ulong PayloadsFrom { get; set; }

        /// <summary>It covers only payloads below this, if there is a limit.</summary>
        public ulong? PayloadsBelow { get; set; }

        internal RawRule Encode(ref Arena arena) => new RawRule
        {
            Kind = Kind,
            Transforms = arena.Copy(Transforms, out var transformCount),
            TransformCount = transformCount,
            PayloadsFrom = PayloadsFrom,
            PayloadsBelow = Setting.Encode(PayloadsBelow, "payloads_below"),
        };
    }

    /// <summary>Answers each item with a list of transforms, by its kind and its payload.</summary>
    public sealed unsafe class Transformer : Machine
    {
        /// <summary>
        /// A machine that does up to 8 transforms to each item that no rule covers.
        /// </summary>
        public Transformer(params Transform[] transforms)
        {
            Transforms.AddRange(transforms);
        }

        internal Transformer(RawMachine* raw)
        {
            IsSelective = raw->Type == MachineType.SelectiveTransformer;
            Layout<Transform>.Read(raw->Transforms, raw->TransformCount, Transforms);
            for (var index = 0; index < raw->RuleCount; index++)
            {
                Rules.Add(new Rule(raw->Rules[index]));
            }
        }

        /// <summary>Where rules overlap, the first counts.</summary>
        public List<Rule> Rules { get; } = new List<Rule>();

        /// <summary>What happens to the items that no rule covers. With none, they pass.</summary>
        public List<Transform> Transforms { get; } = new List<Transform>();

        /// <summary>Whether it refuses those items instead. It then has no transforms.</summary>
        public bool IsSelective { get; set; }

        internal override RawMachine Describe(ref Arena arena)
        {
            var rules = (RawRule*)arena.Allocate(Rules.Count * sizeof(RawRule));
            for (var index = 0; index < Rules.Count; index++)
            {
                rules[index] = Rules[index].Encode(ref arena);
            }
            return new RawMachine
            {
                Type = IsSelective ? MachineType.SelectiveTransformer : MachineType.Transformer,
                Rules = Rules.Count == 0 ? null : rules,
                RuleCount = (uint)Rules.Count,
                Transforms = arena.Copy(Transforms, out var transformCount),
                TransformCount = transformCount,
            };
        }
    }
}
