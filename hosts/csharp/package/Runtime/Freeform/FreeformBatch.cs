using System;
using System.Collections;
using System.Collections.Generic;
using Beltwork.Interop;

namespace Beltwork
{
    /// <summary>As a <see cref="Batch"/>, for a free-form world.</summary>
    public sealed unsafe class FreeformBatch : IReadOnlyList<FreeformCommand>, IDisposable
    {
        private readonly FreeformBatchHandle handle = Native.bw_freeform_batch_new();

        internal FreeformBatchHandle Handle => handle.Live();

        /// <summary>How many commands it has.</summary>
        public int Count
        {
            get
            {
                Native.bw_freeform_batch_count(Handle, out var count).Check();
                return checked((int)count);
            }
        }

        /// <summary>A copy of one of the commands.</summary>
        public FreeformCommand this[int index] =>
            FreeformCommand.Read((command, storage) =>
                Native.bw_freeform_batch_command(Handle, (ulong)index, command, storage))
            ?? throw new ArgumentOutOfRangeException(nameof(index));

        /// <summary>Appends a command.</summary>
        public void Add(FreeformCommand command) => AddRange(new[] { command });

        /// <summary>Appends some commands, or none if any is malformed.</summary>
        public void AddRange(IReadOnlyList<FreeformCommand> commands)
        {
            var arena = default(Arena);
            try
            {
                var raw = FreeformCommand.Encode(commands, ref arena, out var count);
                Native.bw_freeform_batch_push(Handle, raw, count).Check();
            }
            finally
            {
                arena.Free();
            }
        }

        /// <summary>Empties it.</summary>
        public void Clear() => Native.bw_freeform_batch_clear(Handle).Check();

        /// <inheritdoc/>
        public IEnumerator<FreeformCommand> GetEnumerator()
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

    /// <summary>As an <see cref="Applied"/>, for a free-form world.</summary>
    public sealed unsafe class FreeformApplied : IDisposable
    {
        private readonly FreeformAppliedHandle handle = Native.bw_freeform_applied_new();

        // The marshaller refuses a null handle, and passes an empty one as a null pointer.
        private static readonly FreeformAppliedHandle Nobody = new FreeformAppliedHandle();

        private FreeformAppliedHandle Handle => handle.Live();

        /// <summary>Gives the items that were taken, or no longer had a place.</summary>
        public void Displaced(Records<FreeformDisplaced> items) =>
            items.Fill(Handle, (applied, buffer) =>
                Native.bw_freeform_applied_displaced(applied, buffer));

        /// <summary>As <see cref="Applied.DisplacedInBulk"/>.</summary>
        public void DisplacedInBulk(Records<FreeformDisplacedRun> runs) =>
            runs.Fill(Handle, (applied, buffer) =>
                Native.bw_freeform_applied_displaced_in_bulk(applied, buffer));

        /// <summary>Gives the items that were replaced, as they were before.</summary>
        public void Replaced(Records<FreeformDisplaced> items) =>
            items.Fill(Handle, (applied, buffer) =>
                Native.bw_freeform_applied_replaced(applied, buffer));

        /// <summary>
        /// Gives the index of each command that found no room or nothing to act on.
        /// </summary>
        public void NoEffect(Records<ulong> indices) =>
            indices.Fill(Handle, (applied, buffer) =>
                Native.bw_freeform_applied_no_effect(applied, buffer));

        /// <summary>Gives the parts and belts that were added, removed or changed.</summary>
        public void Changed(Records<uint> handles) =>
            handles.Fill(Handle, (applied, buffer) =>
                Native.bw_freeform_applied_changed(applied, buffer));

        /// <summary>Gives the commands that undo the changes. They bring no item back.</summary>
        public void Inverse(FreeformBatch batch) =>
            Native.bw_freeform_applied_inverse(Handle, batch.Needed(nameof(batch)).Handle).Check();

        /// <inheritdoc/>
        public void Dispose() => handle.Dispose();

        internal static FreeformAppliedHandle HandleOf(FreeformApplied applied) =>
            applied?.Handle ?? Nobody;
    }
}
