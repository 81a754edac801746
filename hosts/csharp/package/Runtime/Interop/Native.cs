namespace Beltwork.Interop
{
    /// <summary>The native library. Its functions are declared in Generated.cs.</summary>
    internal static unsafe partial class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "beltwork_c";
#endif

        public static void CheckVersion()
        {
            var version = bw_abi_version();
            if (version < AbiVersion)
            {
                var message = $"the library has version {version}, and {AbiVersion} is needed";
                throw new BeltworkException(Status.Newer, message);
            }
        }

        /// <summary>Readies a struct that starts with its size to be written to.</summary>
        public static void SetSize(void* answer, int size) => *(uint*)answer = (uint)size;
    }
}
