using System.Collections.Generic;
using Beltwork.Interop;

namespace Beltwork
{
    /// <summary>
    /// What a processor or a station does with items. It is data, which the engine runs without
    /// calling the game. For logic in C#, use a <see cref="Port"/>.
    /// </summary>
    public abstract unsafe class Machine
    {
        internal Machine()
        {
        }

        internal static Machine Decode(RawMachine* raw)
        {
            switch (raw->Type)
            {
                case MachineType.Transformer:
                case MachineType.SelectiveTransformer: return new Transformer(raw);
                case MachineType.Storage: return new Storage(raw->Capacity);
                case MachineType.Assembler: return new Assembler(raw);
                case MachineType.Port: return new Port(raw);
                default:
                    throw new BeltworkException(Status.Newer, $"machine {raw->Type} is unknown");
            }
        }

        /// <summary>Null stays null, for the library to refuse.</summary>
        internal static RawMachine* Encode(Machine machine, ref Arena arena)
        {
            if (machine == null)
            {
                return null;
            }
            var raw = (RawMachine*)arena.Allocate(sizeof(RawMachine));
            *raw = machine.Describe(ref arena);
            raw->Size = (uint)sizeof(RawMachine);
            return raw;
        }

        internal abstract RawMachine Describe(ref Arena arena);
    }

    /// <summary>Takes any item up to its capacity, and gives them up first in, first out.</summary>
    public sealed class Storage : Machine
    {
        /// <summary>A storage for so many items.</summary>
        public Storage(ulong capacity)
        {
            Capacity = capacity;
        }

        /// <summary>How many items it holds.</summary>
        public ulong Capacity { get; set; }

        internal override RawMachine Describe(ref Arena arena) =>
            new RawMachine { Type = MachineType.Storage, Capacity = Capacity };
    }

    /// <summary>
    /// The way in and out of a building whose logic is the game's. It takes items while it has
    /// credit, which <see cref="Command.Grant"/> gives, and gives those of
    /// <see cref="Command.Send"/>.
    /// </summary>
    public sealed unsafe class Port : Machine
    {
        /// <summary>A port with no credit.</summary>
        public Port()
        {
        }

        internal Port(RawMachine* raw)
        {
            Layout<Tally>.Read(raw->Credit, raw->CreditCount, Credit);
            CreditForAny = raw->CreditForAny;
        }

        /// <summary>How many items of some kinds it may take at first.</summary>
        public List<Tally> Credit { get; } = new List<Tally>();

        /// <summary>How many more it may take at first, of any kind.</summary>
        public ulong CreditForAny { get; set; }

        internal override RawMachine Describe(ref Arena arena) => new RawMachine
        {
            Type = MachineType.Port,
            Credit = arena.Copy(Credit, out var creditCount),
            CreditCount = creditCount,
            CreditForAny = CreditForAny,
        };
    }
}
