namespace Beltwork.Interop
{
    /// <summary>
    /// Settings for which the library reads zero as the default. A game that gives a zero does not
    /// mean that, and a rate of 0 must not become no limit, so it is refused here.
    /// </summary>
    internal static class Setting
    {
        public static double Encode(double? value, string name) =>
            value == 0 ? throw Zero(name) : value ?? 0;

        public static uint Encode(uint value, string name) => value == 0 ? throw Zero(name) : value;

        public static ulong Encode(ulong? value, string name) =>
            value == 0 ? throw Zero(name) : value ?? 0;

        public static double? Decode(double value) => value == 0 ? (double?)null : value;

        private static BeltworkException Zero(string name) =>
            new BeltworkException(Status.InvalidArgument, $"`{name}` must be above 0");
    }
}
