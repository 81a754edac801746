using System.Linq;
using static Beltwork.FreeformCommand;

namespace Beltwork.Tests
{
    /// <summary>Links, and free-form worlds.</summary>
    internal static class FreeformTests
    {
        private const uint Mine = 1, Depot = 2, Ramp = 3, Rest = 4, Sorter = 5, Arm = 6;
        private const Kind Ore = (Kind)3;

        private static readonly Box3 Space =
            new Box3(new Point3(-99, -99, -99), new Point3(99, 99, 99));
        private static readonly Point3 Top = new Point3(8, 0, 6);

        public static void ABridgeShowsItsItems()
        {
            using (var world = new World())
            {
                var path = new Curve3(default, new Point3(0, 3, 4), new Point3(0, 6, 0));
                var way = new Tile(0, 6);
                var entrance = new Link(Direction.East, way) { Length = 11, Path = path };
                var exit = new Link(Direction.West, new Tile(0, -6)) { IsExit = true };
                world.Build(new Tile(0, 0), new Source(Direction.East, new Item(Ore)));
                world.Build(new Tile(1, 0), entrance);
                world.Build(new Tile(1, 6), exit);
                world.StepBy(600);
                var items = new Records<VisibleItem3>();
                var near = new Records<Tile>();
                world.ViewLinks(Space, 1, items);
                world.LinksNear(Space, near);
                Assert.Equal((items.Count, items[0].PositionX), (40, 1.5f));
                Assert.Equal(((Link)world.Part(near[0])).Path.Points[1].Z, 4.0);
            }
        }

        public static void ARampDeliversAndIsDrawnAndPicked()
        {
            using (var world = NewRamp())
            {
                world.Subscribe(Topics.Arrived);
                world.Apply(MeterOn(Ramp));
                world.StepBy(360);
                var events = new Records<FreeformEvent>();
                var items = new Records<VisibleItem3>();
                world.TakeEvents(events);
                world.View(Space, 0.5f, items);
                Assert.Equal((events.Count, events[0].Handle, world.Meter(Ramp)), (8, Depot, 8UL));
                Assert.Equal(((ulong)items.Count, items[0].DirectionZ), (world.Stats().Live, 0.6f));

                var picked = world.Pick(new Point3(4, -5, 3), new Point3(4, 5, 3), 0.5, 1).Value;
                world.Apply(new[] { picked.Take().Value, Remove(Depot) });
                world.StepBy(60);
                Assert.Equal((world.WhyStuck(Ramp, out var cause), cause), (Reason.DeadEnd, Ramp));
                Assert.Equal(world.Stats().Removed, 1UL);
            }
        }

        public static void AnEditIsDescribedAndUndone()
        {
            using (var world = NewRamp())
            using (var applied = new FreeformApplied())
            using (var undo = new FreeformBatch())
            {
                var sorter = new FreeformConnector { Overflow = 7, PreferIn = { 0 } };
                sorter.Routes.Add(new Route<byte>(6, Ore));
                var before = world.StateHash();
                var edit = new[]
                {
                    Cut(Ramp, 5, Rest),
                    Disconnect(Ramp, 0, Rest, 0),
                    Place(Sorter, world.PointAt(new Spot(Ramp, 5)).Value, sorter),
                    Connect(Ramp, 0, Sorter, 0),
                    Connect(Sorter, 6, Rest, 0),
                    Drive(Rest, 4, (PowerGroup)0),
                    Place(Arm, new Point3(2, 1, 0), new Inserter(Direction.None) { Swing = 1 }),
                    Aim(Arm, new Spot(Ramp, 2), null),
                };
                world.Apply(edit, applied);
                var found = world.Describe(Sorter).Value.Connector;
                Assert.Equal((found.Overflow, found.Routes[0].Output), ((byte?)7, (byte)6));
                Assert.Equal(world.Describe(Rest).Value.Group, (PowerGroup)0);
                Assert.Equal((world.Aim(Arm).Pickup?.Distance, world.Aim(Arm).Drop), (2.0, null));
                var empty = Lay(9, new Curve3(Top), 0);
                Assert.Refused(Status.InvalidArgument, () => world.Apply(empty));

                applied.Inverse(undo);
                world.Apply(undo.ToList());
                Assert.Equal(world.StateHash(), before);
            }
        }

        public static void ASaveAndALogComeToWhatASnapshotAndThatLogDo()
        {
            using (var world = NewRamp())
            using (var snapshot = new FreeformSnapshot())
            using (var log = new FreeformLog())
            using (var batch = new FreeformBatch { Cut(Ramp, 3, Rest) })
            {
                var bytes = new Records<byte>();
                world.StepBy(100);
                world.Snapshot(snapshot);
                world.Save(bytes);
                log.Record(120, 0, batch);
                using (var loaded = Freeform.Load(bytes.ToArray()))
                {
                    world.StepBy(77);
                    world.Restore(snapshot);
                    Assert.Equal((log.Replay(world, 200), log.Replay(loaded, 200)), (0, 0));
                    Assert.Equal(loaded.StateHash(), world.StateHash());
                    Assert.Equal(loaded.Describe(Rest).Value.Length, 7.0);
                }
            }
        }

        public static void APortGivesItsCreditAndIsBlamedForEachQueue()
        {
            using (var world = NewPortRamp())
            {
                world.StepBy(600);
                var causes = new Records<FreeformStuck>();
                world.WhyEachStuck(new[] { Ramp, Depot }, causes);
                Assert.Equal((causes[0].Handle, causes[0].Reason), (Depot, Reason.Unwanted));
                Assert.Equal(causes[1].Reason, Reason.None);
                Assert.Equal(world.Credit(Depot, new Records<Tally>()), 0UL);
                Assert.Equal(world.Credit(Mine, new Records<Tally>()), null);
            }
        }

        public static void AVastStoreComesBackAsARun()
        {
            using (var world = NewPortRamp())
            using (var applied = new FreeformApplied())
            {
                world.Apply(Enumerable.Repeat(Send(Depot, new Item(Ore), 1000000), 20).ToList());
                world.Apply(new[] { Remove(Depot) }, applied);
                var run = Fixtures.Given<FreeformDisplacedRun>(applied.DisplacedInBulk).Single();
                Assert.Equal((run.Handle, run.Item, run.Count), (Depot, new Item(Ore), 20000000UL));
            }
        }

        public static void ASaveIsKnownForItsOwnSortOfWorld()
        {
            using (var world = NewRamp())
            {
                var save = Fixtures.Given<byte>(bytes => world.Save(bytes));
                Assert.Equal((Freeform.IsSave(save), World.IsSave(save)), (true, false));
            }
        }

        private static Freeform NewPortRamp()
        {
            var world = NewRamp();
            var port = Place(Depot, Top, new Station(new Port()));
            world.Apply(new[] { Remove(Depot), port, Connect(Ramp, 0, Depot, 0) });
            return world;
        }

        private static Freeform NewRamp()
        {
            var world = new Freeform();
            world.Apply(new[]
            {
                Place(Mine, default, new Source(Direction.None, new Item(Ore))),
                Place(Depot, Top, new Sink()),
                Lay(Ramp, new Curve3(default, Top)),
                Connect(Mine, 0, Ramp, 0),
                Connect(Ramp, 0, Depot, 0),
            });
            return world;
        }
    }
}
