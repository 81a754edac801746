using System;
using System.Collections.Generic;
using Beltwork.Interop;

namespace Beltwork
{
    /// <summary>
    /// A factory with no grid: parts at points in 3D, the belts between them, and the items on
    /// those. Errors and threads are as for a <see cref="World"/>.
    /// </summary>
    public sealed unsafe partial class Freeform : IDisposable
    {
        private readonly FreeformHandle handle;

        /// <summary>An empty world, with some settings or else the defaults.</summary>
        public Freeform(Config config = null)
        {
            Native.CheckVersion();
            var raw = (config ?? new Config()).Encode();
            Native.bw_freeform_new(&raw, out var made).Check();
            handle = made;
        }

        private Freeform(FreeformHandle handle)
        {
            this.handle = handle;
        }

        /// <summary>As <see cref="World.Tick"/>.</summary>
        public ulong Tick
        {
            get
            {
                Native.bw_freeform_tick(Handle, out var tick).Check();
                return tick;
            }
        }

        /// <summary>As <see cref="World.Kernel"/>.</summary>
        public Kernel Kernel
        {
            get
            {
                Native.bw_freeform_kernel(Handle, out var kernel).Check();
                return kernel;
            }
            set => Native.bw_freeform_set_kernel(Handle, value).Check();
        }

        /// <summary>As <see cref="World.ParallelThreshold"/>.</summary>
        public ulong ParallelThreshold
        {
            get
            {
                Native.bw_freeform_parallel_threshold(Handle, out var work).Check();
                return work;
            }
            set => Native.bw_freeform_set_parallel_threshold(Handle, value).Check();
        }

        internal FreeformHandle Handle => handle.Live();

        /// <summary>As <see cref="World.IsSave"/>, for a free-form world.</summary>
        public static bool IsSave(byte[] bytes)
        {
            var count = (ulong)bytes.Needed(nameof(bytes)).Length;
            Native.CheckVersion();
            return Native.bw_freeform_is_save(bytes, count).Found();
        }

        /// <summary>As <see cref="World.Load"/>.</summary>
        public static Freeform Load(byte[] bytes, Records<byte> extra = null)
        {
            var count = (ulong)bytes.Needed(nameof(bytes)).Length;
            Native.CheckVersion();
            FreeformHandle loaded = null;
            extra = extra ?? new Records<byte>();
            // The library may not be given one array both to read and to write.
            extra.Fill(bytes == extra.Array ? (byte[])bytes.Clone() : bytes, (save, buffer) =>
                Native.bw_freeform_load(save, count, buffer, out loaded));
            return new Freeform(loaded);
        }

        /// <summary>As <see cref="World.Config"/>.</summary>
        public Config Config()
        {
            var raw = new RawConfig { Size = (uint)sizeof(RawConfig) };
            Native.bw_freeform_config(Handle, &raw).Check();
            return Beltwork.Config.Decode(raw);
        }

        /// <summary>As <see cref="World.Step"/>.</summary>
        public void Step() => StepBy(1);

        /// <summary>As <see cref="World.StepBy"/>.</summary>
        public void StepBy(ulong ticks) => Native.bw_freeform_step(Handle, ticks).Check();

        /// <summary>As <see cref="World.StateHash"/>.</summary>
        public ulong StateHash()
        {
            Native.bw_freeform_state_hash(Handle, out var hash).Check();
            return hash;
        }

        /// <summary>As <see cref="World.SetThreads"/>.</summary>
        public void SetThreads(uint threads) =>
            Native.bw_freeform_set_threads(Handle, threads).Check();

        /// <summary>A handle that has never been in use.</summary>
        public uint UnusedHandle()
        {
            Native.bw_freeform_unused_handle(Handle, out var unused).Check();
            return unused;
        }

        /// <summary>Carries out one command.</summary>
        public void Apply(FreeformCommand command, FreeformApplied applied = null) =>
            Apply(new[] { command }, applied);

        /// <summary>
        /// Carries out some commands in order, or none if any is bad. Without a
        /// <see cref="FreeformApplied"/> to receive them, the items that they displace are dropped.
        /// </summary>
        public void Apply(IReadOnlyList<FreeformCommand> commands, FreeformApplied applied = null)
        {
            var outcome = FreeformApplied.HandleOf(applied);
            if (commands is FreeformBatch batch)
            {
                Native.bw_freeform_apply_batch(Handle, batch.Handle, outcome).Check();
                return;
            }
            var arena = default(Arena);
            try
            {
                var raw = FreeformCommand.Encode(commands, ref arena, out var count);
                Native.bw_freeform_apply(Handle, raw, count, outcome).Check();
            }
            finally
            {
                arena.Free();
            }
        }

        /// <summary>As <see cref="World.Save"/>.</summary>
        public void Save(Records<byte> bytes, byte[] extra = null)
        {
            // The library may not be given one array both to read and to write.
            extra = extra == bytes.Needed(nameof(bytes)).Array ? (byte[])extra.Clone() : extra;
            bytes.Fill((world: Handle, own: extra), (it, buffer) =>
                Native.bw_freeform_save(it.world, it.own, (ulong)(it.own?.Length ?? 0), buffer));
        }

        /// <summary>As <see cref="World.Snapshot"/>.</summary>
        public void Snapshot(FreeformSnapshot into) =>
            Native.bw_freeform_snapshot(Handle, into.Needed(nameof(into)).Handle).Check();

        /// <summary>As <see cref="World.Restore"/>.</summary>
        public void Restore(FreeformSnapshot from) =>
            Native.bw_freeform_restore(Handle, from.Needed(nameof(from)).Handle).Check();

        /// <summary>Frees it, and waits for its threads to end.</summary>
        public void Dispose() => handle.Dispose();
    }
}
