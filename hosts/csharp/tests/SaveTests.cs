using System.Linq;
using static Beltwork.Tests.Fixtures;

namespace Beltwork.Tests
{
    internal static class SaveTests
    {
        public static void ALoadedWorldGoesOnAlikeWithAnotherKernelAndHasTheGamesBytes()
        {
            var own = Enumerable.Range(0, 300).Select(n => (byte)n).ToArray();
            var extra = new Records<byte>(0);
            using (var world = Line())
            using (var loaded = World.Load(Given<byte>(bytes => world.Save(bytes, own)), extra))
            {
                Assert.Sequence(extra, own);
                loaded.Kernel = Kernel.Scalar;
                Assert.That(loaded.Kernel == Kernel.Scalar && world.Kernel > Kernel.Scalar);
                world.StepBy(99);
                loaded.StepBy(99);
                loaded.Validate();
                Assert.Equal(loaded.StateHash(), world.StateHash());
            }
        }

        public static void ASaveMayBeLoadedFromTheListThatIsGivenTheGamesBytes()
        {
            var own = Enumerable.Range(0, 3000).Select(n => (byte)n).ToArray();
            using (var world = Line())
            {
                var bytes = new Records<byte>(Given<byte>(it => world.Save(it, own)).Length);
                world.Save(bytes, own);
                using (var loaded = World.Load(bytes.Array, bytes))
                {
                    Assert.Sequence(bytes, own);
                    Assert.Equal(loaded.StateHash(), world.StateHash());
                }
            }
        }

        public static void AWorldsOwnThreadsShareItsTicks()
        {
            using (var world = Line())
            {
                // One thread steps a whole line, so this needs another.
                world.Build((500, 0), Giving(Iron));
                world.Build((501, 0), Eastward);
                world.SetThreads(2);
                Assert.That(world.ParallelThreshold > 0);
                world.ParallelThreshold = 0;
                Assert.Equal(world.ParallelThreshold, 0UL);
                world.StepBy(5);
                Assert.That(world.Stats().ParallelTicks > 0);
            }
        }

        public static void LateInputIsMergedAndReplayedFromASnapshot()
        {
            using (var world = Line())
            using (var onTime = Line())
            using (var snapshot = new Snapshot())
            using (var log = new Log())
            using (var packet = Packet(50, Command.Remove((1, 0))))
            {
                Assert.Equal(snapshot.Tick, null);
                world.Snapshot(snapshot);
                log.Replay(world, 60);
                Assert.Equal((log.Merge(packet), snapshot.Tick), (50UL, 50UL));
                Assert.Equal((log.Merge(packet), log.Merge(log)), (null, null));
                world.Restore(snapshot);
                Assert.Equal(log.Replay(world, 60), 0);

                onTime.Remove((1, 0));
                onTime.StepBy(10);
                Assert.Equal((world.Tick, world.StateHash()), (60UL, onTime.StateHash()));

                log.ForgetBefore(55);
                world.Restore(snapshot);
                Assert.Refused(Status.InvalidArgument, () => log.Replay(world, 60));
            }
        }

        public static void ALogListsItsBatchesAndAReplayThoseThatWereRefused()
        {
            using (var world = Line())
            using (var log = Packet(52, Command.SetPower(Mains, 2)))
            using (var batch = new Batch())
            {
                var entry = Given<LogEntry>(log.Batches).Single();
                Assert.Equal((entry.Tick, entry.Player), (52UL, 7u));
                Assert.That(log.At(52, 0, batch, out var player) && batch[0].Level == 2);
                Assert.That(player == 7 && !log.At(52, 1, batch, out _));

                var refusals = new Records<Refusal>();
                Assert.Equal(log.Replay(world, 60, refusals), 1);
                Assert.Sequence(
                    refusals.Select(it => (it.Tick, it.Player, it.Status)),
                    (52UL, 7u, Status.InvalidArgument));
            }
        }

        private static World Line()
        {
            var world = Row(Giving(Iron, Coal), Eastward, Eastward, new Sink { Rate = 3 });
            world.StepBy(50);
            return world;
        }

        /// <summary>A log with one command by player 7, which has been sent as bytes.</summary>
        private static Log Packet(ulong tick, Command command)
        {
            using (var log = new Log())
            using (var batch = new Batch { command })
            {
                log.Record(tick, 7, batch);
                return Log.Load(Given<byte>(log.Save));
            }
        }
    }
}
