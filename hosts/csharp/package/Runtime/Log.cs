using System;
using System.Runtime.InteropServices;
using Beltwork.Interop;

namespace Beltwork
{
    /// <summary>One of a log's batches.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct LogEntry
    {
        /// <summary>The tick that it comes after.</summary>
        public readonly ulong Tick;
        /// <summary>Who gave it.</summary>
        public readonly uint Player;
        private readonly uint reserved;
    }

    /// <summary>
    /// A batch that a world refused in a replay. It changed nothing, on any peer.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Refusal
    {
        /// <summary>The tick that it was to come after.</summary>
        public readonly ulong Tick;
        /// <summary>Who gave it.</summary>
        public readonly uint Player;
        /// <summary>What sort of failure it was.</summary>
        public readonly Status Status;
        /// <summary>The index of its first bad command.</summary>
        public readonly ulong Command;
    }

    /// <summary>
    /// Batches of commands, each with the tick that it comes after and the player who gave it.
    /// Peers that learn of them in different orders have the same log.
    /// </summary>
    public sealed unsafe class Log : IDisposable
    {
        private readonly LogHandle handle;

        /// <summary>An empty log.</summary>
        public Log() : this(Native.bw_log_new())
        {
        }

        private Log(LogHandle handle)
        {
            this.handle = handle;
        }

        /// <summary>The log that <see cref="Save"/> wrote.</summary>
        public static Log Load(byte[] bytes)
        {
            var count = bytes.Needed(nameof(bytes)).Length;
            Native.bw_log_load(bytes, (ulong)count, out var loaded).Check();
            return new Log(loaded);
        }

        /// <summary>Gives its bytes, checksummed and versioned as a save's are.</summary>
        public void Save(Records<byte> bytes) =>
            bytes.Fill(handle, (log, buffer) => Native.bw_log_save(log, buffer));

        /// <summary>
        /// Adds a copy of a batch that is to be applied once so many ticks have run.
        /// </summary>
        public void Record(ulong tick, uint player, Batch batch) =>
            Native.bw_log_record(handle, tick, player, batch.Needed(nameof(batch)).Handle).Check();

        /// <summary>
        /// Takes in copies of another log's batches, and returns the earliest tick for which any
        /// was news. A packet may safely come twice.
        /// </summary>
        public ulong? Merge(Log other)
        {
            var theirs = other.Needed(nameof(other)).handle.Live();
            var isNews = Native.bw_log_merge(handle, theirs, out var tick).Found();
            return isNews ? tick : (ulong?)null;
        }

        /// <summary>
        /// Drops the batches before a tick. It can then be replayed only from there.
        /// </summary>
        public void ForgetBefore(ulong tick) => Native.bw_log_forget_before(handle, tick).Check();

        /// <summary>
        /// Gives every batch's tick and player, in the order that they are applied.
        /// </summary>
        public void Batches(Records<LogEntry> entries) =>
            entries.Fill(handle, (log, buffer) => Native.bw_log_batches(log, buffer));

        /// <summary>
        /// Gives one of a tick's batches and its player, for a game that checks or applies them
        /// itself. Past the last, it returns false.
        /// </summary>
        public bool At(ulong tick, uint nth, Batch batch, out uint player)
        {
            var filled = batch.Needed(nameof(batch)).Handle;
            return Native.bw_log_at(handle, tick, nth, filled, out player).Found();
        }

        /// <summary>
        /// Runs a world on until it has come to a tick, applying each tick's batches before the
        /// step that follows it. Returns how many the world refused, and can give those.
        /// </summary>
        public int Replay(World world, ulong until, Records<Refusal> refusals = null)
        {
            var replayed = world.Needed(nameof(world)).Handle;
            Native.bw_log_replay(handle, replayed, until, out var refused).Check();
            refusals?.Fill(replayed, (from, buffer) => Native.bw_world_refusals(from, buffer));
            return checked((int)refused);
        }

        /// <inheritdoc/>
        public void Dispose() => handle.Dispose();
    }
}
