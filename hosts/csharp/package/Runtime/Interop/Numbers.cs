using System.Collections.Generic;

namespace Beltwork.Interop
{
    /// <summary>Native arrays of enums, which the marshaller cannot size or pin.</summary>
    internal static unsafe class Numbers
    {
        public static void Read(void* first, uint count, List<Kind> kinds)
        {
            for (var index = 0; index < count; index++)
            {
                kinds.Add(((Kind*)first)[index]);
            }
        }

        public static void Read(void* first, uint count, List<Direction> sides)
        {
            for (var index = 0; index < count; index++)
            {
                sides.Add(((Direction*)first)[index]);
            }
        }

        public static void* Copy(List<Kind> kinds, ref Arena arena)
        {
            var first = (Kind*)arena.Allocate(kinds.Count * sizeof(Kind));
            for (var index = 0; index < kinds.Count; index++)
            {
                first[index] = kinds[index];
            }
            return first;
        }

        public static void* Copy(List<Direction> sides, ref Arena arena)
        {
            var first = (Direction*)arena.Allocate(sides.Count * sizeof(Direction));
            for (var index = 0; index < sides.Count; index++)
            {
                first[index] = sides[index];
            }
            return first;
        }
    }
}
