using System;
using System.Collections;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Beltwork.Interop;

namespace Beltwork
{
    /// <summary>
    /// A call that fills a buffer. A lambda that captures nothing is made only once, so what it
    /// needs comes as its state.
    /// </summary>
    internal unsafe delegate Status Query<TState>(TState state, RawBuffer* buffer);

    /// <summary>
    /// A list whose contents a call replaces. Its array grows when it must and never shrinks, so
    /// one that is kept from frame to frame makes no garbage.
    /// </summary>
    public sealed class Records<T> : IReadOnlyList<T> where T : struct
    {
        private T[] array;

        /// <summary>An empty list, with room for so many records.</summary>
        public Records(int capacity = 16)
        {
            array = new T[capacity];
        }

        /// <summary>
        /// The array whose first <see cref="Count"/> records these are, to upload without a copy. A
        /// call that needs more room replaces it.
        /// </summary>
        public T[] Array => array;

        /// <summary>How many records the last call gave.</summary>
        public int Count { get; private set; }

        /// <summary>One of the records.</summary>
        public T this[int index] => (uint)index < Count
            ? array[index]
            : throw new ArgumentOutOfRangeException(nameof(index));

        /// <summary>Lets <c>foreach</c> go through the records without garbage.</summary>
        public Enumerator GetEnumerator() => new Enumerator(this);

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <summary>A copy of the records.</summary>
        public T[] ToArray()
        {
            var copy = new T[Count];
            System.Array.Copy(array, copy, Count);
            return copy;
        }

        /// <summary>
        /// Returns false, and is left empty, if what was asked about is not there.
        /// </summary>
        internal unsafe bool Replace<TState>(TState state, Query<TState> query)
        {
            while (true)
            {
                var pin = GCHandle.Alloc(array, GCHandleType.Pinned);
                var buffer = RawBuffer.Over<T>(pin.AddrOfPinnedObject(), array.Length);
                Status status;
                try
                {
                    status = query(state, &buffer);
                }
                finally
                {
                    pin.Free();
                }
                if (status != Status.BufferTooSmall)
                {
                    Count = status.Found() ? (int)buffer.Count : 0;
                    return status == Status.Ok;
                }
                // With room to spare, so that a view which gains an item a frame seldom grows.
                var needed = checked((int)buffer.Count);
                array = new T[needed + Math.Min(needed / 2, (int.MaxValue - needed) / 2)];
                Count = 0;
            }
        }

        /// <summary>Goes through the records.</summary>
        public struct Enumerator : IEnumerator<T>
        {
            private readonly Records<T> records;
            private int index;

            internal Enumerator(Records<T> records)
            {
                this.records = records;
                index = -1;
            }

            /// <inheritdoc/>
            public T Current => records.array[index];

            object IEnumerator.Current => Current;

            /// <inheritdoc/>
            public bool MoveNext() => ++index < records.Count;

            /// <inheritdoc/>
            public void Reset() => index = -1;

            /// <inheritdoc/>
            public void Dispose()
            {
            }
        }
    }
}
