using System.Collections.Generic;
using Beltwork.Interop;

namespace Beltwork
{
    /// <summary>
    /// One change to a free-form world. The game chooses the handle of each part and belt. The
    /// properties that its type does not use are zero.
    /// </summary>
    public partial struct FreeformCommand
    {
        private FreeformCommand(FreeformCommandType type, uint handle) : this()
        {
            Type = type;
            Handle = handle;
        }

        /// <summary>What it does.</summary>
        public FreeformCommandType Type { get; }

        /// <summary>The part or the belt.</summary>
        public uint Handle { get; }

        /// <summary>A second one.</summary>
        public uint Other { get; private set; }

        /// <summary>A port of the first.</summary>
        public uint Port { get; private set; }

        /// <summary>A port of the second.</summary>
        public uint OtherPort { get; private set; }

        /// <summary>Where a part stands.</summary>
        public Point3 Position { get; private set; }

        /// <summary>The part, unless it is a connector.</summary>
        public Part Part { get; private set; }

        /// <summary>The connector.</summary>
        public FreeformConnector Connector { get; private set; }

        /// <summary>A belt's path.</summary>
        public Curve3 Path { get; private set; }

        /// <summary>Its length, unless that is its path's.</summary>
        public double? Length { get; private set; }

        /// <summary>Its speed, unless that is the world's.</summary>
        public double? Speed { get; private set; }

        /// <summary>Its power group, or the group whose power is set.</summary>
        public PowerGroup? Group { get; private set; }

        /// <summary>Where an inserter takes.</summary>
        public Spot? Pickup { get; private set; }

        /// <summary>Where it drops.</summary>
        public Spot? Drop { get; private set; }

        /// <summary>The tiles from a belt's start.</summary>
        public double Distance { get; private set; }

        /// <summary>A power level.</summary>
        public double Level { get; private set; }

        /// <summary>A place among the items.</summary>
        public uint Index { get; private set; }

        /// <summary>The lane that an item is put on.</summary>
        public Lane Lane { get; private set; }

        /// <summary>The item that is created, or one of the kind that is granted.</summary>
        public Item Item { get; private set; }

        /// <summary>How many are granted or sent.</summary>
        public long Count { get; private set; }

        /// <summary>The ports that they are sent by.</summary>
        public Exits Exits { get; private set; }

        /// <summary>
        /// The tiles from one item of a fill to the next, unless they are packed.
        /// </summary>
        public double? Pitch { get; private set; }

        /// <summary>The tiles from the first item of a fill to its chain's end.</summary>
        public double Setback { get; private set; }

        /// <summary>The bytes of a message, or null.</summary>
        public IReadOnlyList<byte> Bytes { get; private set; }

        /// <summary>
        /// Places a source, sink, station or inserter at a point. Its facing, size and reach do not
        /// count.
        /// </summary>
        public static FreeformCommand Place(uint handle, Point3 position, Part part) =>
            new FreeformCommand(FreeformCommandType.Place, handle)
            {
                Position = position,
                Part = part,
            };

        /// <summary>Places a connector at a point.</summary>
        public static FreeformCommand Place(
            uint handle, Point3 position, FreeformConnector connector) =>
            new FreeformCommand(FreeformCommandType.Place, handle)
            {
                Position = position,
                Connector = connector,
            };

        /// <summary>Lays a belt with both ends open.</summary>
        public static FreeformCommand Lay(
            uint handle, Curve3 path, double? length = null, double? speed = null,
            PowerGroup? power = null) =>
            new FreeformCommand(FreeformCommandType.Lay, handle)
            {
                Path = path,
                Length = length,
                Speed = speed,
                Group = power,
            };

        /// <summary>Removes a part or a belt, if there is one.</summary>
        public static FreeformCommand Remove(uint handle) =>
            new FreeformCommand(FreeformCommandType.Remove, handle);

        /// <summary>Gives a part other settings, and keeps its state.</summary>
        public static FreeformCommand Adjust(uint handle, Part part) =>
            new FreeformCommand(FreeformCommandType.Adjust, handle) { Part = part };

        /// <summary>Likewise for a connector.</summary>
        public static FreeformCommand Adjust(uint handle, FreeformConnector connector) =>
            new FreeformCommand(FreeformCommandType.Adjust, handle) { Connector = connector };

        /// <summary>Gives a belt a speed and a power group.</summary>
        public static FreeformCommand Drive(uint handle, double? speed, PowerGroup? power = null) =>
            new FreeformCommand(FreeformCommandType.Drive, handle) { Speed = speed, Group = power };

