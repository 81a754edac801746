using System;

namespace Beltwork
{
    /// <summary>What came of a call to the library. Those below zero are failures.</summary>
    public enum Status
    {
        /// <summary>It was done.</summary>
        Ok = 0,
        /// <summary>What was asked about is not there.</summary>
        NotFound = 1,
        /// <summary>The records do not fit in the memory that was given.</summary>
        BufferTooSmall = -1,
        /// <summary>A pointer that is needed is null.</summary>
        NullPointer = -2,
        /// <summary>
        /// A value is out of range, missing, or has no meaning where it is given.
        /// </summary>
        InvalidArgument = -3,
        /// <summary>A part that is turned would overlap another.</summary>
        Occupied = -4,
        /// <summary>
        /// The command needs a part on the tile, or for an edge, one on each side.
        /// </summary>
        NoPart = -5,
        /// <summary>
        /// The part is of another type or size than the one that it reconfigures.
        /// </summary>
        Mismatch = -6,
        /// <summary>The command is for the edge model.</summary>
        WrongModel = -7,
        /// <summary>The processor lacks the kernel, or the threads cannot be started.</summary>
        Unsupported = -8,
        /// <summary>The bytes are some other sort of file.</summary>
        WrongFormat = -9,
        /// <summary>The file is cut short, or is not as it was written.</summary>
        Damaged = -10,
        /// <summary>The file, or this package, needs a later release of the library.</summary>
        Newer = -11,
        /// <summary>The file has a machine that only a game's own Rust can run.</summary>
        UnknownMachine = -12,
        /// <summary>The engine met a bug of its own. The world can only be disposed of.</summary>
        Panicked = -13,
    }

    /// <summary>A call was refused, and has changed nothing.</summary>
    public sealed class BeltworkException : Exception
    {
        internal BeltworkException(Status status, string message, int? command = null)
            : base(message)
        {
            Status = status;
            Command = command;
        }

        /// <summary>What sort of failure it was.</summary>
        public Status Status { get; }

        /// <summary>For a refused batch, the index of the first bad command.</summary>
        public int? Command { get; }

        internal BeltworkException InCommand(int index) =>
            new BeltworkException(Status, $"command {index}: {Message}", index);
    }
}
