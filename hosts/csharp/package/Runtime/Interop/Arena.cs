using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Beltwork.Interop
{
    /// <summary>
    /// Native memory for the arguments of one call, which point at each other and so must not move.
    /// It makes no garbage. Pass it by reference, and free it in a <c>finally</c>.
    /// </summary>
    internal unsafe struct Arena
    {
        private const long BlockBytes = 4096;
        private const long Alignment = 8;

        // Each block starts with a pointer to the one before it.
        private byte* block;
        private long used, capacity;

        public void* Allocate(long bytes)
        {
            bytes = (bytes + Alignment - 1) & -Alignment;
            if (block == null || used + bytes > capacity)
            {
                var size = Math.Max(Alignment + bytes, BlockBytes);
                var next = (byte*)Marshal.AllocHGlobal(new IntPtr(size));
                *(byte**)next = block;
                block = next;
                used = Alignment;
                capacity = size;
            }
            used += bytes;
            return block + used - bytes;
        }

        /// <summary>A buffer of bytes, for the library to write a part's lists to.</summary>
        public RawBuffer Storage(ulong bytes) =>
            new RawBuffer { Data = Allocate((long)bytes), Stride = 1, Capacity = bytes };

        /// <summary>Copies a list of records in. An empty one is null.</summary>
        public void* Copy<T>(IReadOnlyList<T> list, out uint count) where T : struct
        {
            count = (uint)list.Count;
            if (count == 0)
            {
                return null;
            }
            var bytes = (long)count * Layout<T>.Size;
            var copy = Allocate(bytes);
            var pin = GCHandle.Alloc(Layout<T>.Stage(list), GCHandleType.Pinned);
            Buffer.MemoryCopy((void*)pin.AddrOfPinnedObject(), copy, bytes, bytes);
            pin.Free();
            return copy;
        }

        public void Free()
        {
            while (block != null)
            {
                var earlier = *(byte**)block;
                Marshal.FreeHGlobal((IntPtr)block);
                block = earlier;
            }
        }
    }
}
