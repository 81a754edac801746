using System;

namespace Beltwork.Interop
{
    internal unsafe partial struct RawBuffer
    {
        public static RawBuffer Over<T>(IntPtr records, int capacity) where T : struct =>
            new RawBuffer
            {
                Data = (void*)records,
                Stride = (ulong)Layout<T>.Size,
                Capacity = capacity >= 0
                    ? (ulong)capacity
                    : throw new ArgumentOutOfRangeException(nameof(capacity)),
            };
    }
}
