using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Poolbench
{
    public sealed class Kind
    {
        public int Id, Size, Prewarm, Buffers, BufferSize, PeakLive;
        public int[] ComponentSizes = new int[0];
        public string Name;
    }

    // Events are in flat arrays, in which the collector has nothing to mark. Frame 0 is the load.
    sealed class Tape
    {
        public readonly List<Kind> Kinds = new List<Kind>();
        public readonly int[] Events, Starts;
        public readonly int LevelObjects, Frames, PeakLive;

        public Tape(string path)
        {
            if (File.ReadLines(path).First() != "poolbench-tape 1")
                throw new InvalidDataException(path + " is not a tape of version 1");
            var events = new List<int>();
            var starts = new List<int> { 0 };
            foreach (string line in File.ReadLines(path))
            {
                string[] words = line.Split(' ');
                if (words[0] == "level_objects")
                    LevelObjects = int.Parse(words[1]);
                if (words[0] == "kind")
                    Kinds.Add(ReadKind(words));
                if (words[0] == "load" || words[0] == "frame")
                {
                    for (int i = 1; i < words.Length; i++)
                        events.Add(int.Parse(words[i]));
                    starts.Add(events.Count);
                }
            }
            Events = events.ToArray();
            Starts = starts.ToArray();
            Frames = Starts.Length - 2;
            PeakLive = FindPeaks();
        }

        // Sets each kind's peak, and returns that of all together.
        int FindPeaks()
        {
            var live = new List<Kind>();
            var counts = new int[Kinds.Count + 1];
            int peak = 0;
            foreach (int item in Events)
            {
                if (item > 0)
                {
                    Kind kind = Kinds[item - 1];
                    live.Add(kind);
                    kind.PeakLive = Math.Max(kind.PeakLive, ++counts[item]);
                    peak = Math.Max(peak, live.Count);
                }
                else
                {
                    counts[live[-item - 1].Id]--;
                    live[-item - 1] = live[live.Count - 1];
                    live.RemoveAt(live.Count - 1);
                }
            }
            return peak;
        }

        Kind ReadKind(string[] words)
        {
            var sizes = new int[int.Parse(words[5])];
            for (int i = 0; i < sizes.Length; i++)
                sizes[i] = int.Parse(words[6 + i]);
            return new Kind
            {
                Id = Kinds.Count + 1,
                Size = int.Parse(words[1]),
                Prewarm = int.Parse(words[2]),
                Buffers = int.Parse(words[3]),
                BufferSize = int.Parse(words[4]),
                ComponentSizes = sizes,
                Name = string.Join(" ", words, 6 + sizes.Length, words.Length - 6 - sizes.Length)
            };
        }
    }
}
