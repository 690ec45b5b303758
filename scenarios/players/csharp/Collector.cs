using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Reflection;
using System.Runtime;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Poolbench
{
    static class Collector
    {
        public static readonly bool IsMono = Type.GetType("Mono.Runtime") != null;
        static readonly MethodInfo MemoryInfo = typeof(GC).GetMethod("GetGCMemoryInfo", Type.EmptyTypes);
        static readonly PropertyInfo PromotedBytes = MemoryInfo?.ReturnType.GetProperty("PromotedBytes");

        // Mono's own count of allocated bytes is always 0 under Boehm.
        [DllImport("__Internal")]
        static extern UIntPtr GC_get_total_bytes();

        public static long AllocatedBytes()
        {
            return IsMono ? BoehmBytes() : GC.GetAllocatedBytesForCurrentThread();
        }

        static long BoehmBytes() { return (long)GC_get_total_bytes(); }

        // On .NET, what survives a full collection. GetTotalMemory would add what the finalizer's
        // thread happens to allocate after it. The calls are by name, as mcs does not know them.
        public static long LiveBytes()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            GC.Collect();
            object info = MemoryInfo.Invoke(null, null);
            return (long)PromotedBytes.GetValue(info);
        }

        // What is on the heap before a game. .NET keeps its cache of casts there, and doubles it when
        // addresses happen to collide, so that is first filled to its limit. Reflection settles
        // after a few calls.
        public static long SettledLiveBytes()
        {
            Type[] types = typeof(object).Assembly.GetExportedTypes();
            foreach (Type target in types.Where(type => type.IsInterface).Take(20))
                Array.ForEach(types, type => target.IsAssignableFrom(type));
            return Enumerable.Range(0, 3).Select(attempt => LiveBytes()).ToArray().Last();
        }

        // Of every generation: a collection of an older one counts for the youngest too.
        public static int Collections() { return GC.CollectionCount(0); }

        public static long NowNs()
        {
            return (long)(Stopwatch.GetTimestamp() * (1e9 / Stopwatch.Frequency));
        }

        // What the collector's figures depend on, in one line.
        public static string Settings()
        {
            string variables = IsMono ? "^(GC_|MONO_GC_)" : "^(DOTNET|COMPlus)_gc";
            var parts = Environment.GetEnvironmentVariables().Keys.Cast<string>()
                .Where(name => Regex.IsMatch(name, variables, RegexOptions.IgnoreCase))
                .OrderBy(name => name, StringComparer.Ordinal)
                .Select(name => name + "=" + Environment.GetEnvironmentVariable(name)).ToList();
            if (!parts.Any())
                parts.Add(IsMono ? "no GC_ variables" : "no DOTNET_gc variables");
            if (!IsMono)
                parts.Insert(0, string.Format("{0} mode, generation 0 of {1:G3} MiB",
                                              GCSettings.IsServerGC ? "server" : "workstation",
                                              YoungestGenerationBytes() / 1048576.0));
            return string.Join(", ", parts);
        }

        // Measured from one collection to the next: .NET takes it from the processor's cache, and
        // does not tell.
        static long YoungestGenerationBytes()
        {
            GC.Collect();
            long start = AllocatedBytes();
            for (int seen = Collections(); Collections() == seen;)
                GC.KeepAlive(new byte[1000]);
            return AllocatedBytes() - start;
        }

        // Goes on replacing as many of each kind as the game had alive, in batches of about 16 KiB.
        // A pause is a batch in which there was a collection.
        public static void MeasurePauses(Tape tape, Results results)
        {
            const int Pauses = 3;
            Kind[] kinds = tape.Events.Where(item => item > 0).Take(4096)
                               .Select(item => tape.Kinds[item - 1]).ToArray();
            if (kinds.Length == 0)
                return;
            double bytesEach = kinds.Average(kind =>
                64.0 + kind.Size + kind.ComponentSizes.Sum() + kind.Buffers * (long)kind.BufferSize);
            int batch = (int)Math.Ceiling(16384 / bytesEach);
            Entity[][] live = tape.Kinds.Select(kind => new Entity[kind.PeakLive]).ToArray();
            var made = new long[live.Length];
            var pauses = new List<long>(Pauses + 1);
            long firstBytes = 0;
            for (int next = 0; pauses.Count <= Pauses;)
            {
                int seen = Collections();
                long start = NowNs() - Turns.WaitedNs(); // another program's turn is no pause
                for (int i = 0; i < batch; i++)
                {
                    Kind kind = kinds[next];
                    live[kind.Id - 1][made[kind.Id - 1]++ % kind.PeakLive] = new Entity(kind);
                    next = next + 1 == kinds.Length ? 0 : next + 1;
                }
                if (Collections() == seen)
                    continue;
                pauses.Add(NowNs() - Turns.WaitedNs() - start);
                if (pauses.Count == 1)
                    firstBytes = AllocatedBytes();
            }
            results.Add("collection_bytes", (AllocatedBytes() - firstBytes) / Pauses);
            // The first came after only part of a cycle.
            results.Add("pause_ns", pauses.Skip(1).OrderBy(pause => pause).ElementAt(Pauses / 2));
        }
    }
}
