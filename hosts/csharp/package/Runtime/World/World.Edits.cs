using System.Collections.Generic;
using Beltwork.Interop;

namespace Beltwork
{
    public sealed unsafe partial class World
    {
        /// <summary>Builds one part, as <see cref="Command.Build"/> does.</summary>
        public void Build(Tile tile, Part part, Applied applied = null) =>
            Apply(Command.Build(tile, part), applied);

        /// <summary>Removes one part, as <see cref="Command.Remove"/> does.</summary>
        public void Remove(Tile tile, Applied applied = null) =>
            Apply(Command.Remove(tile), applied);

        /// <summary>Turns one part, as <see cref="Command.Rotate"/> does.</summary>
        public void Rotate(Tile tile, Applied applied = null) =>
            Apply(Command.Rotate(tile), applied);

        /// <summary>Carries out one command.</summary>
        public void Apply(Command command, Applied applied = null) =>
            Apply(Command.Alone(command), applied);

        /// <summary>
        /// Carries out some commands in order, or none if any is bad. Without an
        /// <see cref="Applied"/> to receive them, the items that they displace are dropped.
        /// </summary>
        public void Apply(IReadOnlyList<Command> commands, Applied applied = null)
        {
            var outcome = Applied.HandleOf(applied);
            if (commands is Batch batch)
            {
                Native.bw_world_apply_batch(Handle, batch.Handle, outcome).Check();
                return;
            }
            var arena = default(Arena);
            try
            {
                var raw = Command.Encode(commands, ref arena, out var count);
                Native.bw_world_apply(Handle, raw, count, outcome).Check();
            }
            finally
            {
                arena.Free();
            }
        }

        /// <summary>Copies the parts that lie wholly in the rectangle between two tiles.</summary>
        public Stamp Copy(Tile corner, Tile opposite)
        {
            Native.bw_world_copy(Handle, corner.X, corner.Y, opposite.X, opposite.Y, out var stamp)
                .Check();
            return new Stamp(stamp);
        }

        /// <summary>Whether a stamp could be pasted at a tile, and build over nothing.</summary>
        public bool Fits(Stamp stamp, Tile at)
        {
            var layout = stamp.Needed(nameof(stamp)).Handle;
            Native.bw_world_fits(Handle, layout, at.X, at.Y, out var fits).Check();
            return fits != 0;
        }

        /// <summary>Builds a stamp with its north-west corner on a tile, as one batch.</summary>
        public void Paste(Stamp stamp, Tile at, Applied applied = null)
        {
            var layout = stamp.Needed(nameof(stamp)).Handle;
            Native.bw_world_paste(Handle, layout, at.X, at.Y, Applied.HandleOf(applied)).Check();
        }

        /// <summary>
        /// A new world of the edge model, with this one's parts, links and power.
        /// </summary>
        public World ToEdgeModel()
        {
            Native.bw_world_to_edge_model(Handle, out var converted).Check();
            return new World(converted);
        }
    }
}
