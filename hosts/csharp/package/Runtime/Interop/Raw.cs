using System;
using System.Runtime.InteropServices;

namespace Beltwork.Interop
{
    // The header's types that a game never sees. The header says what each field means.

    internal enum PartType
    {
        Belt = 1,
        Connector = 2,
        Source = 3,
        Sink = 4,
        Processor = 5,
        Station = 6,
        Splitter = 7,
        TunnelEntrance = 8,
        TunnelExit = 9,
        Crossing = 10,
        Inserter = 11,
    }

    internal enum MachineType
    {
        Transformer = 1,
        SelectiveTransformer = 2,
        Storage = 3,
        Assembler = 4,
        Port = 5,
    }

    [Flags]
    internal enum Has
    {
        Power = 1,
        Count = 2,
        Only = 4,
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawBuffer
    {
        public void* Data;
        public ulong Stride, Capacity, Count;

        public static RawBuffer Over<T>(IntPtr records, int capacity) where T : struct =>
            new RawBuffer
            {
                Data = (void*)records,
                Stride = (ulong)Layout<T>.Size,
                Capacity = capacity >= 0
                    ? (ulong)capacity
                    : throw new ArgumentOutOfRangeException(nameof(capacity)),
            };
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawConfig
    {
        public uint Size, TickRate, ItemsPerTile, Lanes;
        public Join Join;
        public Model Model;
        public double Speed;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawRule
    {
        public Kind Kind;
        public ushort Padding;
        public uint TransformCount;
        public void* Transforms;
        public ulong PayloadsFrom, PayloadsBelow;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawMachine
    {
        public uint Size;
        public MachineType Type;
        public RawRule* Rules;
        public void* Transforms, Needs, Makes, Credit;
        public uint RuleCount, TransformCount, NeedCount, MakeCount, CreditCount, Reserved;
        public double Seconds;
        public ulong Capacity, CreditForAny;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct RawFilter
    {
        public Kind Kind;
        public ushort Padding;
        public uint Output;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawPart
    {
        public uint Size;
        public PartType Type;
        public Direction Facing, Outputs;
        public uint Width, Height;
        public Join Join;
        public Lane Lane;
        public uint PreferIn, PreferOut, Reach;
        public Has Has;
        public PowerGroup Power;
        public Kind Only;
        public ushort Reserved;
        public RawMachine* Machine;
        public void* Items;
        public RawFilter* Filters;
        public void* Exits, Stock;
        public uint ItemCount, FilterCount, ExitCount, StockCount;
        public double Speed, Rate, Delay;
        public ulong Count;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct RawCommand
    {
        public uint Size;
        public CommandType Type;
        public Tile Tile;
        public RawPart* Part;
        public Direction Side;
        public uint Index;
        public PowerGroup Group;
        public uint Reserved;
        public Item Item;
        public long Count;
        public Exits Exits;
        public double Level, Pitch, Setback;
    }
}
