using System;
using System.Collections;
using System.Collections.Generic;
using Beltwork.Interop;

namespace Beltwork
{
    /// <summary>
    /// Commands that the library holds: to undo an edit, to paste a stamp, or for a log. They are
    /// copies, which can be applied again and again without being converted.
    /// </summary>
    public sealed unsafe class Batch : IReadOnlyList<Command>, IDisposable
    {
        private readonly BatchHandle handle = Native.bw_batch_new();

        internal BatchHandle Handle => handle.Live();

        /// <summary>How many commands it has.</summary>
        public int Count
        {
            get
            {
                Native.bw_batch_count(Handle, out var count).Check();
                return checked((int)count);
            }
        }

        /// <summary>One of the commands, with a new copy of its part.</summary>
        public Command this[int index]
        {
            get
            {
                var arena = default(Arena);
                try
                {
                    var raw = new RawCommand { Size = (uint)sizeof(RawCommand) };
                    var storage = default(RawBuffer);
                    Status status;
                    do
                    {
                        storage = arena.Storage(storage.Count);
                        status = Native.bw_batch_command(Handle, (ulong)index, &raw, &storage);
                    }
                    while (status == Status.BufferTooSmall);
                    return status.Found()
                        ? Command.Decode(raw)
                        : throw new ArgumentOutOfRangeException(nameof(index));
                }
                finally
                {
                    arena.Free();
                }
            }
        }

        /// <summary>
        /// Appends a command. Whether it suits a world is checked when it is applied.
        /// </summary>
        public void Add(Command command) => AddRange(Command.Alone(command));

        /// <summary>Appends some commands, or none if any is malformed.</summary>
        public void AddRange(IReadOnlyList<Command> commands)
        {
            var arena = default(Arena);
            try
            {
                var raw = Command.Encode(commands, ref arena, out var count);
                Native.bw_batch_push(Handle, raw, count).Check();
            }
            finally
            {
                arena.Free();
            }
        }

        /// <summary>Empties it.</summary>
        public void Clear() => Native.bw_batch_clear(Handle).Check();

        /// <inheritdoc/>
        public IEnumerator<Command> GetEnumerator()
        {
            for (var index = 0; index < Count; index++)
            {
                yield return this[index];
            }
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <inheritdoc/>
        public void Dispose() => handle.Dispose();
    }
}
