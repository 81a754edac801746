using System.Collections.Generic;
using System.Runtime.InteropServices;
using Beltwork.Interop;

namespace Beltwork
{
    /// <summary>The ingredients, products and time of one craft.</summary>
    public sealed unsafe class Recipe
    {
        /// <summary>A recipe whose craft takes so long.</summary>
        public Recipe(double seconds)
        {
            Seconds = seconds;
        }

        internal Recipe(RawRecipe* raw) : this(raw->Seconds)
        {
            Layout<Tally>.Read(raw->Needs, raw->NeedCount, Needs);
            Layout<Stack>.Read(raw->Makes, raw->MakeCount, Makes);
            Layout<Chance>.Read(raw->Chances, raw->ChanceCount, Chances);
            Carries = raw->HasCarries != 0 ? raw->Carries : (Kind?)null;
        }

        /// <summary>How long a craft takes at a speed of 1.</summary>
        public double Seconds { get; set; }

        /// <summary>The ingredients, up to 256.</summary>
        public List<Tally> Needs { get; } = new List<Tally>();

        /// <summary>The products of every craft.</summary>
        public List<Stack> Makes { get; } = new List<Stack>();

        /// <summary>The other products. With those, there may be up to 256.</summary>
        public List<Chance> Chances { get; } = new List<Chance>();

        /// <summary>The ingredient whose payload every product gets, if any.</summary>
        public Kind? Carries { get; set; }

        internal static RawRecipe* Encode(List<Recipe> recipes, ref Arena arena)
        {
            var raw = (RawRecipe*)arena.Allocate(recipes.Count * sizeof(RawRecipe));
            for (var index = 0; index < recipes.Count; index++)
            {
                raw[index] = recipes[index].Needed("recipe").Describe(ref arena);
            }
            return raw;
        }

        private RawRecipe Describe(ref Arena arena) => new RawRecipe
        {
            Seconds = Seconds,
            Needs = arena.Copy(Needs, out var needCount),
            NeedCount = needCount,
            Makes = arena.Copy(Makes, out var makeCount),
            MakeCount = makeCount,
            Chances = arena.Copy(Chances, out var chanceCount),
            ChanceCount = chanceCount,
            HasCarries = (ushort)(Carries.HasValue ? 1 : 0),
            Carries = Carries.GetValueOrDefault(),
        };
    }

    /// <summary>A product that only some crafts give.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Chance
    {
        /// <summary>What such a craft gives.</summary>
        public readonly Stack Product;
        /// <summary>The share of crafts that give it, from 0 to 1.</summary>
        public readonly double Probability;

        /// <summary>A product with a probability.</summary>
        public Chance(Stack product, double probability)
        {
            Product = product;
            Probability = probability;
        }
    }

    /// <summary>A kind of item that an assembler burns while it works.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Fuel
    {
        /// <summary>The kind.</summary>
        public readonly Kind Kind;
        private readonly ushort padding0, padding1, padding2;
        /// <summary>The seconds of work that one item lasts.</summary>
        public readonly double Seconds;

        /// <summary>A fuel that lasts so long.</summary>
        public Fuel(Kind kind, double seconds) : this()
        {
            Kind = kind;
            Seconds = seconds;
        }
    }
}
