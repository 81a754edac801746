using System;
using System.Runtime.InteropServices;
using Beltwork.Interop;

namespace Beltwork
{
    /// <summary>An item that an edit took off the belts, and that is now the game's.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Displaced
    {
        /// <summary>Where it was.</summary>
        public readonly Tile Tile;
        /// <summary>What it is.</summary>
        public readonly Item Item;
    }

    /// <summary>A run of equal items that an edit took out of a vast store.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct DisplacedRun
    {
        /// <summary>Where they were.</summary>
        public readonly Tile Tile;
        /// <summary>What each is.</summary>
        public readonly Item Item;
        /// <summary>How many there are.</summary>
        public readonly ulong Count;
    }

    /// <summary>
    /// What came of the last batch that it was given to. Keep one, and use it again.
    /// </summary>
    public sealed unsafe class Applied : IDisposable
    {
        private readonly AppliedHandle handle = Native.bw_applied_new();

        // The marshaller refuses a null handle, and passes an empty one as a null pointer.
        private static readonly AppliedHandle Nobody = new AppliedHandle();

        private AppliedHandle Handle => handle.Live();

        /// <summary>Gives the items that were taken, or no longer had a place.</summary>
        public void Displaced(Records<Displaced> items) =>
            items.Fill(Handle, (applied, buffer) => Native.bw_applied_displaced(applied, buffer));

        /// <summary>
        /// Gives the runs of such items that would have taken that list past 16,777,216.
        /// </summary>
        public void DisplacedInBulk(Records<DisplacedRun> runs) =>
            runs.Fill(Handle, (applied, buffer) =>
                Native.bw_applied_displaced_in_bulk(applied, buffer));

        /// <summary>Gives the tiles that may need another sprite, in reading order.</summary>
        public void Reshaped(Records<Tile> tiles) =>
            tiles.Fill(Handle, (applied, buffer) => Native.bw_applied_reshaped(applied, buffer));

        /// <summary>Gives the index of each put that found no room, and created nothing.</summary>
        public void NoRoom(Records<ulong> indices) =>
            indices.Fill(Handle, (applied, buffer) => Native.bw_applied_no_room(applied, buffer));

        /// <summary>
        /// Gives the index of each grant and send that found no port, and did nothing.
        /// </summary>
        public void NoPort(Records<ulong> indices) =>
            indices.Fill(Handle, (applied, buffer) => Native.bw_applied_no_port(applied, buffer));

        /// <summary>Gives the items that were replaced, as they were before.</summary>
        public void Replaced(Records<Displaced> items) =>
            items.Fill(Handle, (applied, buffer) => Native.bw_applied_replaced(applied, buffer));

        /// <summary>
        /// Gives the index of each replacement that found no item, and of each message that found
        /// no machine.
        /// </summary>
        public void NoTarget(Records<ulong> indices) =>
            indices.Fill(Handle, (applied, buffer) => Native.bw_applied_no_target(applied, buffer));

        /// <summary>
        /// Gives each part that was removed or built over, as the command that would build it.
        /// </summary>
        public void Removed(Batch batch) =>
            Native.bw_applied_removed(Handle, batch.Needed(nameof(batch)).Handle).Check();

        /// <summary>
        /// Gives the commands that undo the changes to parts, edges, meters and power. They bring
        /// no item back.
        /// </summary>
        public void Inverse(Batch batch) =>
            Native.bw_applied_inverse(Handle, batch.Needed(nameof(batch)).Handle).Check();

        /// <inheritdoc/>
        public void Dispose() => handle.Dispose();

        internal static AppliedHandle HandleOf(Applied applied) => applied?.Handle ?? Nobody;
    }
}
