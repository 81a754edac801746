// hosts/c/tests/csharp.rs makes this file from beltwork.h, which says what each item means.
using System;
using System.Runtime.InteropServices;
using Beltwork.Interop;

namespace Beltwork
{
    /// <summary>
    /// What a `BwFreeformCommand` does. Each names the fields that it uses.
    /// </summary>
    public enum FreeformCommandType
    {
        /// <summary>
        /// Places `part` or `connector` at `position`, under a `handle` that is not in use.
        /// </summary>
        Place = 1,
        /// <summary>
        /// Lays a belt with open ends along `points`, under a `handle` that is not in use. It may
        /// have `is_spline`, `length`, `speed` and a power `group`.
        /// </summary>
        Lay = 2,
        /// <summary>
        /// Removes `handle`, if it is there. The belts that were connected to it stay.
        /// </summary>
        Remove = 3,
        /// <summary>
        /// Gives `handle` the settings of `part` or `connector`, and keeps its state.
        /// </summary>
        Adjust = 4,
        /// <summary>
        /// Gives the belt `handle` a `speed` and a power `group`.
        /// </summary>
        Drive = 5,
        /// <summary>
        /// Lets items pass from a `port` of `handle` to the `other_port` of `other`. Either may be
        /// a belt, whose port is 0.
        /// </summary>
        Connect = 6,
        /// <summary>
        /// Undoes that.
        /// </summary>
        Disconnect = 7,
        /// <summary>
        /// Sets the `pickup` and the `drop` of the inserter `handle`.
        /// </summary>
        Aim = 8,
        /// <summary>
        /// Cuts the belt `handle` at a `distance`. The rest becomes the belt `other`.
        /// </summary>
        Cut = 9,
        /// <summary>
        /// Makes the belt `other` part of the belt `handle`, after its end.
        /// </summary>
        Join = 10,
        /// <summary>
        /// Gives the belt `handle` a meter, unless it has one.
        /// </summary>
        MeterOn = 11,
        /// <summary>
        /// Removes the meter of the belt `handle`, if it has one.
        /// </summary>
        MeterOff = 12,
        /// <summary>
        /// Sets the power `level` of `group`.
        /// </summary>
        SetPower = 13,
        /// <summary>
        /// Lays copies of `item` along the chains of the belt `handle`, by `pitch` and `setback`.
        /// </summary>
        Fill = 14,
        /// <summary>
        /// Lays copies of `item` along every chain, by `pitch` and `setback`.
        /// </summary>
        FillAll = 15,
        /// <summary>
        /// Creates `item` in the station `handle`, or at a `distance` on a `lane` of that belt.
        /// </summary>
        Put = 16,
        /// <summary>
        /// Hands back the item with `index` among the items of `handle`, if there is one.
        /// </summary>
        TakeNth = 17,
        /// <summary>
        /// Hands back all the items of `handle`.
        /// </summary>
        Clear = 18,
        /// <summary>
        /// Changes the item with `index` among the items of `handle` into `item`.
        /// </summary>
        Replace = 19,
        /// <summary>
        /// Lets the port machine of `handle` take `count` more items of the kind of `item`.
        /// </summary>
        Grant = 20,
        /// <summary>
        /// Lets the port machine of `handle` take `count` more items of any kind.
        /// </summary>
        GrantAny = 21,
        /// <summary>
        /// Creates `count` of `item` in the port machine of `handle`, to leave by `exits`.
        /// </summary>
        Send = 22,
        /// <summary>
        /// Gives `bytes` to the machine of `handle`.
        /// </summary>
        Message = 23,
    }

    /// <summary>
    /// Whether a machine is working, or why it is not.
    /// </summary>
    public enum MachineStatus
    {
        /// <summary>
        /// It has nothing to do, and lacks nothing that it can name.
        /// </summary>
        Idle = 0,
        /// <summary>
        /// It is crafting, or an item is waiting in it.
        /// </summary>
        Working = 1,
        /// <summary>
        /// It needs more of an ingredient or a fuel.
        /// </summary>
        ShortOf = 2,
        /// <summary>
        /// It waits for its products to leave.
        /// </summary>
        OutputFull = 3,
        /// <summary>
        /// Its power level is 0.
        /// </summary>
        NoPower = 4,
    }

