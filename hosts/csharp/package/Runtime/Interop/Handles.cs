using System;
using System.Runtime.InteropServices;

namespace Beltwork.Interop
{
    /// <summary>
    /// Owns an object of the library's. It is freed once, and never during a call that uses it; a
    /// call after that throws <see cref="ObjectDisposedException"/>.
    /// </summary>
    internal abstract class Handle : SafeHandle
    {
        protected Handle() : base(IntPtr.Zero, ownsHandle: true)
        {
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected abstract void Free(IntPtr pointer);

        protected override bool ReleaseHandle()
        {
            Free(handle);
            return true;
        }
    }

    internal static class Handles
    {
        /// <summary>
        /// Throws for a closed handle before a call begins. Mono's marshaller would throw too, but
        /// would never let go of the call's other handles.
        /// </summary>
        public static T Live<T>(this T handle) where T : Handle =>
            handle.IsClosed ? throw new ObjectDisposedException(typeof(T).Name) : handle;
    }

    internal sealed class WorldHandle : Handle
    {
        protected override void Free(IntPtr pointer) => Native.bw_world_free(pointer);
    }

    internal sealed class AppliedHandle : Handle
    {
        protected override void Free(IntPtr pointer) => Native.bw_applied_free(pointer);
    }

    internal sealed class BatchHandle : Handle
    {
        protected override void Free(IntPtr pointer) => Native.bw_batch_free(pointer);
    }

    internal sealed class StampHandle : Handle
    {
        protected override void Free(IntPtr pointer) => Native.bw_stamp_free(pointer);
    }

    internal sealed class SnapshotHandle : Handle
    {
        protected override void Free(IntPtr pointer) => Native.bw_snapshot_free(pointer);
    }

    internal sealed class LogHandle : Handle
    {
        protected override void Free(IntPtr pointer) => Native.bw_log_free(pointer);
    }

    internal sealed class FreeformHandle : Handle
    {
        protected override void Free(IntPtr pointer) => Native.bw_freeform_free(pointer);
    }

    internal sealed class FreeformAppliedHandle : Handle
    {
        protected override void Free(IntPtr pointer) => Native.bw_freeform_applied_free(pointer);
    }

    internal sealed class FreeformBatchHandle : Handle
    {
        protected override void Free(IntPtr pointer) => Native.bw_freeform_batch_free(pointer);
    }

    internal sealed class FreeformSnapshotHandle : Handle
    {
        protected override void Free(IntPtr pointer) => Native.bw_freeform_snapshot_free(pointer);
    }

    internal sealed class FreeformLogHandle : Handle
    {
        protected override void Free(IntPtr pointer) => Native.bw_freeform_log_free(pointer);
    }
}
