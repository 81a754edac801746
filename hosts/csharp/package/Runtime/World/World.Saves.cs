using Beltwork.Interop;

namespace Beltwork
{
    public sealed unsafe partial class World
    {
        /// <summary>
        /// Whether a file that starts with these bytes is meant to be the save of a grid.
        /// </summary>
        public static bool IsSave(byte[] bytes)
        {
            var count = (ulong)bytes.Needed(nameof(bytes)).Length;
            Native.CheckVersion();
            return Native.bw_world_is_save(bytes, count).Found();
        }

        /// <summary>
        /// The world in a save, which goes on exactly as the one that was saved does. It can also
        /// give the game's own bytes. The array must have the save, and nothing after it.
        /// </summary>
        public static World Load(byte[] bytes, Records<byte> extra = null)
        {
            var count = (ulong)bytes.Needed(nameof(bytes)).Length;
            Native.CheckVersion();
            WorldHandle loaded = null;
            if (extra == null)
            {
                Native.bw_world_load(bytes, count, null, out loaded).Check();
            }
            else
            {
                // The library may not be given one array both to read and to write.
                extra.Fill(bytes == extra.Array ? (byte[])bytes.Clone() : bytes, (save, buffer) =>
                    Native.bw_world_load(save, count, buffer, out loaded));
            }
            return new World(loaded);
        }

        /// <summary>
        /// Gives the bytes of a save, with any of the game's own. Every later release can load it,
        /// on every platform.
        /// </summary>
        public void Save(Records<byte> bytes, byte[] extra = null)
        {
            // The library may not be given one array both to read and to write.
            extra = extra == bytes.Needed(nameof(bytes)).Array ? (byte[])extra.Clone() : extra;
            bytes.Fill((world: Handle, own: extra), (it, buffer) =>
                Native.bw_world_save(it.world, it.own, (ulong)(it.own?.Length ?? 0), buffer));
        }

        /// <summary>Copies it into a snapshot, with its unread events and arrivals.</summary>
        public void Snapshot(Snapshot into) =>
            Native.bw_world_snapshot(Handle, into.Needed(nameof(into)).Handle).Check();

        /// <summary>
        /// Becomes the world in a snapshot, keeping its threads, kernel, topics and jam seconds.
        /// </summary>
        public void Restore(Snapshot from) =>
            Native.bw_world_restore(Handle, from.Needed(nameof(from)).Handle).Check();
    }
}
