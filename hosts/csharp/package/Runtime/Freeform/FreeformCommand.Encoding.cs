using System.Collections.Generic;
using Beltwork.Interop;

namespace Beltwork
{
    public unsafe partial struct FreeformCommand
    {
        /// <summary>A call that describes a command, with its lists in some storage.</summary>
        internal delegate Status Describer(RawFreeformCommand* command, RawBuffer* storage);

        /// <summary>The command that a call gives, if it finds one.</summary>
        internal static FreeformCommand? Read(Describer describe)
        {
            var arena = default(Arena);
            try
            {
                var raw = new RawFreeformCommand { Size = (uint)sizeof(RawFreeformCommand) };
                var storage = default(RawBuffer);
                Status status;
                do
                {
                    storage = arena.Storage(storage.Count);
                    status = describe(&raw, &storage);
                }
                while (status == Status.BufferTooSmall);
                return status.Found() ? Decode(raw) : (FreeformCommand?)null;
            }
            finally
            {
                arena.Free();
            }
        }

        internal static RawFreeformCommand* Encode(
            IReadOnlyList<FreeformCommand> commands, ref Arena arena, out uint count)
        {
            count = (uint)commands.Needed(nameof(commands)).Count;
            var raw = (RawFreeformCommand*)arena.Allocate(count * sizeof(RawFreeformCommand));
            for (var index = 0; index < count; index++)
            {
                try
                {
                    raw[index] = commands[index].Encode(ref arena);
                }
                catch (BeltworkException refusal)
                {
                    throw refusal.InCommand(index);
                }
            }
            return raw;
        }

        private static FreeformCommand Decode(RawFreeformCommand raw)
        {
            var bytes = new List<byte>();
            Layout<byte>.Read(raw.Bytes, raw.ByteCount, bytes);
            var hasGroup = raw.Has == Has.Power || raw.Type == FreeformCommandType.SetPower;
            return new FreeformCommand(raw.Type, raw.Handle)
            {
                Other = raw.Other,
                Port = raw.Port,
                OtherPort = raw.OtherPort,
                Position = raw.Position,
                Part = raw.Part == null ? null : Part.Decode(raw.Part),
                Connector = raw.Connector == null ? null : FreeformConnector.Decode(raw.Connector),
                Path = Curve3.Decode(raw.Points, raw.PointCount, raw.IsSpline),
                Length = Setting.Decode(raw.Length),
                Speed = Setting.Decode(raw.Speed),
                Group = hasGroup ? raw.Group : (PowerGroup?)null,
                Pickup = raw.Pickup == null ? (Spot?)null : *(Spot*)raw.Pickup,
                Drop = raw.Drop == null ? (Spot?)null : *(Spot*)raw.Drop,
                Distance = raw.Distance,
                Level = raw.Level,
                Index = raw.Index,
                Lane = raw.Lane,
                Item = raw.Item,
                Count = raw.Count,
                Exits = raw.Exits,
                Pitch = Setting.Decode(raw.Pitch),
                Setback = raw.Setback,
                Bytes = raw.Type == FreeformCommandType.Message ? bytes : null,
            };
        }

        private static Spot* Copy(Spot? spot, ref Arena arena)
        {
            if (spot == null)
            {
                return null;
            }
            var copy = (Spot*)arena.Allocate(sizeof(Spot));
            *copy = spot.Value;
            return copy;
        }

        private RawFreeformCommand Encode(ref Arena arena) => new RawFreeformCommand
        {
            Size = (uint)sizeof(RawFreeformCommand),
            Type = Type,
            Handle = Handle,
            Other = Other,
            Port = Port,
            OtherPort = OtherPort,
            Position = Position,
            Part = Part == null ? null : Part.Encode(ref arena),
            Connector = Connector == null ? null : Connector.Encode(ref arena),
            Points = Path == null ? null : arena.Copy(Path.Points, out _),
            PointCount = (uint)(Path?.Points.Count ?? 0),
            IsSpline = Path?.IsSpline == true ? 1u : 0,
            Length = Setting.Encode(Length, "length"),
            Speed = Setting.Encode(Speed, "speed"),
            Has = Group.HasValue && Type != FreeformCommandType.SetPower ? Has.Power : 0,
            Group = Group.GetValueOrDefault(),
            Pickup = Copy(Pickup, ref arena),
            Drop = Copy(Drop, ref arena),
            Distance = Distance,
            Level = Level,
            Index = Index,
            Lane = Lane,
            Item = Item,
            Count = Count,
            Exits = Exits,
            Pitch = Setting.Encode(Pitch, "pitch"),
            Setback = Setback,
            Bytes = Bytes == null ? null : arena.Copy(Bytes, out _),
            ByteCount = (uint)(Bytes?.Count ?? 0),
        };
    }
}
