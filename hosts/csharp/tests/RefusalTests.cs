using System;
using System.Linq;
using static Beltwork.Direction;
using static Beltwork.Tests.Fixtures;

namespace Beltwork.Tests
{
    internal static class RefusalTests
    {
        public static void ABadCommandIsNamedAndItsBatchChangesNothing()
        {
            var bad = new (Part Part, string Setting)[]
            {
                (new Belt(East) { Speed = double.NaN }, "speed"),
                (new Belt(East | West), "facing"),
                (new Belt((Direction)99), "facing"),
                (new Source(East), "item"),
                (new Station(null), "machine"),
                (null, "part"),
                // The library would read each of these zeros as a default.
                (new Belt(East) { Speed = 0 }, "speed"),
                (new Sink { Rate = 0 }, "rate"),
                (new Sink { Width = 0 }, "width"),
                (new Inserter(East) { Reach = 0 }, "reach"),
                (new Station(new Transformer { Rules = { new Rule(Iron) { PayloadsBelow = 0 } } }),
                    "payloads_below"),
            };
            using (var world = Row(Eastward))
            {
                var before = world.StateHash();
                foreach (var it in bad)
                {
                    var batch = new[] { Command.Remove((0, 0)), Command.Build((1, 0), it.Part) };
                    var refusal = Assert.Throws<BeltworkException>(() => world.Apply(batch));
                    Assert.Equal(refusal.Command, 1);
                    Assert.That(
                        refusal.Message.Contains($"command 1: `{it.Setting}"), refusal.Message);
                }
                Assert.Refused(Status.InvalidArgument, () => world.Apply(default(Command)));
                var sink = new Sink();
                Assert.Refused(
                    Status.Mismatch, () => world.Apply(Command.Reconfigure((0, 0), sink)));
                Assert.Equal(world.StateHash(), before);
            }
        }

        public static void ABadSettingSaysWhatIsAllowed()
        {
            var refusal = Assert.Refused(
                Status.InvalidArgument, () => Row(new Config { Lanes = 3 }));
            Assert.Equal(refusal.Message, "`lanes` must be from 1 to 2, but is 3");
            Assert.Equal(refusal.Command, null);
            Assert.Refused(Status.InvalidArgument, () => Row(new Config { TickRate = 0 }));
            Assert.Refused(Status.InvalidArgument, () => new Config().CheckPart(new Belt()));
            using (var world = new World())
            {
                Assert.Refused(Status.InvalidArgument, () => world.SetThreads(0));
                Assert.Refused(Status.InvalidArgument, () => world.JamSeconds = 0);
                Assert.Refused(Status.InvalidArgument, () => world.Kernel = (Kernel)99);
                var nowhere = new Rect(0, 0, double.NaN, 1);
                var items = new Records<VisibleItem>();
                Assert.Refused(Status.InvalidArgument, () => world.View(nowhere, 1, items));
            }
        }

        public static void BadFilesAreRefused()
        {
            using (var world = Row(Eastward))
            {
                var save = Given<byte>(bytes => world.Save(bytes));
                Assert.Refused(
                    Status.Damaged, () => World.Load(save.Take(save.Length - 1).ToArray()));
                Assert.Refused(Status.WrongFormat, () => Log.Load(save));
                Assert.Throws<BeltworkException>(() => World.Load(Array.Empty<byte>()));
                Assert.Throws<ArgumentNullException>(() => World.Load(null));
            }
        }

        public static void ANullListOrHandleIsNamed()
        {
            using (var world = Row(Eastward))
            using (var stamp = world.Copy((0, 0), (0, 0)))
            using (var applied = new Applied())
            using (var log = new Log())
            {
                var calls = new (string Name, Action Call)[]
                {
                    ("records", () => world.TakeEvents(null)),
                    ("bytes", () => world.Save(null)),
                    ("into", () => world.Snapshot(null)),
                    ("from", () => world.Restore(null)),
                    ("stamp", () => world.Fits(null, (0, 0))),
                    ("stamp", () => world.Paste(null, (0, 0))),
                    ("batch", () => stamp.Commands((0, 0), Model.Tiles, null)),
                    ("batch", () => applied.Inverse(null)),
                    ("batch", () => log.Record(0, 0, null)),
                    ("batch", () => log.At(0, 0, null, out _)),
                    ("other", () => log.Merge(null)),
                    ("world", () => log.Replay(null, 1)),
                };
                foreach (var it in calls)
                {
                    Assert.Equal(Assert.Throws<ArgumentNullException>(it.Call).ParamName, it.Name);
                }
            }
        }

        public static void WhatIsDisposedOfThrowsAndMayBeDisposedOfAgain()
        {
            var world = Row(Eastward);
            var applied = new Applied();
            applied.Dispose();
            Assert.Throws<ObjectDisposedException>(() => world.Remove((0, 0), applied));
            Assert.That(world.Part((0, 0)) is Belt);

            world.Dispose();
            world.Dispose();
            Assert.Throws<ObjectDisposedException>(world.Step);
            Assert.Throws<ObjectDisposedException>(() => Given<Tile>(world.Parts));
        }
    }
}
