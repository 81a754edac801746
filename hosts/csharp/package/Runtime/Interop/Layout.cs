using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Beltwork.Interop
{
    /// <summary>Records as memory. C# 7.2 has no pointer to a type parameter.</summary>
    internal static class Layout<T> where T : struct
    {
        public static readonly int Size = Marshal.SizeOf<T>();

        [ThreadStatic]
        private static T[] staging;

        /// <summary>
        /// An array that starts with a list's records, until this thread's next call.
        /// </summary>
        public static T[] Stage(IReadOnlyList<T> list)
        {
            if (staging == null || staging.Length < list.Count)
            {
                staging = new T[list.Count + (list.Count / 2)];
            }
            for (var index = 0; index < list.Count; index++)
            {
                staging[index] = list[index];
            }
            return staging;
        }

        /// <summary>Adds the records of a native array to a list.</summary>
        public static unsafe void Read(void* first, uint count, List<T> list)
        {
            for (var index = 0L; index < count; index++)
            {
                list.Add(Marshal.PtrToStructure<T>((IntPtr)((byte*)first + (index * Size))));
            }
        }
    }
}
