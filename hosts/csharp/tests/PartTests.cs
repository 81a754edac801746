using System;
using System.Collections.Generic;
using System.Linq;
using static Beltwork.Direction;
using static Beltwork.Tests.Fixtures;

namespace Beltwork.Tests
{
    internal static class PartTests
    {
        public static void EverySettingOfEveryPartReadsBackAsItWasBuilt()
        {
            using (var world = new World(new Config { Lanes = 2 }))
            {
                foreach (var part in EveryPart())
                {
                    world.Config().CheckPart(part);
                    world.Build((-5, 7), part);
                    Assert.Equal(Show(world.Part((-5, 7), out var corner)), Show(part));
                    Assert.Equal(corner, new Tile(-5, 7));
                }
                Assert.That(world.Part((99, 99)) == null);
            }
        }

        public static void EveryCommandReadsBackFromABatch()
        {
            var (tile, item) = (new Tile(-3, 9), new Item(Coal, ulong.MaxValue));
            var commands = EveryPart().Select(part => Command.Build(tile, part)).Concat(new[]
            {
                Command.Remove(tile),
                Command.Rotate(tile),
                Command.Reconfigure(tile, new Sink()),
                Command.Connect(tile, West),
                Command.Disconnect(tile, South),
                Command.SetPower(Mains, 0.25),
                Command.Fill(item, tile, pitch: 0.5, setback: 0.125),
                Command.Fill(item),
                Command.Put(tile, item),
                Command.Take(tile),
                Command.TakeNth(tile, 2),
                Command.Clear(tile),
                Command.Grant(tile, Coal, -4),
                Command.Grant(tile, null, long.MaxValue),
                Command.Send(tile, item, 6, Exits.Only(63)),
                Command.Meter(tile, true),
                Command.Meter(tile, false),
                Command.Adjust(tile, new Sink { Tag = (Tag)65535 }),
                Command.Replace(tile, 2, item),
                Command.PutAt(tile, Lane.Right, 0.75, item),
                Command.Message(tile, new byte[] { 1, 2, 255 }),
            }).ToList();
            var types = commands.Select(command => (int)command.Type).Distinct();
            Assert.Sequence(types, Enumerable.Range(1, (int)CommandType.Message).ToArray());
            using (var batch = new Batch())
            {
                batch.AddRange(commands);
                Assert.Equal(Show(batch), Show(commands));
                Assert.Throws<ArgumentOutOfRangeException>(() => Show(batch[commands.Count]));
                Assert.Throws<ArgumentOutOfRangeException>(() => Show(batch[-1]));
                batch.Clear();
                Assert.Equal(batch.Count, 0);
            }
        }

        public static void AStationThatFacesAWayHasAnExitForEachTileAlongThatSide()
        {
            using (var world = Row(new Station(new Storage(1)) { Height = 2, Facing = East }))
            {
                var exits = ((Station)world.Part((0, 1))).Exits;
                Assert.Sequence(exits, new Exit((0, 0), East), new Exit((0, 1), East));
            }
        }

        public static void AWorldHasTheSettingsThatItWasMadeWith()
        {
            var config = new Config
            {
                TickRate = 144,
                ItemsPerTile = 7,
                Lanes = 2,
                Speed = 3.25,
                Join = Join.SideLoad,
                Model = Model.Edges,
            };
            using (var world = new World(config))
            {
                Assert.Equal(Show(world.Config()), Show(config));
            }
        }

        public static void ExitsCombine()
        {
            Assert.Equal(Show(Exits.Only(0) | Exits.Only(63)), "0|63");
            Assert.That((Exits.Only(1) | Exits.Any).Contains(200));
            Assert.Throws<ArgumentOutOfRangeException>(() => Exits.Only(64));
        }

        private static Part[] EveryPart() => new Part[]
        {
            new Belt(North),
            new Belt(West) { Speed = 3.5, Join = Join.SideLoad, Power = Mains },
            new Connector(East | South)
            {
                Speed = 1.5,
                PreferIn = North,
                PreferOut = South,
                Filter = { [Iron] = East, [Coal] = South },
                Power = 0,
            },
            new Source(South, Iron, new Item(Coal, 1UL << 60)) { Count = 0, Delay = 2.5 },
            new Source(South, Coal) { Rate = 0.3, Lane = Lane.Right, Count = 1UL << 40 },
            // This one's list is larger than a block of the arena.
            Giving(Enumerable.Range(0, 1000).Select(n => new Item(Iron, (ulong)n)).ToArray()),
            new Sink { Width = 3, Height = 2, Rate = 9, Lane = Lane.Left },
            new Splitter(North)
            {
                Speed = 4,
                PreferIn = Half.Left,
                PreferOut = Half.Right,
                Filter = { [Coal] = Half.Left },
            },
            new Tunnel(East),
            new Tunnel(West) { IsExit = true, Reach = 64, Speed = 6 },
            new Crossing { Speed = 0.5 },
            new Inserter(North),
            new Inserter(South) { Rate = 2.5, Only = 0, Reach = 2 },
            new Processor(East, new Transformer(Transform.Wait(0.5), Transform.Sell(1UL << 50))
            {
                Rules =
                {
                    new Rule(Iron, Transform.Store) { PayloadsFrom = 5, PayloadsBelow = 9 },
                    new Rule(Iron, Transform.Destroy),
                    new Rule(Coal, Transform.Become(new Item(Iron, 8)), Transform.Deliver),
                },
            }),
            Samples.Sawmill.Building(Samples.Sawmill.Rules()),
            new Station(new Storage(40)) { Stock = { new Stack(Iron, 3), new Stack(Coal, 4) } },
            new Station(new Port { CreditForAny = 7, Credit = { new Tally(Coal, 2) } }),
            new Station(new Assembler(0.75)
            {
                Needs = { new Tally(Iron, 2), new Tally(Coal, 1) },
                Makes = { new Stack(new Item(0, 77), 3) },
            }),
            new Connector(East | South)
            {
                PreferIn = North,
                ThenPreferIn = { West },
                Routes = { new Route<Direction>(East, Iron, Coal) { IsExcept = true, Mask = 15 } },
                Overflow = South,
            },
            new Connector(East | South) { PreferOut = South, ThenPreferOut = { East } },
            new Splitter(East)
            {
                Routes =
                {
                    new Route<Half>(Half.Left, Iron) { PayloadsFrom = 2, PayloadsBelow = 9 },
                },
                Overflow = Half.Right,
            },
            new Station(Furnace())
            {
                Inputs = new List<Exit> { new Exit((0, 0), West) },
                IndependentExits = 0,
                Tag = (Tag)4,
            },
        };

        private static Assembler Furnace() => new Assembler(
            new Recipe(2) { Needs = { new Tally(Iron, 1) }, Carries = Iron },
            new Recipe(3) { Chances = { new Chance(new Stack(Iron, 2), 0.25) } })
        {
            Fuels = { new Fuel(Coal, 4) },
            Speed = 2,
            Productivity = 0.5,
            Seed = 7,
            InputLimit = 5,
            OutputLimit = 0,
        };
    }
}
