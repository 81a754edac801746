using System;
using System.Linq;
using static Beltwork.Direction;
using static Beltwork.Tests.Fixtures;

namespace Beltwork.Tests
{
    internal static unsafe class ViewTests
    {
        public static void AnArmCarriesPartOfAStack()
        {
            using (var world = new World(new Config { TickRate = 10 }))
            {
                var inserter = new Inserter(East) { Swing = 0.8, Hand = 3, DropAt = (0, 1) };
                inserter.Except.Add((Kind)9);
                world.Build((0, 0), new Source(South, new Item(Coal)) { Stack = 4 });
                world.Build((0, 1), new Belt(South));
                world.Build((1, 1), inserter);
                world.Build((1, 2), new Sink());
                world.Step();
                var stacks = Given<VisibleStack>(it => world.ViewStacks(Rect.Everywhere, 1, it));
                Assert.Equal((int)stacks.Single().Count, 1);
                world.StepBy(2);
                var arm = Given<VisibleArm>(it => world.ViewArms(Rect.Everywhere, 1, it)).Single();
                Assert.Equal(((int)arm.Count, arm.Phase), (3, ArmPhase.SwingingOut));
                Assert.That(Math.Abs(arm.Angle - (0.75 * Math.PI)) < 1e-6);
            }
        }

        public static void AnItemIsDrawnBetweenTicksAndPreciselyFarAway()
        {
            var far = new Tile(1000000000, -7);
            var config = new Config { Speed = 15 };
            using (var world = new World(config))
            {
                world.Build(far, new Belt(South));
                world.Apply(Command.Put(far, new Item(Coal, ulong.MaxValue)));
                world.Step();
                var item = Given<VisibleItem>(it => world.View(Rect.Everywhere, 0.5f, it)).Single();
                Assert.Equal((item.Kind, item.Payload), (Coal, ulong.MaxValue));
                Assert.Equal(item.Position, (1000000000.5, -6.375));
                Assert.Equal(item.PositionFrom((far.X - 1, far.Y)), (1.5f, 0.625f));
                Assert.That(Math.Abs(item.Heading - (Math.PI / 2)) < 1e-6);
            }
        }

        public static void AListKeepsItsArrayAndHasOnlyTheLastAnswer()
        {
            using (var world = Packed())
            {
                var items = new Records<VisibleItem>(1);
                world.View(Rect.Everywhere, 1, items);
                var array = items.Array;
                Assert.Equal(items.Count, 12);
                world.View(new Rect(1, 0, 2, 1), 1, items);
                Assert.Sequence(items.Select(item => item.Tile.X), 1, 1, 1, 1);
                Assert.That(items.Array == array);
                Assert.Throws<ArgumentOutOfRangeException>(() => Show(items[4]));
            }
        }

        public static void AViewIntoNativeMemoryKeepsWithinItAndSaysWhatItNeeds()
        {
            using (var world = Packed())
            {
                var all = Rect.Everywhere;
                var memory = new VisibleItem[13];
                fixed (VisibleItem* first = memory)
                {
                    Assert.That(!world.TryView(all, 1, (IntPtr)first, 11, out var count));
                    Assert.Equal((count, memory[11].Kind), (12, default(Kind)));
                    Assert.That(world.TryView(all, 1, (IntPtr)first, count, out count));
                    Assert.Sequence(
                        memory.Take(count), Given<VisibleItem>(it => world.View(all, 1, it)));
                    Assert.Equal(memory[12].Kind, default(Kind));
                }
                var tiles = stackalloc VisibleTile[3];
                Assert.That(world.TryViewTiles(all, (IntPtr)tiles, 3, out var built));
                Assert.Equal((built, tiles[2].Speed), (3, 2f));
                Assert.Refused(
                    Status.NullPointer, () => world.TryView(all, 1, IntPtr.Zero, 20, out _));
                Assert.Throws<ArgumentOutOfRangeException>(
                    () => world.TryView(all, 1, IntPtr.Zero, -1, out _));
            }
        }

        public static void TilesAndChunksAreDescribed()
        {
            using (var world = Row(Eastward, new Belt(South) { Power = Mains }))
            {
                world.Build((3, 0), new Sink { Width = 2, Height = 3 });
                world.Apply(new[] { Command.SetPower(Mains, 0.5), Command.Put((0, 0), Coal) });
                Assert.Equal(world.Power(Mains), 0.5);
                Assert.Equal(world.Bounds(), new Rect(0, 0, 5, 3));
                Assert.Equal(
                    Given<VisibleTile>(it => world.ViewTiles(Rect.Everywhere, it)).Length, 8);

                var asked = new Tile[] { (1, 0), (2, 0), (3, 2) };
                var tiles = Given<VisibleTile>(it => world.ViewEachTile(asked, it));
                var (curve, sink) = (tiles[0], tiles[1]);
                Assert.Equal(
                    (curve.Figure, curve.Speed, curve.Power), (Figure.CurveRight, 1f, 0.5f));
                Assert.Equal((curve.Inputs, curve.Outputs, curve.Linked), (West, South, West));
                Assert.Equal<(int, int)>((sink.SizeX, sink.SizeY), (2, 3));
                Assert.Equal<(int, int)>((sink.OffsetX, sink.OffsetY), (0, 2));

                var chunks = Given<ChunkSummary>(it => world.Summarise(Rect.Everywhere, it));
                var chunk = chunks.Single();
                Assert.Equal((chunk.Items, (int)chunk.Tiles, chunk.Kind), (1u, 8, Coal));
            }
        }

        public static void APickedItemCanBeTaken()
        {
            using (var world = Packed())
            {
                var picked = world.Pick(1.4, 0.5, 0.1, 1).Value;
                Assert.Equal(picked.Drawn.Position, (1.375, 0.5));
                world.Apply(picked.Take());
                Assert.That(world.Pick(1.4, 0.5, 0.1, 1) == null);
                Assert.Equal(world.Stats().Live, 11UL);
            }
        }

        private static World Packed()
        {
            var world = Row(Eastward, Eastward, Eastward);
            world.Apply(Command.Fill(Iron));
            return world;
        }
    }
}
