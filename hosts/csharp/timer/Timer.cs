using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;

namespace Beltwork.Benchmark
{
    /// <summary>
    /// Times frames of a save, as tests/portability/examples/timer.rs does in Rust.
    /// </summary>
    internal static class Timer
    {
        private const int WarmUp = 100;
        private const int Frames = 501;

        private static int Main(string[] arguments)
        {
            if (arguments.Length != 2 || !int.TryParse(arguments[1], out var side))
            {
                Console.Error.WriteLine("expected a save, and the side of the square to view");
                return 2;
            }
            var camera = new Rect(0, 0, side, side);
            var items = new Records<VisibleItem>();
            var steps = new long[Frames];
            var views = new long[Frames];
            using (var world = World.Load(File.ReadAllBytes(arguments[0])))
            {
                for (var frame = -WarmUp; frame < Frames; frame++)
                {
                    var start = Stopwatch.GetTimestamp();
                    world.Step();
                    var stepped = Stopwatch.GetTimestamp();
                    world.View(camera, 0.5f, items);
                    views[Math.Max(frame, 0)] = Stopwatch.GetTimestamp() - stepped;
                    steps[Math.Max(frame, 0)] = stepped - start;
                }
                var hash = world.StateHash();
                Console.WriteLine($"{Median(steps)} {Median(views)} {items.Count} {hash:x16}");
            }
            return 0;
        }

        /// <summary>In microseconds.</summary>
        private static string Median(long[] times)
        {
            Array.Sort(times);
            var microseconds = times[times.Length / 2] * 1e6 / Stopwatch.Frequency;
            return microseconds.ToString("F1", CultureInfo.InvariantCulture);
        }
    }
}
