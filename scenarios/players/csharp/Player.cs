// Plays a tape with the pool that it was compiled with: player.exe TAPE RESULTS PASS STRATEGY
// ../README.md explains the tape, the objects and the results.
// player.exe --check TRIAL... is the checker, and player.exe --settings describes the collector.
using System;
using System.IO;
using System.Linq;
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
        static PoolClass poolClass;

        static Game NewGame(Tape tape, string strategy)
        {
            if (strategy == "floor")
                return new FloorGame(tape);
            poolClass = poolClass ?? PoolClass.Find();
            return new EntityGame(tape, poolClass, strategy != "none");
        }

        // The first call of a method compiles it, and may allocate for the runtime.
        static void WarmUp(Tape tape, string strategy)
        {
            Game game = NewGame(tape, strategy);
            game.OpenPools();
            long playedNs;
            PlayTimed(tape, game, () => tape.Frames, out playedNs);
        }

        static Results CheckPass(Tape tape, string strategy)
        {
            WarmUp(tape, strategy);
            long[] digests = new long[tape.Frames], parts = new long[tape.Frames];
            long[] bytes = new long[tape.Frames];
            Game game = NewGame(tape, strategy);
            bool weighs = !Collector.IsMono; // Boehm counts whole pages, with the gaps in them
            long empty = weighs ? Collector.SettledLiveBytes() : 0, peak = 0;
            int measuredCount = 0;
            game.OpenPools();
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
                    peak = Math.Max(peak, Collector.LiveBytes() - empty);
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

        // `nextTurn` gives the frame up to which it may play.
        static Results PlayTimed(Tape tape, Game game, Func<int> nextTurn, out long playedNs)
        {
            var frameNs = new long[tape.Frames];
            long start = Collector.NowNs();
            game.Load();
            long loadNs = Collector.NowNs() - start + game.ConstructorsNs, waitedNs = 0;
            int collectionsBefore = Collector.Collections();
            for (int i = 0; i < tape.Frames;)
            {
                int last = nextTurn();
                waitedNs -= Turns.WaitedNs();
                for (; i < last; i++)
                {
                    start = Collector.NowNs();
                    game.PlayFrame(i + 1);
                    frameNs[i] = Math.Max(1, Collector.NowNs() - start); // Mono's tick is 100 ns
                }
                waitedNs += Turns.WaitedNs();
            }
            int collections = Collector.Collections() - collectionsBefore;
            playedNs = Math.Max(0, frameNs.Sum() - waitedNs);
            var results = new Results();
            results.Add("frame_ns", frameNs);
            results.Add("digest", game.Digest());
            results.Add("load_ns", loadNs);
            results.Add("collections", collections);
            return results;
        }

        static Results PlayLevel(Tape tape, string strategy, Func<int> nextTurn, out long playedNs)
        {
            Game game = NewGame(tape, strategy);
            game.OpenPools();
            // As after a level has loaded. On .NET, two make all as old as it will get, and neither
            // need look at what is that old already.
            for (int i = 0; i < (Collector.IsMono ? 1 : 2); i++)
                GC.Collect(Math.Min(1, GC.MaxGeneration));
            return PlayTimed(tape, game, nextTurn, out playedNs);
        }

        static Results TimePass(Tape tape, string strategy, Func<int> nextTurn)
        {
            var scenery = new Kind();
            level = new Entity[tape.LevelObjects];
            for (int i = 0; i < level.Length; i++)
                level[i] = new Entity(scenery);
            WarmUp(tape, strategy); // after the level, so that the game's pages have been touched
            nextTurn();
            Results results;
            long allPlaysNs = 0;
            int plays = 0, order;
            do
            {
                long playedNs;
                results = PlayLevel(tape, strategy, nextTurn, out playedNs);
                allPlaysNs += playedNs;
                plays++;
            } while ((order = nextTurn()) == 0);
            results.Add("played_ns", allPlaysNs / plays);
            if (strategy == "none" && order == tape.Frames)
                Collector.MeasurePauses(tape, results);
            return results;
        }

        static void Run(string[] arguments)
        {
            if (arguments[0] == "--check")
            {
                Checker.Run(arguments.Skip(1));
            }
            else if (arguments[0] == "--settings")
            {
                Console.WriteLine(Collector.Settings());
            }
            else
            {
                var tape = new Tape(arguments[0]);
                string pass = arguments[2], strategy = arguments[3];
                Func<int> allAtOnce = () => tape.Frames;
                Results results = pass == "check"
                    ? CheckPass(tape, strategy)
                    : TimePass(tape, strategy, pass == "turns" ? Turns.HandOver : allAtOnce);
                results.Write(arguments[1]);
            }
        }

        [DllImport("libc")]
        static extern void _exit(int status);

        static void Main(string[] arguments)
        {
            int status = 1;
            try
            {
                Run(arguments);
                status = 0;
            }
            catch (UnfitPoolException refusal)
            {
                Console.Error.WriteLine(refusal.Message);
                status = 2;
            }
            catch (Exception exception)
            {
                Exception cause = exception.GetBaseException();
                Console.Error.WriteLine(cause.StackTrace?.Split('\n')[0]);
                Console.Error.WriteLine(cause.GetType().Name + ": " + cause.Message);
            }
            _exit(status); // Mono with Boehm would wait 2 s in an ordinary exit
        }
    }
}
