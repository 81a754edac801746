using System;
using System.Runtime.InteropServices;

namespace Beltwork.Interop
{
    /// <summary>The header's functions, in its order. A test holds them to it.</summary>
    internal static unsafe partial class Native
    {
        public const uint AbiVersion = 1;

#if UNITY_IOS && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "beltwork_c";
#endif
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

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

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint bw_abi_version();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* bw_error_message();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern long bw_error_command();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_config_check_part(RawConfig* config, RawPart* part);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern AppliedHandle bw_applied_new();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void bw_applied_free(IntPtr applied);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_applied_displaced(AppliedHandle applied, RawBuffer* items);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_applied_reshaped(AppliedHandle applied, RawBuffer* tiles);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_applied_no_room(AppliedHandle applied, RawBuffer* indices);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_applied_no_port(AppliedHandle applied, RawBuffer* indices);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_applied_inverse(AppliedHandle applied, BatchHandle batch);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern BatchHandle bw_batch_new();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void bw_batch_free(IntPtr batch);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_batch_clear(BatchHandle batch);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_batch_push(
            BatchHandle batch, RawCommand* commands, ulong count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_batch_count(BatchHandle batch, out ulong count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_batch_command(
            BatchHandle batch, ulong index, RawCommand* command, RawBuffer* storage);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void bw_stamp_free(IntPtr stamp);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_stamp_size(
            StampHandle stamp, out uint width, out uint height);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_stamp_rotate(StampHandle stamp);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_stamp_mirror(StampHandle stamp);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_stamp_commands(
            StampHandle stamp, int x, int y, Model model, BatchHandle batch);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern SnapshotHandle bw_snapshot_new();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void bw_snapshot_free(IntPtr snapshot);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_snapshot_tick(SnapshotHandle snapshot, out ulong tick);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern LogHandle bw_log_new();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_log_load(byte[] bytes, ulong count, out LogHandle log);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void bw_log_free(IntPtr log);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_log_save(LogHandle log, RawBuffer* bytes);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_log_record(
            LogHandle log, ulong tick, uint player, BatchHandle batch);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_log_merge(
            LogHandle log, LogHandle other, out ulong firstTick);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_log_forget_before(LogHandle log, ulong tick);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_log_batches(LogHandle log, RawBuffer* entries);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_log_at(
            LogHandle log, ulong tick, uint nth, BatchHandle batch, out uint player);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_log_replay(
            LogHandle log, WorldHandle world, ulong until, out ulong refused);
    }
}
