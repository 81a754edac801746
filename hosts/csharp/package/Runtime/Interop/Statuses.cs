using System.Text;

namespace Beltwork.Interop
{
    /// <summary>Turns what the library returns into exceptions.</summary>
    internal static class Statuses
    {
        public static void Check(this Status status)
        {
            if (status < 0)
            {
                var command = Native.bw_error_command();
                var index = command < 0 ? (int?)null : (int)command;
                throw new BeltworkException(status, Message(), index);
            }
        }

        /// <summary>As <see cref="Check"/>, for a call whose answer may not be there.</summary>
        public static bool Found(this Status status)
        {
            status.Check();
            return status != Status.NotFound;
        }

        private static unsafe string Message()
        {
            var text = Native.bw_error_message();
            var length = 0;
            while (text[length] != 0)
            {
                length++;
            }
            return Encoding.UTF8.GetString(text, length);
        }
    }
}
