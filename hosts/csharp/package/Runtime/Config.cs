using System;
using Beltwork.Interop;

namespace Beltwork
{
    /// <summary>How a belt that is fed from several sides merges them.</summary>
    public enum Join
    {
        /// <summary>For a belt, as its world does. For a world, fair.</summary>
        Default = 0,
        /// <summary>The sides take turns.</summary>
        Fair = 1,
        /// <summary>The belt from behind goes first, and the sides fill its gaps.</summary>
        SideLoad = 2,
    }

    /// <summary>What decides where items go.</summary>
    public enum Model
    {
        /// <summary>Each part faces a way, and feeds what is there.</summary>
        Tiles = 0,
        /// <summary>Each edge between two parts flows as commands set it.</summary>
        Edges = 1,
    }

    /// <summary>The settings of a world, which are fixed once it is made.</summary>
    public sealed class Config
    {
        /// <summary>Ticks a second, up to 10,000.</summary>
        public uint TickRate { get; set; } = 60;

        /// <summary>How many items a packed tile holds on each lane, up to 256.</summary>
        public uint ItemsPerTile { get; set; } = 4;

        /// <summary>How many lanes a belt has: 1 or 2.</summary>
        public uint Lanes { get; set; } = 1;

        /// <summary>
        /// Tiles a second, for parts that name no speed; at most half a tile a tick.
        /// </summary>
        public double Speed { get; set; } = 2;

        /// <summary>
        /// How belts merge, unless they say otherwise. Two lanes always side-load.
        /// </summary>
        public Join Join { get; set; } = Join.Fair;

        /// <summary>How belts are laid.</summary>
        public Model Model { get; set; }

        /// <summary>Throws if a part could not be built in a world with these settings.</summary>
        public unsafe void CheckPart(Part part)
        {
            if (part == null)
            {
                throw new ArgumentNullException(nameof(part));
            }
            var (config, arena) = (Encode(), default(Arena));
            try
            {
                Native.bw_config_check_part(&config, part.Encode(ref arena)).Check();
            }
            finally
            {
                arena.Free();
            }
        }

        internal static Config Decode(RawConfig raw) => new Config
        {
            TickRate = raw.TickRate,
            ItemsPerTile = raw.ItemsPerTile,
            Lanes = raw.Lanes,
            Speed = raw.Speed,
            Join = raw.Join,
            Model = raw.Model,
        };

        internal unsafe RawConfig Encode() => new RawConfig
        {
            Size = (uint)sizeof(RawConfig),
            TickRate = Setting.Encode(TickRate, "tick_rate"),
            ItemsPerTile = Setting.Encode(ItemsPerTile, "items_per_tile"),
            Lanes = Setting.Encode(Lanes, "lanes"),
            Speed = Setting.Encode(Speed, "speed"),
            Join = Join,
            Model = Model,
        };
    }
}
