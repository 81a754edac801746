using System;
using System.Collections.Generic;
using Beltwork.Samples;
using static Beltwork.Direction;
using static Beltwork.Tests.Fixtures;

namespace Beltwork.Tests
{
    internal static class GarbageTests
    {
        public static void AFrameMakesNoGarbage()
        {
            using (var game = new Game())
            {
                BytesAllocatedBy(game.Frame, 600);
                var seen = game.Seen;
                Assert.Equal(BytesAllocatedBy(game.Frame, 600), 0L);
                Assert.That(game.Seen > seen + 600, "the frames had nothing to report");
            }
        }

        public static void TheCountWouldShowOneSmallObjectAFrame()
        {
            var kept = new object[1];
            Assert.That(BytesAllocatedBy(() => kept[0] = new object(), 600) >= 600 * IntPtr.Size);
        }

        private static long BytesAllocatedBy(Action frame, int frames)
        {
            var before = GC.GetAllocatedBytesForCurrentThread();
            for (var n = 0; n < frames; n++)
            {
                frame();
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        /// <summary>Does in each frame all that a game might do in one.</summary>
        private sealed class Game : IDisposable
        {
            private readonly World world = Row(Giving(new Item(Sawmill.Log, 40)), Eastward);
            private readonly Applied applied = new Applied();
            private readonly Batch undo = new Batch();
            private readonly Snapshot snapshot = new Snapshot();
            private readonly Log log = new Log();
            private readonly BluntingSawmill sawmill;
            private readonly Part mill = Sawmill.Building(Sawmill.Rules());
            private readonly Part sorter =
                new Connector(East | South) { Filter = { [Coal] = South } };
            private readonly List<Command> orders = new List<Command>(16);
            private readonly Records<VisibleItem> items = new Records<VisibleItem>();
            private readonly Records<VisibleTile> sprites = new Records<VisibleTile>();
            private readonly Records<ChunkSummary> chunks = new Records<ChunkSummary>();
            private readonly Records<Tile> tiles = new Records<Tile>();
            private readonly Records<Event> events = new Records<Event>();
            private readonly Records<Arrival> arrivals = new Records<Arrival>();
            private readonly Records<PortState> ports = new Records<PortState>();
            private readonly Records<Stuck> causes = new Records<Stuck>();
            private readonly Records<Tally> tallies = new Records<Tally>();
            private readonly Records<Reading> readings = new Records<Reading>();
            private readonly Records<Item> held = new Records<Item>();
            private readonly Records<byte> save = new Records<byte>(4096);

            public Game()
            {
                sawmill = new BluntingSawmill(world, (2, 0));
                world.Build((4, 0), new Sink());
                world.Subscribe(Topics.All);
                world.Apply(Command.Meter((1, 0), true));
            }

            public int Seen { get; private set; }

            public void Frame()
            {
                Simulate();
                Edit();
                Draw();
                Inspect();
            }

            public void Dispose()
            {
                world.Dispose();
                applied.Dispose();
                undo.Dispose();
                snapshot.Dispose();
                log.Dispose();
            }

            private void Simulate()
            {
                world.Snapshot(snapshot);
                world.Step();
                world.Restore(snapshot);
                log.Replay(world, world.Tick + 1);
                world.TakeEvents(events);
                world.TakeArrivals(arrivals);
                orders.Clear();
                foreach (var arrival in arrivals)
                {
                    sawmill.Receive(arrival, orders);
                }
                sawmill.Update(world.Tick, orders);
                world.Apply(orders);
            }

            private void Edit()
            {
                world.Build((9, 9), world.Tick % 2 == 0 ? mill : sorter, applied);
                applied.Reshaped(tiles);
                world.ViewEachTile(tiles, sprites);
                applied.Inverse(undo);
                world.Apply(undo);
            }

            private void Draw()
            {
                world.View(Rect.Everywhere, 0.5f, items);
                world.TryView(Rect.Everywhere, 0.5f, IntPtr.Zero, 0, out _);
                world.ViewTiles(Rect.Everywhere, sprites);
                world.Summarise(Rect.Everywhere, chunks);
                world.Pick(1.5, 0.5, 0.5, 1);
                foreach (var item in items)
                {
                    Seen += item.PositionFrom((0, 0)).X > 0 ? 1 : 0;
                }
            }

            private void Inspect()
            {
                world.Parts(tiles);
                world.Ports(tiles, ports);
                world.WhyEachStuck(tiles, causes);
                world.WhyStuck((1, 0));
                world.Credit((2, 0), tallies);
                world.Delivered((4, 0), tallies);
                world.Meters(readings);
                world.Meter((1, 0));
                world.ItemsOn((1, 0), held);
                world.Store((2, 0));
                world.Stats();
                world.StateHash();
                world.Save(save);
            }
        }
    }
}
