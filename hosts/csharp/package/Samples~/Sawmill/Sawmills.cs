using System.Collections.Generic;

namespace Beltwork.Samples
{
    /// <summary>
    /// A sawmill that sorts logs by their girth, which is their payload. Thick ones are sawn into
    /// planks, which leave by exit 0. Thin ones leave by exit 1 as they are.
    /// </summary>
    public static class Sawmill
    {
        /// <summary>What it takes.</summary>
        public const Kind Log = (Kind)0;
        /// <summary>What it makes.</summary>
        public const Kind Plank = (Kind)1;
        /// <summary>The thinnest log that it saws.</summary>
        public const ulong LeastGirth = 30;

        /// <summary>The sawmill as rules. The engine runs it, saves it and rolls it back.</summary>
        public static Transformer Rules() => new Transformer
        {
            IsSelective = true,
            Rules =
            {
                new Rule(Log, Transform.MoveOn(Exits.Only(1))) { PayloadsBelow = LeastGirth },
                new Rule(
                    Log,
                    Transform.Wait(0.2),
                    Transform.Become(Plank),
                    Transform.MoveOn(Exits.Only(0))),
            },
        };

        /// <summary>Two tiles each way, with exit 0 to the east and exit 1 to the south.</summary>
        public static Station Building(Machine machine) => new Station(machine)
        {
            Width = 2,
            Height = 2,
            Exits = { new Exit((1, 0), Direction.East), new Exit((0, 1), Direction.South) },
        };
    }

    /// <summary>
    /// The same sawmill with logic in C#, behind a port: its blade is blunter, and so slower, for
    /// each log that it has sawn. That state is the game's to save and to roll back.
    /// </summary>
    public sealed class BluntingSawmill
    {
        private readonly Tile tile;
        private ulong? doneAt;

        /// <summary>Builds one, with credit for its first log.</summary>
        public BluntingSawmill(World world, Tile tile)
        {
            this.tile = tile;
            var port = new Port { Credit = { new Tally(Sawmill.Log, 1) } };
            world.Build(tile, Sawmill.Building(port));
        }

        /// <summary>How many logs it has sawn.</summary>
        public uint Sawn { get; private set; }

        /// <summary>Call this for each arrival at its tile.</summary>
        public void Receive(Arrival log, List<Command> orders)
        {
            if (log.Item.Payload < Sawmill.LeastGirth)
            {
                Finish(log.Item, Exits.Only(1), orders);
            }
            else
            {
                doneAt = log.Tick + 12 + (Sawn / 4);
            }
        }

        /// <summary>
        /// Call this after each step, and then apply the orders of all buildings.
        /// </summary>
        public void Update(ulong tick, List<Command> orders)
        {
            if (tick >= doneAt)
            {
                doneAt = null;
                Sawn++;
                Finish(Sawmill.Plank, Exits.Only(0), orders);
            }
        }

        private void Finish(Item product, Exits exit, List<Command> orders)
        {
            orders.Add(Command.Send(tile, product, 1, exit));
            orders.Add(Command.Grant(tile, Sawmill.Log, 1));
        }
    }
}
