using System.Linq;
using static Beltwork.Direction;
using static Beltwork.Tests.Fixtures;

namespace Beltwork.Tests
{
    internal static class ReportTests
    {
        public static void NoEventIsLostToAListThatIsTooSmall()
        {
            var source = Giving(Iron);
            source.Count = 40;
            var shop = new Transformer(Transform.Become(Coal), Transform.Sell(7));
            using (var world = Row(source, Eastward, new Processor(East, shop)))
            {
                world.Subscribe(Topics.Sold);
                Assert.Equal(world.Topics, Topics.Sold);
                world.StepBy(600);
                var events = Given<Event>(world.TakeEvents);
                Assert.Equal((events.Length, world.Stats().Sold), (40, 280UL));
                Assert.Sequence(
                    events.Select(it => (it.What, it.Tile, it.Item.Kind, it.Price)).Distinct(),
                    (Happening.Sold, new Tile(2, 0), Coal, 7UL));
                Assert.Sequence(Given<Event>(world.TakeEvents));
            }
        }

        public static void AMachineTellsWhatItDoesAndWhatItMade()
        {
            var source = Giving(new Item(Iron, 9));
            source.Count = 3;
            var recipe = new Assembler(1)
            {
                Needs = { new Tally(Iron, 2) },
                Makes = { new Stack(Coal, 1) },
            };
            using (var world = Row(source, new Station(recipe) { Tag = (Tag)5 }))
            using (var applied = new Applied())
            using (var removed = new Batch())
            {
                world.Subscribe(Topics.Ended | Topics.Production);
                world.StepBy(30);
                var activity = world.Activity((1, 0)).Value;
                Assert.Equal(activity.Status, MachineStatus.Working);
                Assert.That(activity.Progress > 0.4 && activity.Progress < 0.5);
                world.StepBy(60);
                activity = world.Activity((1, 0)).Value;
                Assert.Equal((activity.Status, activity.Kind), (MachineStatus.ShortOf, Iron));
                Assert.Equal((world.Held((1, 0), Coal), world.Held((0, 0), Coal)), (1UL, null));
                Assert.Sequence(
                    Given<Event>(world.TakeEvents).Select(it => (it.What, it.Item, it.Count)),
                    (Happening.Ended, new Item(Iron, 9), 2u));
                Assert.Sequence(
                    Given<Production>(counts => world.Production(counts, (Tag)5))
                        .Select(it => (it.Kind, it.Made, it.Used)),
                    (Iron, 0UL, 2UL),
                    (Coal, 1UL, 0UL));
                Assert.Equal(Given<Production>(counts => world.Production(counts))[0].Made, 3UL);

                var edits = new[]
                {
                    Command.Replace((1, 0), 0, new Item(Iron, 1)),
                    Command.Replace((5, 5), 0, Iron),
                    Command.Remove((0, 0)),
                };
                world.Apply(edits, applied);
                Assert.Equal(Given<Displaced>(applied.Replaced).Length, 1);
                Assert.Sequence(Given<ulong>(applied.NoTarget), 1UL);
                applied.Removed(removed);
                Assert.Equal(Show(removed.Single().Part), Show(source));
            }
        }

