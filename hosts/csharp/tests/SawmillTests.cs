using System.Collections.Generic;
using Beltwork.Samples;
using static Beltwork.Tests.Fixtures;

namespace Beltwork.Tests
{
    /// <summary>
    /// <code>
    /// A>MM>Y
    ///   MM
    ///   Z
    /// </code>
    /// </summary>
    internal static class SawmillTests
    {
        public static void TheSawmillOfRulesSortsTheLogs()
        {
            using (var world = Yard())
            {
                world.Build((2, 0), Sawmill.Building(Sawmill.Rules()));
                world.StepBy(600);
                AssertSorted(world);
            }
        }

        public static void SoDoesTheOneBehindAPort()
        {
            using (var world = Yard())
            {
                var sawmill = new BluntingSawmill(world, (2, 0));
                var (arrivals, orders) = (new Records<Arrival>(), new List<Command>());
                while (world.Tick < 600)
                {
                    world.Step();
                    world.TakeArrivals(arrivals);
                    orders.Clear();
                    foreach (var log in arrivals)
                    {
                        sawmill.Receive(log, orders);
                    }
                    sawmill.Update(world.Tick, orders);
                    world.Apply(orders);
                }
                AssertSorted(world);
                Assert.Equal(sawmill.Sawn, 20u);
            }
        }

        private static World Yard()
        {
            const Kind Log = Sawmill.Log;
            var logs = Giving(new Item(Log, 45), new Item(Log, 29), new Item(Log, 30));
            logs.Count = 30;
            var world = Row(logs, Eastward);
            world.Build((4, 0), Eastward);
            world.Build((5, 0), new Sink());
            world.Build((2, 2), new Sink());
            return world;
        }

        private static void AssertSorted(World world)
        {
            Assert.Sequence(Delivered(world, (5, 0)), new Tally(Sawmill.Plank, 20));
            Assert.Sequence(Delivered(world, (2, 2)), new Tally(Sawmill.Log, 10));
        }
    }
}
