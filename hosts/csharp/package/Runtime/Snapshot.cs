using System;
using Beltwork.Interop;

namespace Beltwork
{
    /// <summary>
    /// A world as it was, kept in memory. One that is written over keeps its memory, so keep a ring
    /// of them.
    /// </summary>
    public sealed class Snapshot : IDisposable
    {
        private readonly SnapshotHandle handle = Native.bw_snapshot_new();

        /// <summary>The tick that it was taken at, unless it is empty.</summary>
        public ulong? Tick =>
            Native.bw_snapshot_tick(Handle, out var tick).Found() ? tick : (ulong?)null;

        internal SnapshotHandle Handle => handle.Live();

        /// <inheritdoc/>
        public void Dispose() => handle.Dispose();
    }
}
