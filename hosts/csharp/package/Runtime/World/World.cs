using System;
using Beltwork.Interop;

namespace Beltwork
{
    /// <summary>The instructions of a world's inner loops. All give the same results.</summary>
    public enum Kernel
    {
        /// <summary>
        /// Stands for the fastest that this processor has, which a new world uses.
        /// </summary>
        Fastest = 0,
        /// <summary>One item or run at a time.</summary>
        Scalar = 1,
        /// <summary>SSE2 or NEON.</summary>
        Wide = 2,
        /// <summary>256-bit vectors on x86-64.</summary>
        Avx2 = 3,
        /// <summary>512-bit vectors on x86-64.</summary>
        Avx512 = 4,
    }

    /// <summary>
    /// A factory: its parts, the items on them, and the tick that it has come to.
    /// </summary>
    /// <remarks>
    /// A call that is refused throws a <see cref="BeltworkException"/>, and changes nothing. Any
    /// thread may use a world. Several may view, query or save it at once, but a call that changes
    /// it, or takes its events or arrivals, must have it alone.
    /// </remarks>
    public sealed unsafe partial class World : IDisposable
    {
        private readonly WorldHandle handle;

        /// <summary>An empty world, with some settings or else the defaults.</summary>
        public World(Config config = null)
        {
            Native.CheckVersion();
            var raw = (config ?? new Config()).Encode();
            Native.bw_world_new(&raw, out var made).Check();
            handle = made;
        }

        private World(WorldHandle handle)
        {
            this.handle = handle;
        }

        /// <summary>How many ticks have run.</summary>
        public ulong Tick
        {
            get
            {
                Native.bw_world_tick(Handle, out var tick).Check();
                return tick;
            }
        }

        /// <summary>The kernel in use. Setting one that the processor lacks throws.</summary>
        public Kernel Kernel
        {
            get
            {
                Native.bw_world_kernel(Handle, out var kernel).Check();
                return kernel;
            }
            set => Native.bw_world_set_kernel(Handle, value).Check();
        }

        /// <summary>
        /// How busy a tick must be for the next to use several threads, roughly in parts that act.
        /// </summary>
        public ulong ParallelThreshold
        {
            get
            {
                Native.bw_world_parallel_threshold(Handle, out var work).Check();
                return work;
            }
            set => Native.bw_world_set_parallel_threshold(Handle, value).Check();
        }

        internal WorldHandle Handle => handle.Live();

        /// <summary>A copy of the settings that it was made with.</summary>
        public Config Config()
        {
            var raw = new RawConfig { Size = (uint)sizeof(RawConfig) };
            Native.bw_world_config(Handle, &raw).Check();
            return Beltwork.Config.Decode(raw);
        }

        /// <summary>Runs one tick.</summary>
        public void Step() => StepBy(1);

        /// <summary>Runs some ticks, just as that many steps would.</summary>
        public void StepBy(ulong ticks) => Native.bw_world_step(Handle, ticks).Check();

        /// <summary>A hash of all that decides the future, for peers to compare.</summary>
        public ulong StateHash()
        {
            Native.bw_world_state_hash(Handle, out var hash).Check();
            return hash;
        }

        /// <summary>
        /// Gives it up to 256 threads of its own, which run its ticks while the caller waits. With
        /// 1, as at first, all runs on the caller's. Results stay the same.
        /// </summary>
        public void SetThreads(uint threads) =>
            Native.bw_world_set_threads(Handle, threads).Check();

        /// <summary>Frees it, and waits for its threads to end.</summary>
        public void Dispose() => handle.Dispose();
    }
}
