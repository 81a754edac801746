using System;
using System.Collections.Generic;
using Beltwork.Interop;

namespace Beltwork
{
    /// <summary>
    /// One change, which a world makes between ticks. The properties that its type does not use are
    /// zero.
    /// </summary>
    public struct Command
    {
        [ThreadStatic]
        private static Command[] alone;

        private Command(CommandType type, Tile tile) : this()
        {
            Type = type;
            Tile = tile;
        }

        /// <summary>What it does.</summary>
        public CommandType Type { get; }

        /// <summary>Where.</summary>
        public Tile Tile { get; }

        /// <summary>What is built.</summary>
        public Part Part { get; private set; }

        /// <summary>A side of the tile.</summary>
        public Direction Side { get; private set; }

        /// <summary>A place among the tile's items.</summary>
        public uint Index { get; private set; }

        /// <summary>The group whose power is set.</summary>
        public PowerGroup Group { get; private set; }

        /// <summary>Its level.</summary>
        public double Level { get; private set; }

        /// <summary>The item that is created, or one of the kind that is granted.</summary>
        public Item Item { get; private set; }

        /// <summary>How many are granted or sent.</summary>
        public long Count { get; private set; }

        /// <summary>The exits that they are sent by.</summary>
        public Exits Exits { get; private set; }

        /// <summary>
        /// The tiles from one item of a fill to the next, unless they are packed.
        /// </summary>
        public double? Pitch { get; private set; }

        /// <summary>The tiles from the first item of a fill to its chain's end.</summary>
        public double Setback { get; private set; }

        /// <summary>The lane that an item is put on.</summary>
        public Lane Lane { get; private set; }

        /// <summary>How far across the tile its leading edge is, from 0 to 1.</summary>
        public double Position { get; private set; }

        /// <summary>The bytes of a message, or null.</summary>
        public IReadOnlyList<byte> Bytes { get; private set; }

        /// <summary>
        /// Builds a part with its north-west corner on a tile, in place of all that it overlaps.
        /// </summary>
        public static Command Build(Tile tile, Part part) =>
            new Command(CommandType.Build, tile) { Part = part };

        /// <summary>Removes the part that covers a tile, if there is one.</summary>
        public static Command Remove(Tile tile) => new Command(CommandType.Remove, tile);

        /// <summary>Turns the part that covers a tile, if any, a quarter turn clockwise.</summary>
        public static Command Rotate(Tile tile) => new Command(CommandType.Rotate, tile);

        /// <summary>
        /// Gives the part that covers a tile the settings of another of its type and size. Unlike
        /// building, this keeps its items and counts. It resets all else, so most games want
        /// <see cref="Adjust"/>.
        /// </summary>
        public static Command Reconfigure(Tile tile, Part part) =>
            new Command(CommandType.Reconfigure, tile) { Part = part };

        /// <summary>In the edge model, has the edge on one side of a tile flow out of it.</summary>
        public static Command Connect(Tile tile, Direction side) =>
            new Command(CommandType.Connect, tile) { Side = side };

        /// <summary>In the edge model, stops the flow across one side of a tile.</summary>
        public static Command Disconnect(Tile tile, Direction side) =>
            new Command(CommandType.Disconnect, tile) { Side = side };

        /// <summary>Sets a group's power level, from 0 to 1.</summary>
        public static Command SetPower(PowerGroup group, double level) =>
            new Command(CommandType.SetPower, default) { Group = group, Level = level };

        /// <summary>
        /// Lays copies of an item from the ends of chains backwards, wherever there is room: along
        /// those that pass through a tile, or else along all.
        /// </summary>
        public static Command Fill(
            Item item, Tile? through = null, double? pitch = null, double setback = 0)
        {
            var type = through.HasValue ? CommandType.Fill : CommandType.FillAll;
            var tile = through.GetValueOrDefault();
            return new Command(type, tile) { Item = item, Pitch = pitch, Setback = setback };
        }

        /// <summary>Creates an item at the centre of a tile, if there is room.</summary>
        public static Command Put(Tile tile, Item item) =>
            new Command(CommandType.Put, tile) { Item = item };

        /// <summary>Hands back the first of a tile's items, if it has any.</summary>
        public static Command Take(Tile tile) => new Command(CommandType.Take, tile);

        /// <summary>Hands back the item with an index among a tile's items.</summary>
        public static Command TakeNth(Tile tile, uint index) =>
            new Command(CommandType.TakeNth, tile) { Index = index };

        /// <summary>Hands back all of a tile's items.</summary>
        public static Command Clear(Tile tile) => new Command(CommandType.Clear, tile);