    /// <summary>
    /// Where a swinging inserter is in its cycle.
    /// </summary>
    public enum ArmPhase : byte
    {
        /// <summary>
        /// It waits for items, or is filling its hand. An instant inserter is always here.
        /// </summary>
        AtPickup = 0,
        /// <summary>
        /// It is on its way to its drop.
        /// </summary>
        SwingingOut = 1,
        /// <summary>
        /// It is emptying its hand, or waits for room to.
        /// </summary>
        AtDrop = 2,
        /// <summary>
        /// It is on its way back to its pickup.
        /// </summary>
        SwingingBack = 3,
    }

    /// <summary>
    /// The lane that an inserter drops on, in a world with two lanes.
    /// </summary>
    public enum DropLane
    {
        /// <summary>
        /// The one further from the inserter. If the belt runs towards it or away, the right one.
        /// </summary>
        Far = 0,
        /// <summary>
        /// The other one.
        /// </summary>
        Near = 1,
        /// <summary>
        /// The left one, as seen along the belt.
        /// </summary>
        Left = 2,
        /// <summary>
        /// The right one.
        /// </summary>
        Right = 3,
    }

    /// <summary>
    /// What to draw on a tile.
    /// </summary>
    public enum Figure : byte
    {
        /// <summary>
        /// A belt from one side to the opposite one.
        /// </summary>
        Straight = 0,
        /// <summary>
        /// A belt that turns left.
        /// </summary>
        CurveLeft = 1,
        /// <summary>
        /// A belt that turns right.
        /// </summary>
        CurveRight = 2,
        /// <summary>
        /// A belt that joins or splits.
        /// </summary>
        Junction = 3,
        /// <summary>
        /// A connector.
        /// </summary>
        Connector = 4,
        /// <summary>
        /// A processor.
        /// </summary>
        Processor = 5,
        /// <summary>
        /// A source.
        /// </summary>
        Source = 6,
        /// <summary>
        /// A tile of a sink.
        /// </summary>
        Sink = 7,
        /// <summary>
        /// A tile of a station.
        /// </summary>
        Station = 8,
        /// <summary>
        /// A half of a splitter.
        /// </summary>
        Splitter = 9,
        /// <summary>
        /// The end of a tunnel at which items go down.
        /// </summary>
        TunnelEntrance = 10,
        /// <summary>
        /// The end at which they come up.
        /// </summary>
        TunnelExit = 11,
        /// <summary>
        /// A crossing.
        /// </summary>
        Crossing = 12,
        /// <summary>
        /// An inserter. Its output is the way that it faces.
        /// </summary>
        Inserter = 13,
        /// <summary>
        /// The end of a link that takes items in.
        /// </summary>
        LinkEntrance = 14,
        /// <summary>
        /// The end that gives them.
        /// </summary>
        LinkExit = 15,
    }

    public abstract unsafe partial class Part
    {
        private static Part OfType(RawPart* raw)
        {
            switch (raw->Type)
            {
                case PartType.Belt: return new Belt(raw);
                case PartType.Connector: return new Connector(raw);
                case PartType.Source: return new Source(raw);
                case PartType.Sink: return new Sink(raw);
                case PartType.Processor: return new Processor(raw);
                case PartType.Station: return new Station(raw);
                case PartType.Splitter: return new Splitter(raw);
                case PartType.TunnelEntrance: return new Tunnel(raw);
                case PartType.TunnelExit: return new Tunnel(raw);
                case PartType.Crossing: return new Crossing(raw);
                case PartType.Inserter: return new Inserter(raw);
                case PartType.LinkEntrance: return new Link(raw);
                case PartType.LinkExit: return new Link(raw);
                default:
                    throw new BeltworkException(Status.Newer, $"part {raw->Type} is unknown");
            }
        }
    }
}

