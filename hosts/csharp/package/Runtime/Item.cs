using System;
using System.Runtime.InteropServices;

namespace Beltwork
{
    /// <summary>
    /// The type of an item, which filters and recipes see. The game chooses what each number means,
    /// by constants such as <c>const Kind Iron = (Kind)1</c>.
    /// </summary>
    public enum Kind : ushort
    {
    }

    /// <summary>One thing on a belt. A kind converts to one with no payload.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Item : IEquatable<Item>
    {
        /// <summary>Its type.</summary>
        public readonly Kind Kind;
        private readonly ushort padding0, padding1, padding2;
        /// <summary>The game's own data, which the engine carries and never looks inside.</summary>
        public readonly ulong Payload;

        /// <summary>An item of a kind.</summary>
        public Item(Kind kind, ulong payload = 0) : this()
        {
            Kind = kind;
            Payload = payload;
        }

        /// <summary>An item of this kind, with a payload of zero.</summary>
        public static implicit operator Item(Kind kind) => new Item(kind);

        /// <summary>Whether both their kinds and their payloads are equal.</summary>
        public static bool operator ==(Item a, Item b) => a.Equals(b);

        /// <summary>Whether their kinds or their payloads differ.</summary>
        public static bool operator !=(Item a, Item b) => !a.Equals(b);

        /// <inheritdoc/>
        public bool Equals(Item other) => Kind == other.Kind && Payload == other.Payload;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Item other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Payload.GetHashCode() ^ ((int)Kind << 16);

        /// <inheritdoc/>
        public override string ToString() => Payload == 0 ? $"#{Kind}" : $"#{Kind}:{Payload}";
    }

    /// <summary>So many items of a kind, whatever their payloads.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Tally
    {
        /// <summary>The kind.</summary>
        public readonly Kind Kind;
        private readonly ushort padding0, padding1, padding2;
        /// <summary>How many.</summary>
        public readonly ulong Count;

        /// <summary>So many of a kind.</summary>
        public Tally(Kind kind, ulong count) : this()
        {
            Kind = kind;
            Count = count;
        }
    }

    /// <summary>So many copies of an item.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Stack
    {
        /// <summary>The item.</summary>
        public readonly Item Item;
        /// <summary>How many.</summary>
        public readonly ulong Count;

        /// <summary>So many of an item.</summary>
        public Stack(Item item, ulong count)
        {
            Item = item;
            Count = count;
        }
    }
}
