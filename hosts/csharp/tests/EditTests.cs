using System.Linq;
using static Beltwork.Direction;
using static Beltwork.Tests.Fixtures;

namespace Beltwork.Tests
{
    internal static class EditTests
    {
        public static void ABatchHandsBackWhatItDisplacedAndHowToUndoIt()
        {
            using (var world = Row(Eastward, Eastward, Eastward))
            using (var applied = new Applied())
            using (var undo = new Batch())
            {
                var before = world.StateHash();
                var gem = new Item(Iron, 42);
                var put = Command.Put((1, 0), gem);
                world.Apply(new[] { put, put, Command.Send((9, 9), gem, 1) }, applied);
                Assert.Sequence(Given<ulong>(applied.NoRoom), 1UL);
                Assert.Sequence(Given<ulong>(applied.NoPort), 2UL);

                world.Remove((1, 0), applied);
                var lost = Given<Displaced>(applied.Displaced).Single();
                Assert.Equal((lost.Tile, lost.Item), (new Tile(1, 0), gem));
                Assert.Sequence<Tile>(Given<Tile>(applied.Reshaped), (0, 0), (1, 0), (2, 0));

                applied.Inverse(undo);
                world.Apply(undo, applied);
                Assert.Equal(world.StateHash(), before);
                Assert.Sequence(Given<Displaced>(applied.Displaced));
            }
        }

        public static void APartIsTurnedWhereItStands()
        {
            using (var world = Row(Eastward))
            {
                world.Rotate((0, 0));
                Assert.Equal(((Belt)world.Part((0, 0))).Facing, South);
            }
        }

        public static void AStampIsTurnedMirroredAndPasted()
        {
            using (var world = Row(Eastward, new Belt(South)))
            using (var stamp = world.Copy((0, 0), (1, 0)))
            using (var commands = new Batch())
            {
                stamp.Rotate();
                stamp.Mirror();
                Assert.Equal(stamp.Size, (1u, 2u));
                Assert.Equal(
                    (world.Fits(stamp, (1, -1)), world.Fits(stamp, (2, -1))), (false, true));
                world.Paste(stamp, (5, 5));
                stamp.Commands((7, 5), Model.Tiles, commands);
                world.Apply(commands);

                var pasted = Given<Tile>(world.Parts).Skip(2).ToList();
                Assert.Sequence<Tile>(pasted, (5, 5), (7, 5), (5, 6), (7, 6));
                var facings = pasted.Select(tile => ((Belt)world.Part(tile)).Facing);
                Assert.Sequence(facings, South, South, East, East);
            }
        }

        public static void AConvertedWorldIsEditedByEdge()
        {
            using (var tiles = Row(Giving(Iron), Eastward, new Sink()))
            using (var edges = tiles.ToEdgeModel())
            {
                var branch = Command.Connect((1, 0), South);
                Assert.Refused(Status.WrongModel, () => tiles.Apply(branch));
                edges.Apply(new[] { Command.Build((1, 1), new Sink()), branch });
                Assert.Equal(edges.FlowsOut((1, 0)), East | South);
                Assert.Sequence<Tile>(Given<Tile>(it => edges.Parents((1, 0), it)), (0, 0));

                edges.Apply(Command.Disconnect((1, 0), East));
                Assert.Sequence<Tile>(Given<Tile>(it => edges.Children((1, 0), it)), (1, 1));
            }
        }

        public static void ALargeBatchIsAppliedWhole()
        {
            using (var world = Row(Enumerable.Repeat<Part>(Eastward, 5000).ToArray()))
            {
                world.Apply(Command.Fill(Iron));
                var stats = world.Stats();
                Assert.Equal((stats.Chains, stats.Created, stats.Live), (1UL, 20000UL, 20000UL));
            }
        }
    }
}