namespace Beltwork.Interop
{
    /// <summary>
    /// Which part a `BwPart` is. Each names the fields that it uses, and any may have `power`.
    /// </summary>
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
        LinkEntrance = 12,
        LinkExit = 13,
    }

    /// <summary>
    /// Which machine a `BwMachine` is.
    /// </summary>
    internal enum MachineType
    {
        Transformer = 1,
        SelectiveTransformer = 2,
        Storage = 3,
        Assembler = 4,
        Port = 5,
    }

    /// <summary>
    /// Says that a field of a part or machine is given, where zero is a value too.
    /// Combine with `|`.
    /// </summary>
    [Flags]
    internal enum Has
    {
        Power = 1,
        Count = 2,
        Only = 4,
        AnyOf = 8,
        Inputs = 16,
        IndependentExits = 32,
        OutputLimit = 64,
        Overflow = 128,
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct RawBuffer
    {
        public void* Data;
        public ulong Stride;
        public ulong Capacity;
        public ulong Count;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct RawConfig
    {
        public uint Size;
        public uint TickRate;
        public uint ItemsPerTile;
        public uint Lanes;
        public Join Join;
        public Model Model;
        public double Speed;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct RawRule
    {
        public Kind Kind;
        public ushort Padding;
        public uint TransformCount;
        public void* Transforms;
        public ulong PayloadsFrom;
        public ulong PayloadsBelow;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct RawRecipe
    {
        public void* Needs;
        public void* Makes;
        public void* Chances;
        public uint NeedCount;
        public uint MakeCount;
        public uint ChanceCount;
        public ushort HasCarries;
        public Kind Carries;
        public double Seconds;
        public ulong Extension;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct RawMachine
    {
        public uint Size;
        public MachineType Type;
        public RawRule* Rules;
        public void* Transforms;
        public void* Needs;
        public void* Makes;
        public void* Credit;
        public uint RuleCount;
        public uint TransformCount;
        public uint NeedCount;
        public uint MakeCount;
        public uint CreditCount;
        public uint Reserved;
        public double Seconds;
        public ulong Capacity;
        public ulong CreditForAny;
        public RawRecipe* Recipes;
        public void* Fuels;
        public uint RecipeCount;
        public uint FuelCount;
        public double Speed;
        public double Productivity;
        public ulong Seed;
        public uint InputLimit;
        public uint OutputLimit;
        public Has Has;
        public uint Spare;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct RawFilter
    {
        public Kind Kind;
        public ushort Padding;
        public uint Output;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct RawRoute
    {
        public uint Output;
        public uint IsExcept;
        public void* Kinds;
        public ulong KindCount;
        public ulong Mask;
        public ulong PayloadsFrom;
        public ulong PayloadsBelow;
        public ulong Extension;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct RawPart
    {
        public uint Size;
        public PartType Type;
        public Direction Facing;
        public Direction Outputs;
        public uint Width;
        public uint Height;
        public Join Join;
        public Lane Lane;
        public uint PreferIn;
        public uint PreferOut;
        public uint Reach;
        public Has Has;
        public PowerGroup Power;
        public Kind Only;
        public ushort Reserved;
        public RawMachine* Machine;
        public void* Items;
        public RawFilter* Filters;
        public void* Exits;
        public void* Stock;
        public uint ItemCount;
        public uint FilterCount;
        public uint ExitCount;
        public uint StockCount;
        public double Speed;
        public double Rate;
        public double Delay;
        public ulong Count;
        public double Swing;
        public void* AnyOf;
        public void* Except;
        public uint AnyOfCount;
        public uint ExceptCount;
        public uint Hand;
        public uint Stack;
        public uint FullHand;
        public DropLane DropLane;
        public Tile PickupAt;
        public Tile DropAt;
        public RawRoute* Routes;
        public void* Inputs;
        public void* ThenPreferIn;
        public void* ThenPreferOut;
        public uint RouteCount;
        public uint InputCount;
        public uint ThenPreferInCount;
        public uint ThenPreferOutCount;
        public uint Overflow;
        public uint IndependentExits;
        public uint Tag;
        public Lane FirstLane;
        public Tile OtherEnd;
        public double Length;
        public void* Points;
        public uint PointCount;
        public uint IsSpline;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct RawCommand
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
        public double Level;
        public double Pitch;
        public double Setback;
        public double Position;
        public void* Bytes;
        public uint ByteCount;
        public Lane Lane;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct RawFreeformConnector
    {
        public uint Size;
        public Has Has;
        public void* PreferIn;
        public void* PreferOut;
        public RawRoute* Routes;
        public uint PreferInCount;
        public uint PreferOutCount;
        public uint RouteCount;
        public uint Overflow;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe partial struct RawFreeformCommand
    {
        public uint Size;
        public FreeformCommandType Type;
        public uint Handle;
        public uint Other;
        public uint Port;
        public uint OtherPort;
        public Point3 Position;
        public RawPart* Part;
        public RawFreeformConnector* Connector;
        public void* Points;
        public void* Pickup;
        public void* Drop;
        public void* Bytes;
        public uint PointCount;
        public uint ByteCount;
        public uint IsSpline;
        public Has Has;
        public PowerGroup Group;
        public uint Index;
        public Lane Lane;
        public uint Reserved;
        public Item Item;
        public long Count;
        public Exits Exits;
        public double Distance;
        public double Length;
        public double Speed;
        public double Level;
        public double Pitch;
        public double Setback;
    }

    internal static unsafe partial class Native
    {
        public const uint AbiVersion = 2;

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint bw_abi_version();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* bw_error_message();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern long bw_error_command();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_new(
            RawConfig* config,
            out WorldHandle world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void bw_world_free(
            IntPtr world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_config(
            WorldHandle world,
            RawConfig* config);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_config_check_part(
            RawConfig* config,
            RawPart* part);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_step(
            WorldHandle world,
            ulong ticks);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_tick(
            WorldHandle world,
            out ulong tick);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_state_hash(
            WorldHandle world,
            out ulong hash);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_set_threads(
            WorldHandle world,
            uint threads);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_set_parallel_threshold(
            WorldHandle world,
            ulong work);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_parallel_threshold(
            WorldHandle world,
            out ulong work);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_set_kernel(
            WorldHandle world,
            Kernel kernel);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_kernel(
            WorldHandle world,
            out Kernel kernel);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_apply(
            WorldHandle world,
            RawCommand* commands,
            ulong count,
            AppliedHandle applied);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_apply_batch(
            WorldHandle world,
            BatchHandle batch,
            AppliedHandle applied);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern AppliedHandle bw_applied_new();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void bw_applied_free(
            IntPtr applied);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_applied_displaced(
            AppliedHandle applied,
            RawBuffer* items);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_applied_displaced_in_bulk(
            AppliedHandle applied,
            RawBuffer* runs);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_applied_replaced(
            AppliedHandle applied,
            RawBuffer* items);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_applied_removed(
            AppliedHandle applied,
            BatchHandle batch);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_applied_reshaped(
            AppliedHandle applied,
            RawBuffer* tiles);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_applied_no_room(
            AppliedHandle applied,
            RawBuffer* indices);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_applied_no_port(
            AppliedHandle applied,
            RawBuffer* indices);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_applied_no_target(
            AppliedHandle applied,
            RawBuffer* indices);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_applied_inverse(
            AppliedHandle applied,
            BatchHandle batch);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern BatchHandle bw_batch_new();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void bw_batch_free(
            IntPtr batch);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_batch_clear(
            BatchHandle batch);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_batch_push(
            BatchHandle batch,
            RawCommand* commands,
            ulong count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_batch_count(
            BatchHandle batch,
            out ulong count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_batch_command(
            BatchHandle batch,
            ulong index,
            RawCommand* command,
            RawBuffer* storage);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_copy(
            WorldHandle world,
            int x0,
            int y0,
            int x1,
            int y1,
            out StampHandle stamp);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void bw_stamp_free(
            IntPtr stamp);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_stamp_size(
            StampHandle stamp,
            out uint width,
            out uint height);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_stamp_rotate(
            StampHandle stamp);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_stamp_mirror(
            StampHandle stamp);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_stamp_commands(
            StampHandle stamp,
            int x,
            int y,
            Model model,
            BatchHandle batch);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_fits(
            WorldHandle world,
            StampHandle stamp,
            int x,
            int y,
            out uint fits);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_paste(
            WorldHandle world,
            StampHandle stamp,
            int x,
            int y,
            AppliedHandle applied);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_to_edge_model(
            WorldHandle world,
            out WorldHandle converted);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_view(
            WorldHandle world,
            ref Rect rect,
            float fraction,
            RawBuffer* items);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_view_stacks(
            WorldHandle world,
            ref Rect rect,
            float fraction,
            RawBuffer* stacks);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_view_arms(
            WorldHandle world,
            ref Rect rect,
            float fraction,
            RawBuffer* arms);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_view_tiles(
            WorldHandle world,
            ref Rect rect,
            RawBuffer* visible);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_view_each_tile(
            WorldHandle world,
            Tile* tiles,
            ulong count,
            RawBuffer* visible);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_summarise(
            WorldHandle world,
            ref Rect rect,
            RawBuffer* chunks);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_pick(
            WorldHandle world,
            double x,
            double y,
            double radius,
            float fraction,
            Picked* picked);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_bounds(
            WorldHandle world,
            out Rect rect);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_subscribe(
            WorldHandle world,
            Topics topics);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_topics(
            WorldHandle world,
            out Topics topics);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_set_jam_seconds(
            WorldHandle world,
            uint seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_jam_seconds(
            WorldHandle world,
            out uint seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_take_events(
            WorldHandle world,
            RawBuffer* events);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_take_arrivals(
            WorldHandle world,
            RawBuffer* arrivals);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_ports(
            WorldHandle world,
            Tile* tiles,
            ulong count,
            RawBuffer* states);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_credit(
            WorldHandle world,
            int x,
            int y,
            out ulong forAny,
            RawBuffer* byKind);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_meter(
            WorldHandle world,
            int x,
            int y,
            Lane lane,
            out ulong items);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_meters(
            WorldHandle world,
            RawBuffer* readings);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_why_stuck(
            WorldHandle world,
            int x,
            int y,
            RawBuffer* cause);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_why_each_stuck(
            WorldHandle world,
            Tile* tiles,
            ulong count,
            RawBuffer* causes);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_part(
            WorldHandle world,
            int x,
            int y,
            out Tile corner,
            RawPart* part,
            RawBuffer* storage);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_parts(
            WorldHandle world,
            RawBuffer* tiles);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_parents(
            WorldHandle world,
            int x,
            int y,
            RawBuffer* tiles);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_children(
            WorldHandle world,
            int x,
            int y,
            RawBuffer* tiles);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_flows_out(
            WorldHandle world,
            int x,
            int y,
            out uint sides);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_items_on(
            WorldHandle world,
            int x,
            int y,
            RawBuffer* items);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_delivered(
            WorldHandle world,
            int x,
            int y,
            RawBuffer* tallies);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_store(
            WorldHandle world,
            int x,
            int y,
            Lane lane,
            Store* store);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_power(
            WorldHandle world,
            PowerGroup group,
            out double level);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_activity(
            WorldHandle world,
            int x,
            int y,
            Lane lane,
            Activity* activity);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_held(
            WorldHandle world,
            int x,
            int y,
            Lane lane,
            Kind kind,
            out ulong count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_production(
            WorldHandle world,
            int tag,
            RawBuffer* counts);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_chains_at(
            WorldHandle world,
            int x,
            int y,
            RawBuffer* chains);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_chain_tiles(
            WorldHandle world,
            int x,
            int y,
            uint nth,
            RawBuffer* tiles);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_chain_items(
            WorldHandle world,
            int x,
            int y,
            uint nth,
            RawBuffer* items);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_stats(
            WorldHandle world,
            Stats* stats);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_diagnostics(
            WorldHandle world,
            RawBuffer* diagnostics);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_faults(
            WorldHandle world,
            RawBuffer* faults);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_validate(
            WorldHandle world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_save(
            WorldHandle world,
            byte[] extra,
            ulong extraCount,
            RawBuffer* bytes);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_is_save(
            byte[] bytes,
            ulong count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_load(
            byte[] bytes,
            ulong count,
            RawBuffer* extra,
            out WorldHandle world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern SnapshotHandle bw_snapshot_new();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void bw_snapshot_free(
            IntPtr snapshot);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_snapshot_tick(
            SnapshotHandle snapshot,
            out ulong tick);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_snapshot(
            WorldHandle world,
            SnapshotHandle snapshot);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_restore(
            WorldHandle world,
            SnapshotHandle snapshot);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern LogHandle bw_log_new();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_log_load(
            byte[] bytes,
            ulong count,
            out LogHandle log);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void bw_log_free(
            IntPtr log);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_log_save(
            LogHandle log,
            RawBuffer* bytes);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_log_record(
            LogHandle log,
            ulong tick,
            uint player,
            BatchHandle batch);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_log_merge(
            LogHandle log,
            LogHandle other,
            out ulong firstTick);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_log_forget_before(
            LogHandle log,
            ulong tick);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_log_batches(
            LogHandle log,
            RawBuffer* entries);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_log_at(
            LogHandle log,
            ulong tick,
            uint nth,
            BatchHandle batch,
            out uint player);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_log_replay(
            LogHandle log,
            WorldHandle world,
            ulong until,
            out ulong refused);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_refusals(
            WorldHandle world,
            RawBuffer* refusals);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_view_links(
            WorldHandle world,
            Box3* bounds,
            float fraction,
            RawBuffer* items);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_world_links_near(
            WorldHandle world,
            Box3* bounds,
            RawBuffer* tiles);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_new(
            RawConfig* config,
            out FreeformHandle world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void bw_freeform_free(
            IntPtr world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_config(
            FreeformHandle world,
            RawConfig* config);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_step(
            FreeformHandle world,
            ulong ticks);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_tick(
            FreeformHandle world,
            out ulong tick);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_state_hash(
            FreeformHandle world,
            out ulong hash);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_set_threads(
            FreeformHandle world,
            uint threads);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_set_parallel_threshold(
            FreeformHandle world,
            ulong work);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_parallel_threshold(
            FreeformHandle world,
            out ulong work);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_set_kernel(
            FreeformHandle world,
            Kernel kernel);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_kernel(
            FreeformHandle world,
            out Kernel kernel);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_stats(
            FreeformHandle world,
            Stats* stats);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_validate(
            FreeformHandle world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_apply(
            FreeformHandle world,
            RawFreeformCommand* commands,
            ulong count,
            FreeformAppliedHandle applied);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_apply_batch(
            FreeformHandle world,
            FreeformBatchHandle batch,
            FreeformAppliedHandle applied);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_unused_handle(
            FreeformHandle world,
            out uint handle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern FreeformAppliedHandle bw_freeform_applied_new();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void bw_freeform_applied_free(
            IntPtr applied);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_applied_displaced(
            FreeformAppliedHandle applied,
            RawBuffer* items);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_applied_displaced_in_bulk(
            FreeformAppliedHandle applied,
            RawBuffer* runs);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_applied_replaced(
            FreeformAppliedHandle applied,
            RawBuffer* items);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_applied_no_effect(
            FreeformAppliedHandle applied,
            RawBuffer* indices);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_applied_changed(
            FreeformAppliedHandle applied,
            RawBuffer* handles);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_applied_inverse(
            FreeformAppliedHandle applied,
            FreeformBatchHandle batch);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern FreeformBatchHandle bw_freeform_batch_new();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void bw_freeform_batch_free(
            IntPtr batch);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_batch_clear(
            FreeformBatchHandle batch);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_batch_push(
            FreeformBatchHandle batch,
            RawFreeformCommand* commands,
            ulong count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_batch_count(
            FreeformBatchHandle batch,
            out ulong count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_batch_command(
            FreeformBatchHandle batch,
            ulong index,
            RawFreeformCommand* command,
            RawBuffer* storage);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_view(
            FreeformHandle world,
            Box3* bounds,
            float fraction,
            RawBuffer* items);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_view_arms(
            FreeformHandle world,
            Box3* bounds,
            float fraction,
            RawBuffer* arms);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_near(
            FreeformHandle world,
            Box3* bounds,
            RawBuffer* handles);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_bounds(
            FreeformHandle world,
            Box3* bounds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_pick(
            FreeformHandle world,
            Point3* start,
            Point3* end,
            double radius,
            float fraction,
            FreeformPicked* picked);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_handles(
            FreeformHandle world,
            RawBuffer* handles);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_describe(
            FreeformHandle world,
            uint handle,
            RawFreeformCommand* command,
            RawBuffer* storage);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_aim(
            FreeformHandle world,
            uint handle,
            RawFreeformCommand* command,
            RawBuffer* storage);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_point(
            FreeformHandle world,
            uint handle,
            double distance,
            Point3* point);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_connections(
            FreeformHandle world,
            uint handle,
            RawBuffer* connections);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_items_on(
            FreeformHandle world,
            uint handle,
            RawBuffer* items);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_delivered(
            FreeformHandle world,
            uint handle,
            RawBuffer* tallies);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_store(
            FreeformHandle world,
            uint handle,
            Store* store);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_held(
            FreeformHandle world,
            uint handle,
            Kind kind,
            out ulong count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_activity(
            FreeformHandle world,
            uint handle,
            Activity* activity);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_power(
            FreeformHandle world,
            PowerGroup group,
            out double level);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_faults(
            FreeformHandle world,
            RawBuffer* faults);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_subscribe(
            FreeformHandle world,
            Topics topics);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_topics(
            FreeformHandle world,
            out Topics topics);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_set_jam_seconds(
            FreeformHandle world,
            uint seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_jam_seconds(
            FreeformHandle world,
            out uint seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_take_events(
            FreeformHandle world,
            RawBuffer* events);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_take_arrivals(
            FreeformHandle world,
            RawBuffer* arrivals);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_port_state(
            FreeformHandle world,
            uint handle,
            RawBuffer* state);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_credit(
            FreeformHandle world,
            uint handle,
            out ulong forAny,
            RawBuffer* byKind);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_meter(
            FreeformHandle world,
            uint handle,
            Lane lane,
            out ulong items);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_production(
            FreeformHandle world,
            int tag,
            RawBuffer* counts);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_why_stuck(
            FreeformHandle world,
            uint handle,
            out uint cause,
            out Reason reason);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_why_each_stuck(
            FreeformHandle world,
            uint* handles,
            ulong count,
            RawBuffer* causes);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_save(
            FreeformHandle world,
            byte[] extra,
            ulong extraCount,
            RawBuffer* bytes);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_is_save(
            byte[] bytes,
            ulong count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_load(
            byte[] bytes,
            ulong count,
            RawBuffer* extra,
            out FreeformHandle world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern FreeformSnapshotHandle bw_freeform_snapshot_new();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void bw_freeform_snapshot_free(
            IntPtr snapshot);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_snapshot_tick(
            FreeformSnapshotHandle snapshot,
            out ulong tick);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_snapshot(
            FreeformHandle world,
            FreeformSnapshotHandle snapshot);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_restore(
            FreeformHandle world,
            FreeformSnapshotHandle snapshot);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern FreeformLogHandle bw_freeform_log_new();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_log_load(
            byte[] bytes,
            ulong count,
            out FreeformLogHandle log);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void bw_freeform_log_free(
            IntPtr log);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_log_save(
            FreeformLogHandle log,
            RawBuffer* bytes);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_log_record(
            FreeformLogHandle log,
            ulong tick,
            uint player,
            FreeformBatchHandle batch);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_log_merge(
            FreeformLogHandle log,
            FreeformLogHandle other,
            out ulong firstTick);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_log_forget_before(
            FreeformLogHandle log,
            ulong tick);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_log_batches(
            FreeformLogHandle log,
            RawBuffer* entries);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_log_at(
            FreeformLogHandle log,
            ulong tick,
            uint nth,
            FreeformBatchHandle batch,
            out uint player);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_log_replay(
            FreeformLogHandle log,
            FreeformHandle world,
            ulong until,
            out ulong refused);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status bw_freeform_refusals(
            FreeformHandle world,
            RawBuffer* refusals);
    }
}
