// Plays a tape with the pool that it was compiled with: player.exe TAPE RESULTS PASS STRATEGY
// ../README.md explains the tape, the objects and the results.
using System;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;

namespace Poolbench
{
    sealed class Results
    {
        readonly StringBuilder lines = new StringBuilder();

        public void Add(string name, params long[] values)
        {
            lines.Append(name);
            foreach (long value in values)
                lines.Append(' ').Append(value);
            lines.Append('\n');
        }

        public void Write(string path)
        {
            File.WriteAllText(path, "poolbench-results 1\n" + lines + "end\n");
        }
    }

    static class Player
    {
        static Entity[] level;

        static Game NewGame(Tape tape, string strategy)
        {
            return strategy == "floor" ? (Game)new FloorGame(tape) : new EntityGame(tape);
        }

        static Results CheckPass(Tape tape, string strategy)
        {
            PlayTimed(tape, NewGame(tape, strategy)); // a first call may allocate for the runtime
            long[] digests = new long[tape.Frames], parts = new long[tape.Frames];
            long[] bytes = new long[tape.Frames];
            Game game = NewGame(tape, strategy);
            bool weighs = !Collector.IsMono; // Boehm counts whole pages, with the gaps in them
            long empty = GC.GetTotalMemory(weighs), peak = 0;
            int measuredCount = 0;
            game.Load();
            for (int i = 0; i < tape.Frames; i++)
            {
                long partsBefore = Entity.PartsMade, bytesBefore = Collector.AllocatedBytes();
                game.PlayFrame(i + 1);
                bytes[i] = Collector.AllocatedBytes() - bytesBefore;
                parts[i] = Entity.PartsMade - partsBefore;
                digests[i] = game.Digest();
                if (weighs && (game.Count > measuredCount * 1.1 || i + 1 == tape.Frames))
                {
                    peak = Math.Max(peak, GC.GetTotalMemory(true) - empty);
                    measuredCount = game.Count;
                }
            }
            GC.KeepAlive(game);
            var results = new Results();
            if (weighs)
                results.Add("peak_bytes", peak);
            results.Add("digests", digests);
            results.Add("allocations", parts);
            results.Add("allocated_bytes", bytes);
            return results;
        }

        static Results PlayTimed(Tape tape, Game game)
        {
            var frameNs = new long[tape.Frames];
            long start = Collector.NowNs();
            game.Load();
            long loadNs = Collector.NowNs() - start;
            int collectionsBefore = Collector.Collections();
            for (int i = 0; i < tape.Frames; i++)
            {
                start = Collector.NowNs();
                game.PlayFrame(i + 1);
                frameNs[i] = Math.Max(1, Collector.NowNs() - start); // Mono's tick is 100 ns
            }
            int collections = Collector.Collections() - collectionsBefore;
            var results = new Results();
            results.Add("frame_ns", frameNs);
            results.Add("digest", game.Digest());
            results.Add("load_ns", loadNs);
            results.Add("collections", collections);
            return results;
        }

        static Results TimePass(Tape tape, string strategy)
        {
            PlayTimed(tape, NewGame(tape, strategy)); // for the JIT compiler
            var scenery = new Kind();
            level = new Entity[tape.LevelObjects];
            for (int i = 0; i < level.Length; i++)
                level[i] = new Entity(scenery);
            Game game = NewGame(tape, strategy);
            // As after a level has loaded. On .NET, two make the level as old as it will get.
            for (int i = 0; i < (Collector.IsMono ? 1 : 2); i++)
                GC.Collect();
            Results results = PlayTimed(tape, game);
            if (strategy == "none")
                Collector.MeasurePauses(tape, results);
            return results;
        }

        [DllImport("libc")]
        static extern void _exit(int status);

        static void Main(string[] arguments)
        {
            int status = 0;
            try
            {
                var tape = new Tape(arguments[0]);
                string pass = arguments[2], strategy = arguments[3];
                Results results =
                    pass == "check" ? CheckPass(tape, strategy) : TimePass(tape, strategy);
                results.Write(arguments[1]);
            }
            catch (Exception exception)
            {
                Exception cause = exception.GetBaseException();
                Console.Error.WriteLine(cause.StackTrace.Split('\n')[0]);
                Console.Error.WriteLine(cause.GetType().Name + ": " + cause.Message);
                status = 1;
            }
            _exit(status); // Mono with Boehm would wait 2 s in an ordinary exit
        }
    }
}
