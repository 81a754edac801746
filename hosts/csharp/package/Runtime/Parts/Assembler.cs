using System.Collections.Generic;
using Beltwork.Interop;

namespace Beltwork
{
    /// <summary>Turns what it needs into what it makes.</summary>
    public sealed unsafe class Assembler : Machine
    {
        /// <summary>An assembler whose craft takes so long.</summary>
        public Assembler(double seconds)
        {
            Seconds = seconds;
        }

        /// <summary>An assembler that crafts by whichever recipe it is fed for.</summary>
        public Assembler(params Recipe[] recipes)
        {
            Recipes.AddRange(recipes);
        }

        internal Assembler(RawMachine* raw) : this(raw->Seconds)
        {
            Layout<Tally>.Read(raw->Needs, raw->NeedCount, Needs);
            Layout<Stack>.Read(raw->Makes, raw->MakeCount, Makes);
            for (var index = 0; index < raw->RecipeCount; index++)
            {
                Recipes.Add(new Recipe(raw->Recipes + index));
            }
            Layout<Fuel>.Read(raw->Fuels, raw->FuelCount, Fuels);
            Speed = Setting.Decode(raw->Speed) ?? Speed;
            Productivity = raw->Productivity;
            Seed = raw->Seed;
            InputLimit = raw->InputLimit == 0 ? InputLimit : raw->InputLimit;
            OutputLimit = (raw->Has & Has.OutputLimit) == 0 ? OutputLimit : raw->OutputLimit;
        }

        /// <summary>How long a craft takes.</summary>
        public double Seconds { get; set; }

        /// <summary>The ingredients, up to 256.</summary>
        public List<Tally> Needs { get; } = new List<Tally>();

        /// <summary>The products, up to 256.</summary>
        public List<Stack> Makes { get; } = new List<Stack>();

        /// <summary>
        /// Up to 256 recipes, in place of those three properties. It crafts by the first whose
        /// ingredients it has. A lone recipe with no chance and no carried payload is read back in
        /// those properties.
        /// </summary>
        public List<Recipe> Recipes { get; } = new List<Recipe>();

        /// <summary>What it burns. With any listed, it works only while it has some.</summary>
        public List<Fuel> Fuels { get; } = new List<Fuel>();

        /// <summary>How many times as quick its crafts are as its recipes say.</summary>
        public double Speed { get; set; } = 1;

        /// <summary>The share of extra products. With 0.4, five crafts give seven.</summary>
        public double Productivity { get; set; }

        /// <summary>Seeds the random numbers for the products that have a chance.</summary>
        public ulong Seed { get; set; }

        /// <summary>How many crafts' worth of each ingredient it takes in.</summary>
        public uint InputLimit { get; set; } = 2;

        /// <summary>It pauses while more crafts' worth of products than this wait.</summary>
        public uint OutputLimit { get; set; } = 1;

        internal override RawMachine Describe(ref Arena arena) => new RawMachine
        {
            Type = MachineType.Assembler,
            Seconds = Seconds,
            Needs = arena.Copy(Needs, out var needCount),
            NeedCount = needCount,
            Makes = arena.Copy(Makes, out var makeCount),
            MakeCount = makeCount,
            Recipes = Recipe.Encode(Recipes, ref arena),
            RecipeCount = (uint)Recipes.Count,
            Fuels = arena.Copy(Fuels, out var fuelCount),
            FuelCount = fuelCount,
            Speed = Setting.Encode(Speed, "speed"),
            Productivity = Productivity,
            Seed = Seed,
            InputLimit = Setting.Encode(InputLimit, "input_limit"),
            OutputLimit = OutputLimit,
            Has = Has.OutputLimit,
        };
    }
}
