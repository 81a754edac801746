using System;
using Beltwork.Interop;

namespace Beltwork
{
    /// <summary>As a <see cref="Log"/>, for a free-form world.</summary>
    public sealed unsafe class FreeformLog : IDisposable
    {
        private readonly FreeformLogHandle handle;

        /// <summary>An empty log.</summary>
        public FreeformLog() : this(Native.bw_freeform_log_new())
        {
        }

        private FreeformLog(FreeformLogHandle handle)
        {
            this.handle = handle;
        }

        private FreeformLogHandle Handle => handle.Live();

        /// <summary>As <see cref="Log.Load"/>.</summary>
        public static FreeformLog Load(byte[] bytes)
        {
            var count = (ulong)bytes.Needed(nameof(bytes)).Length;
            Native.bw_freeform_log_load(bytes, count, out var loaded).Check();
            return new FreeformLog(loaded);
        }

        /// <summary>As <see cref="Log.Save"/>.</summary>
        public void Save(Records<byte> bytes) =>
            bytes.Fill(Handle, (log, buffer) =>
                Native.bw_freeform_log_save(log, buffer));

        /// <summary>As <see cref="Log.Record"/>.</summary>
        public void Record(ulong tick, uint player, FreeformBatch batch) =>
            Native.bw_freeform_log_record(Handle, tick, player, batch.Needed(nameof(batch)).Handle)
                .Check();

        /// <summary>As <see cref="Log.Merge"/>.</summary>
        public ulong? Merge(FreeformLog other) =>
            Native.bw_freeform_log_merge(Handle, other.Needed(nameof(other)).Handle, out var tick)
                .Found() ? tick : (ulong?)null;

        /// <summary>As <see cref="Log.ForgetBefore"/>.</summary>
        public void ForgetBefore(ulong tick) =>
            Native.bw_freeform_log_forget_before(Handle, tick).Check();

        /// <summary>As <see cref="Log.Batches"/>.</summary>
        public void Batches(Records<LogEntry> entries) =>
            entries.Fill(Handle, (log, buffer) =>
                Native.bw_freeform_log_batches(log, buffer));

        /// <summary>As <see cref="Log.At"/>.</summary>
        public bool At(ulong tick, uint nth, FreeformBatch batch, out uint player)
        {
            var filled = batch.Needed(nameof(batch)).Handle;
            return Native.bw_freeform_log_at(Handle, tick, nth, filled, out player).Found();
        }

        /// <summary>As <see cref="Log.Replay"/>.</summary>
        public int Replay(Freeform world, ulong until, Records<Refusal> refusals = null)
        {
            var replayed = world.Needed(nameof(world)).Handle;
            Native.bw_freeform_log_replay(Handle, replayed, until, out var refused).Check();
            refusals?.Fill(replayed, (from, buffer) => Native.bw_freeform_refusals(from, buffer));
            return checked((int)refused);
        }

        /// <inheritdoc/>
        public void Dispose() => handle.Dispose();
    }

    /// <summary>As a <see cref="Snapshot"/>, of a free-form world.</summary>
    public sealed class FreeformSnapshot : IDisposable
    {
        private readonly FreeformSnapshotHandle handle = Native.bw_freeform_snapshot_new();

        /// <summary>The tick that it was taken at, unless it is empty.</summary>
        public ulong? Tick =>
            Native.bw_freeform_snapshot_tick(Handle, out var tick).Found() ? tick : (ulong?)null;

        internal FreeformSnapshotHandle Handle => handle.Live();

        /// <inheritdoc/>
        public void Dispose() => handle.Dispose();
    }
}
