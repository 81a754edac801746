using System;
using Beltwork.Interop;

namespace Beltwork
{
    /// <summary>
    /// The parts of a rectangle and their links, as <see cref="World.Copy"/> took them.
    /// </summary>
    public sealed class Stamp : IDisposable
    {
        private readonly StampHandle handle;

        internal Stamp(StampHandle handle)
        {
            this.handle = handle;
        }

        /// <summary>How many tiles it covers.</summary>
        public (uint Width, uint Height) Size
        {
            get
            {
                Native.bw_stamp_size(Handle, out var width, out var height).Check();
                return (width, height);
            }
        }

        internal StampHandle Handle => handle.Live();

        /// <summary>Turns it a quarter turn clockwise.</summary>
        public void Rotate() => Native.bw_stamp_rotate(Handle).Check();

        /// <summary>Swaps its east and west.</summary>
        public void Mirror() => Native.bw_stamp_mirror(Handle).Check();

        /// <summary>
        /// Gives the commands that build it in a world of some model, with its north-west corner on
        /// a tile.
        /// </summary>
        public void Commands(Tile at, Model model, Batch batch) =>
            Native.bw_stamp_commands(Handle, at.X, at.Y, model, batch.Needed(nameof(batch)).Handle)
                .Check();

        /// <inheritdoc/>
        public void Dispose() => handle.Dispose();
    }
}
