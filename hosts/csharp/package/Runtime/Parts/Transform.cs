using System;
using System.Runtime.InteropServices;

namespace Beltwork
{
    /// <summary>A set of a machine's exits, by their numbers. Combine sets with |.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Exits
    {
        // Zero is any exit, so that is the default.
        private readonly ulong bits;

        private Exits(ulong bits)
        {
            this.bits = bits;
        }

        /// <summary>All that the machine has, however many.</summary>
        public static Exits Any => default;

        /// <summary>One exit. Only the first 64 can be singled out.</summary>
        public static Exits Only(int exit) => exit >= 0 && exit < 64
            ? new Exits(1UL << exit)
            : throw new ArgumentOutOfRangeException(nameof(exit), exit, "must be from 0 to 63");

        /// <summary>The exits that are in either set.</summary>
        public static Exits operator |(Exits a, Exits b) =>
            a.bits == 0 || b.bits == 0 ? Any : new Exits(a.bits | b.bits);

        /// <summary>Whether an exit is in the set.</summary>
        public bool Contains(int exit) =>
            exit >= 0 && (bits == 0 || (exit < 64 && (bits & (1UL << exit)) != 0));
    }

    /// <summary>What a <see cref="Transform"/> does to an item.</summary>
    public enum TransformType
    {
        /// <summary><see cref="Transform.MoveOn"/>.</summary>
        MoveOn = 1,
        /// <summary><see cref="Transform.Wait"/>.</summary>
        Wait = 2,
        /// <summary><see cref="Transform.Become"/>.</summary>
        Become = 3,
        /// <summary><see cref="Transform.Store"/>.</summary>
        Store = 4,
        /// <summary><see cref="Transform.Sell"/>.</summary>
        Sell = 5,
        /// <summary><see cref="Transform.Destroy"/>.</summary>
        Destroy = 6,
        /// <summary><see cref="Transform.Deliver"/>.</summary>
        Deliver = 7,
    }

    /// <summary>
    /// One step of what happens to an item. A list that runs out moves it on by any exit.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Transform
    {
        /// <summary>What it does. The fields that this does not use are zero.</summary>
        public readonly TransformType Type;
        private readonly uint reserved;
        /// <summary>The exits that the item may leave by.</summary>
        public readonly Exits Exits;
        /// <summary>How long it stays.</summary>
        public readonly double Seconds;
        /// <summary>The item that it becomes.</summary>
        public readonly Item Item;
        /// <summary>What it fetches.</summary>
        public readonly ulong Price;

        private Transform(
            TransformType type,
            Exits exits = default,
            double seconds = 0,
            Item item = default,
            ulong price = 0) : this()
        {
            Type = type;
            Exits = exits;
            Seconds = seconds;
            Item = item;
            Price = price;
        }

        /// <summary>It goes into the machine's store.</summary>
        public static Transform Store => new Transform(TransformType.Store);

        /// <summary>It is consumed.</summary>
        public static Transform Destroy => new Transform(TransformType.Destroy);

        /// <summary>It is consumed, and goes to the game as an <see cref="Arrival"/>.</summary>
        public static Transform Deliver => new Transform(TransformType.Deliver);

        /// <summary>It leaves by whichever of these exits has room.</summary>
        public static Transform MoveOn(Exits exits = default) =>
            new Transform(TransformType.MoveOn, exits);

        /// <summary>It stays for up to a million seconds, and the queue forms behind it.</summary>
        public static Transform Wait(double seconds) =>
            new Transform(TransformType.Wait, seconds: seconds);

        /// <summary>It turns into another item.</summary>
        public static Transform Become(Item item) =>
            new Transform(TransformType.Become, item: item);

        /// <summary>It is consumed, and adds its price to <see cref="Stats.Sold"/>.</summary>
        public static Transform Sell(ulong price) =>
            new Transform(TransformType.Sell, price: price);
    }
}