        public static void AJamIsReportedMeteredAndExplained()
        {
            using (var world = Row(new Config { Lanes = 2 }, Giving(Iron), Eastward, Eastward))
            {
                world.Subscribe(Topics.Jams);
                world.JamSeconds = 2;
                Assert.Equal(world.JamSeconds, 2u);
                world.Apply(Command.Meter((1, 0), true));
                world.StepBy(600);
                Assert.Sequence(
                    Given<Event>(world.TakeEvents).Select(it => (it.What, it.Heading, it.Lane)),
                    (Happening.Jammed, East, Lane.Left),
                    (Happening.Jammed, East, Lane.Right));

                Assert.Equal((world.Meter((1, 0)), world.Meter((1, 0), Lane.Right)), (8UL, 4UL));
                Assert.Equal(world.Meter((2, 0)), null);
                var reading = Given<Reading>(world.Meters).Single();
                Assert.Equal((reading.Items, reading.ByLaneLeft), (8UL, 4UL));

                var cause = world.WhyStuck((1, 0)).Value;
                Assert.Equal((cause.Tile, cause.Reason), (new Tile(2, 0), Reason.DeadEnd));
                Assert.That(world.WhyStuck((9, 9)) == null);
                var asked = new Tile[] { (9, 9), (1, 0) };
                Assert.Sequence(Given<Stuck>(it => world.WhyEachStuck(asked, it)), default, cause);
                var odd = Given<Diagnostic>(world.Diagnostics).Single();
                Assert.Equal((odd.Tile, odd.Oddity), (cause.Tile, Oddity.PointsNowhere));
            }
        }

        public static void APortTakesWhatItHasCreditFor()
        {
            var ore = new Item(Iron, 5);
            var port = new Station(new Port()) { Facing = East };
            using (var world = Row(Giving(ore), Eastward, port))
            {
                world.Apply(
                    new[] { Command.Grant((2, 0), Iron, 2), Command.Grant((2, 0), Coal, 6) });
                world.StepBy(120);
                Assert.Sequence(Given<Arrival>(world.TakeArrivals).Select(it => it.Item), ore, ore);

                world.Apply(
                    new[] { Command.Grant((2, 0), null, 3), Command.Send((2, 0), Coal, 4) });
                var states = Given<PortState>(it => world.Ports(new Tile[] { (1, 0), (2, 0) }, it));
                Assert.Sequence(
                    states.Select(it => (it.IsPort, it.Backlog, it.Credit)),
                    (false, 0UL, 0UL),
                    (true, 4UL, 9UL));
                var byKind = new Records<Tally>(0);
                Assert.Equal(world.Credit((2, 0), byKind), 3UL);
                Assert.Sequence(byKind, new Tally(Coal, 6));
                Assert.Equal((world.Credit((1, 0), byKind), byKind.Count), (null, 0));
            }
        }

        public static void AChainAndItsItemsCanBeRead()
        {
            using (var world = Row(Eastward, Eastward, new Sink()))
            {
                world.Apply(Command.Fill(Coal, (0, 0), pitch: 2, setback: 0.5));
                var chain = Given<Chain>(it => world.ChainsAt((1, 0), it)).Single();
                Assert.Equal((chain.Start, chain.End), (ChainEnd.Open, ChainEnd.Part));
                Assert.Equal((chain.EndPart, chain.Index), (new Tile(2, 0), 1UL));
                Assert.Sequence<Tile>(
                    Given<Tile>(it => world.ChainTiles((1, 0), 0, it)), (0, 0), (1, 0));

                var item = Given<ChainItem>(it => world.ChainItems((1, 0), 0, it)).Single();
                Assert.Equal(item.Distance, 3L * Chain.UnitsPerTile / 2);
                Assert.Sequence(Given<Item>(it => world.ItemsOn((1, 0), it)), item.Item);
                Assert.That(!world.ChainItems((1, 0), 1, new Records<ChainItem>()));
                Assert.That(!world.Delivered((1, 0), new Records<Tally>()));
            }
        }

        public static void AMachinesStoreAndFaultsCanBeRead()
        {
            var lost = new Transformer(Transform.MoveOn(Exits.Only(9)));
            var chest = new Station(new Storage(3));
            using (var world = Row(Giving(Iron), new Processor(East, lost), chest))
            {
                world.StepBy(200);
                var store = world.Store((2, 0)).Value;
                Assert.Equal(store.Stored + store.Outgoing, 3UL);
                Assert.That(!store.AlarmIsSet && world.Store((0, 0)) == null);
                var fault = Given<Fault>(world.Faults).Single();
                Assert.Equal((fault.Tile, fault.First), (new Tile(1, 0), Misbehaviour.NoSuchExit));
            }
        }
    }
}
