using System;

namespace Beltwork.Interop
{
    /// <summary>Refuses the arguments that are null, and may not be.</summary>
    internal static class Arguments
    {
        public static T Needed<T>(this T argument, string name) where T : class =>
            argument ?? throw new ArgumentNullException(name);

        /// <summary>As <see cref="Records{T}.Replace"/>, for a list that a game gave.</summary>
        public static bool Fill<T, TState>(
            this Records<T> records, TState state, Query<TState> query)
            where T : struct => records.Needed(nameof(records)).Replace(state, query);
    }
}