        /// <summary>
        /// Lets items pass from a port of one part or belt to a port of another. A belt's port is
        /// 0.
        /// </summary>
        public static FreeformCommand Connect(uint handle, uint port, uint other, uint otherPort) =>
            new FreeformCommand(FreeformCommandType.Connect, handle)
            {
                Port = port,
                Other = other,
                OtherPort = otherPort,
            };

        /// <summary>Undoes that.</summary>
        public static FreeformCommand Disconnect(
            uint handle, uint port, uint other, uint otherPort) =>
            new FreeformCommand(FreeformCommandType.Disconnect, handle)
            {
                Port = port,
                Other = other,
                OtherPort = otherPort,
            };

        /// <summary>Sets where an inserter takes, and where it drops.</summary>
        public static FreeformCommand Aim(uint handle, Spot? pickup, Spot? drop) =>
            new FreeformCommand(FreeformCommandType.Aim, handle) { Pickup = pickup, Drop = drop };

        /// <summary>Cuts a belt. The rest becomes another, and items keep their places.</summary>
        public static FreeformCommand Cut(uint handle, double distance, uint rest) =>
            new FreeformCommand(FreeformCommandType.Cut, handle)
            {
                Distance = distance,
                Other = rest,
            };

        /// <summary>Makes the second belt part of the first, after its end.</summary>
        public static FreeformCommand Join(uint handle, uint other) =>
            new FreeformCommand(FreeformCommandType.Join, handle) { Other = other };

        /// <summary>Gives a belt a meter, unless it has one.</summary>
        public static FreeformCommand MeterOn(uint handle) =>
            new FreeformCommand(FreeformCommandType.MeterOn, handle);

        /// <summary>Removes a belt's meter, if it has one.</summary>
        public static FreeformCommand MeterOff(uint handle) =>
            new FreeformCommand(FreeformCommandType.MeterOff, handle);

        /// <summary>Sets a group's power level, from 0 to 1.</summary>
        public static FreeformCommand SetPower(PowerGroup group, double level) =>
            new FreeformCommand(FreeformCommandType.SetPower, 0) { Group = group, Level = level };

        /// <summary>Creates items along the chains that a belt is in.</summary>
        public static FreeformCommand Fill(
            uint handle, Item item, double? pitch = null, double setback = 0) =>
            new FreeformCommand(FreeformCommandType.Fill, handle)
            {
                Item = item,
                Pitch = pitch,
                Setback = setback,
            };

        /// <summary>Creates items along every chain.</summary>
        public static FreeformCommand FillAll(
            Item item, double? pitch = null, double setback = 0) =>
            new FreeformCommand(FreeformCommandType.FillAll, 0)
            {
                Item = item,
                Pitch = pitch,
                Setback = setback,
            };

        /// <summary>Creates an item in a station or on a belt, if there is room.</summary>
        public static FreeformCommand Put(Spot spot, Item item, Lane lane = Lane.Left) =>
            new FreeformCommand(FreeformCommandType.Put, spot.Handle)
            {
                Distance = spot.Distance,
                Item = item,
                Lane = lane,
            };

        /// <summary>Hands back one of the items of a belt or a part, if it is there.</summary>
        public static FreeformCommand TakeNth(uint handle, uint index) =>
            new FreeformCommand(FreeformCommandType.TakeNth, handle) { Index = index };

        /// <summary>Hands back all of them.</summary>
        public static FreeformCommand Clear(uint handle) =>
            new FreeformCommand(FreeformCommandType.Clear, handle);

        /// <summary>Changes one of them into another, which keeps its place.</summary>
        public static FreeformCommand Replace(uint handle, uint index, Item item) =>
            new FreeformCommand(FreeformCommandType.Replace, handle) { Index = index, Item = item };

        /// <summary>Lets a port machine take so many more items of a kind.</summary>
        public static FreeformCommand Grant(uint handle, Kind kind, long count) =>
            new FreeformCommand(FreeformCommandType.Grant, handle)
            {
                Item = new Item(kind),
                Count = count,
            };

        /// <summary>Lets it take so many more of any kind.</summary>
        public static FreeformCommand GrantAny(uint handle, long count) =>
            new FreeformCommand(FreeformCommandType.GrantAny, handle) { Count = count };

        /// <summary>
        /// Creates items in a port machine, to leave by some ports or else by any.
        /// </summary>
        public static FreeformCommand Send(
            uint handle, Item item, uint count, Exits exits = default) =>
            new FreeformCommand(FreeformCommandType.Send, handle)
            {
                Item = item,
                Count = count,
                Exits = exits,
            };

        /// <summary>Gives up to 65,536 bytes to a station's machine.</summary>
        public static FreeformCommand Message(uint handle, IReadOnlyList<byte> bytes) =>
            new FreeformCommand(FreeformCommandType.Message, handle)
            {
                Bytes = bytes.Needed(nameof(bytes)),
            };
    }
}