        /// <summary>
        /// Lets the port that covers a tile take so many more items: of one kind, or with null of
        /// any. A negative number takes credit back.
        /// </summary>
        public static Command Grant(Tile port, Kind? kind, long items)
        {
            var type = kind.HasValue ? CommandType.Grant : CommandType.GrantAny;
            return new Command(type, port) { Item = kind.GetValueOrDefault(), Count = items };
        }

        /// <summary>
        /// Creates up to a million of an item in the port that covers a tile, to leave by any of
        /// some exits.
        /// </summary>
        public static Command Send(Tile port, Item item, uint count, Exits exits = default) =>
            new Command(CommandType.Send, port) { Item = item, Count = count, Exits = exits };

        /// <summary>Gives a tile a meter, unless it has one, or removes it.</summary>
        public static Command Meter(Tile tile, bool on) =>
            new Command(on ? CommandType.MeterOn : CommandType.MeterOff, tile);

        /// <summary>
        /// Gives the part that covers a tile the settings of another of its type and size. It keeps
        /// its credit, its counts, its hand, and the share of its work that is done. The items that
        /// no longer fit are handed back.
        /// </summary>
        public static Command Adjust(Tile tile, Part part) =>
            new Command(CommandType.Adjust, tile) { Part = part };

        /// <summary>Changes the item with an index among a tile's items, in its place.</summary>
        public static Command Replace(Tile tile, uint index, Item item) =>
            new Command(CommandType.Replace, tile) { Index = index, Item = item };

        /// <summary>Creates an item on a lane, from 0 to 1 of the way across a tile.</summary>
        public static Command PutAt(Tile tile, Lane lane, double position, Item item) =>
            new Command(CommandType.PutAt, tile) { Lane = lane, Position = position, Item = item };

        /// <summary>
        /// Gives up to 65,536 bytes to the machine that covers a tile. The built-in machines ignore
        /// them.
        /// </summary>
        public static Command Message(Tile tile, IReadOnlyList<byte> bytes) =>
            new Command(CommandType.Message, tile) { Bytes = bytes.Needed(nameof(bytes)) };

        internal static unsafe Command Decode(RawCommand raw) => new Command(raw.Type, raw.Tile)
        {
            Part = raw.Part == null ? null : Part.Decode(raw.Part),
            Side = raw.Side,
            Index = raw.Index,
            Group = raw.Group,
            Level = raw.Level,
            Item = raw.Item,
            Count = raw.Count,
            Exits = raw.Exits,
            Pitch = Setting.Decode(raw.Pitch),
            Setback = raw.Setback,
            Lane = raw.Lane,
            Position = raw.Position,
            Bytes = raw.Type == CommandType.Message ? BytesOf(raw) : null,
        };

        private static unsafe List<byte> BytesOf(RawCommand raw)
        {
            var bytes = new List<byte>();
            Layout<byte>.Read(raw.Bytes, raw.ByteCount, bytes);
            return bytes;
        }

        /// <summary>A list of one command, until this thread's next call.</summary>
        internal static Command[] Alone(Command command)
        {
            alone = alone ?? new Command[1];
            alone[0] = command;
            return alone;
        }

        internal static unsafe RawCommand* Encode(
            IReadOnlyList<Command> commands, ref Arena arena, out uint count)
        {
            count = (uint)commands.Needed(nameof(commands)).Count;
            var raw = (RawCommand*)arena.Allocate(count * sizeof(RawCommand));
            for (var index = 0; index < count; index++)
            {
                raw[index] = commands[index].Encode(index, ref arena);
            }
            return raw;
        }

        private unsafe RawCommand Encode(int placeInBatch, ref Arena arena)
        {
            try
            {
                return new RawCommand
                {
                    Size = (uint)sizeof(RawCommand),
                    Type = Type,
                    Tile = Tile,
                    Part = Part == null ? null : Part.Encode(ref arena),
                    Side = Side,
                    Index = Index,
                    Group = Group,
                    Level = Level,
                    Item = Item,
                    Count = Count,
                    Exits = Exits,
                    Pitch = Setting.Encode(Pitch, "pitch"),
                    Setback = Setback,
                    Lane = Lane,
                    Position = Position,
                    Bytes = Bytes == null ? null : arena.Copy(Bytes, out _),
                    ByteCount = (uint)(Bytes?.Count ?? 0),
                };
            }
            catch (BeltworkException refusal)
            {
                throw refusal.InCommand(placeInBatch);
            }
        }
    }
}
