using System;
using System.Globalization;
using System.IO;
using System.Linq;

namespace Beltwork.Portability
{
    /// <summary>The C# runner for the pinned list. See docs/contributing/checks.md.</summary>
    internal sealed class Runner
    {
        private readonly string stem;
        private readonly ulong middle, last, hash;

        private Runner(string folder, string[] pin)
        {
            Require(pin.Length == 4, "expected a name, two ticks and a hash");
            stem = Path.Combine(folder, pin[0]);
            middle = ulong.Parse(pin[1], CultureInfo.InvariantCulture);
            last = ulong.Parse(pin[2], CultureInfo.InvariantCulture);
            hash = ulong.Parse(pin[3], NumberStyles.HexNumber, CultureInfo.InvariantCulture);
        }

        private static int Main(string[] arguments)
        {
            var plays = arguments.Length == 3 && arguments[0] == "play";
            if (!plays && (arguments.Length < 3 || arguments[0] != "resume"))
            {
                Console.Error.WriteLine("expected `play FOLDER HOST` or `resume FOLDER HOST...`");
                return 2;
            }
            var place = "pins.txt";
            try
            {
                var pins = File.ReadAllLines(Path.Combine(arguments[1], place));
                Require(pins.Length > 0, "it lists no scenario");
                foreach (var pin in pins.Select(line => line.Split(' ')))
                {
                    foreach (var host in arguments.Skip(2))
                    {
                        place = $"{pin[0]}, for {host}";
                        new Runner(arguments[1], pin).Run(host, plays);
                    }
                }
                Console.WriteLine(plays
                    ? $"{arguments[2]} played {pins.Length} scenarios"
                    : $"resumed {pins.Length * (arguments.Length - 2)} saves");
                return 0;
            }
            catch (Exception error)
            {
                Console.Error.WriteLine($"error: {place}: {error.Message}");
                return 1;
            }
        }

        private static void Require(bool holds, string otherwise)
        {
            if (!holds)
            {
                throw new InvalidDataException(otherwise);
            }
        }

        private void Run(string host, bool plays)
        {
            var save = $"{stem}.{host}.save";
            using (var log = Log.Load(File.ReadAllBytes($"{stem}.log")))
            using (var world = World.Load(File.ReadAllBytes(plays ? $"{stem}.start" : save)))
            {
                if (plays)
                {
                    // So playing covers the library's threads, and resuming the caller's.
                    world.SetThreads(2);
                    world.ParallelThreshold = 0;
                    Require(log.Replay(world, middle) == 0, "a batch was refused");
                    var bytes = new Records<byte>();
                    world.Save(bytes);
                    File.WriteAllBytes(save, bytes.ToArray());
                }
                Require(world.Tick == middle, $"it is at tick {world.Tick}, and not at {middle}");
                Require(log.Replay(world, last) == 0, "a batch was refused");
                var found = world.StateHash();
                Require(found == hash, $"the hash is {found:x16}, and {hash:x16} is pinned");
            }
        }
    }
}
