using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;

namespace Poolbench
{
    // Puts a new pool through one trial of `poolbench check`, and tells what happened. poolbench
    // judges. ../README.md explains the trials and their answers.
    sealed class Checker
    {
        // Ends a trial early. Its message is the answer.
        sealed class Answer : Exception
        {
            public Answer(string message) : base(message) { }
        }

        const int PartsInEntity = 2;

        readonly PoolClass found;
        readonly Kind kind = new Kind { Id = 1, Name = "shot", ComponentSizes = new[] { 8 } };
        readonly Queue<Entity> held = new Queue<Entity>();
        readonly HashSet<Entity> isHeld = new HashSet<Entity>(), everLent = new HashSet<Entity>();
        KindPool pool;
        long partsAtMark, reused;

        Checker(PoolClass found) { this.found = found; }

        public static void Run(IEnumerable<string> trials)
        {
            PoolClass found = PoolClass.Find();
            foreach (string trial in trials)
                Console.Error.WriteLine("poolbench-check " + new Checker(found).AnswerTo(trial));
        }

        string AnswerTo(string trial)
        {
            bool isScript = trial.Contains(",");
            try
            {
                return isScript ? PlayScript(trial) : TryMisuse(trial);
            }
            catch (Answer answer)
            {
                return isScript ? answer.Message : "fail " + InWords(answer.Message);
            }
            catch (Exception exception)
            {
                return "fail " + Describe(exception);
            }
        }

        static string InWords(string answer) =>
            answer.StartsWith("twice") ? "it then lent one object to two owners"
            : answer == "dirty" ? "it then lent an object that was not reset"
            : Regex.Replace(answer, @"^full \d+ ", "");

        static string Describe(Exception exception)
        {
            Exception cause = exception.GetBaseException();
            return cause.GetType().Name + ": " + Regex.Replace(cause.Message, @"\s+", " ");
        }

        // A constructor that asks for a capacity is given `room`.
        void Open(int room)
        {
            kind.PeakLive = room;
            pool = KindPool.Open(found, new List<Kind> { kind }, true)[0];
            Mark();
        }

        void Mark()
        {
            partsAtMark = Entity.PartsMade;
            reused = 0;
        }

        string PlayScript(string script)
        {
            var steps = Regex.Matches(script, @"([a-z])(\d*)").Cast<Match>().Select(match => new
            {
                Call = match.Groups[1].Value[0],
                Count = int.Parse("0" + match.Groups[2].Value)
            }).ToList();
            int live = 0;
            Open(steps.Max(step => step.Call == 'w' ? step.Count
                                 : step.Call == 'a' ? live += step.Count : live -= step.Count));
            foreach (var step in steps)
            {
                if (step.Call == 'w')
                    Prewarm(step.Count);
                else if (step.Call == 'a')
                    Acquire(step.Count);
                else if (step.Call == 'r')
                    Release(step.Count);
                else
                    Mark();
            }
            return "done " + (Entity.PartsMade - partsAtMark) / PartsInEntity + " " + reused;
        }

        void Prewarm(int count)
        {
            if (found.Prewarm != null)
            {
                pool.Prewarm(count);
                return;
            }
            Acquire(count);
            Release(count);
        }

        void Acquire(int count)
        {
            for (int i = 0; i < count; i++)
            {
                Entity entity = AcquireOne();
                if (!isHeld.Add(entity))
                    throw new Answer("twice " + held.Count);
                if (entity.Body.Age != 0 || entity.Components[0].Ticks != 0)
                    throw new Answer("dirty");
                if (!everLent.Add(entity))
                    reused++;
                held.Enqueue(Dirtied(entity));
            }
        }

        Entity AcquireOne()
        {
            string reason = "it returned null";
            try
            {
                Entity entity = pool.Acquire();
                if (entity != null)
                    return entity;
            }
            catch (Exception exception)
            {
                reason = Describe(exception);
            }
            throw new Answer("full " + held.Count + " " + reason);
        }

        static Entity Dirtied(Entity entity)
        {
            entity.Body.Age = entity.Components[0].Ticks = 1;
            return entity;
        }

        void Release(int count)
        {
            for (int i = 0; i < count; i++)
            {
                isHeld.Remove(held.Peek());
                pool.Release(held.Dequeue());
            }
        }

        string TryMisuse(string name)
        {
            switch (name)
            {
                case "release-twice": return AfterReleasing(lent => lent);
                case "release-null": return AfterReleasing(lent => null);
                case "foreign": return AfterReleasing(lent => Dirtied(new Entity(kind)));
                case "trim": return TryTrim();
                case "idle-limit": return TryIdleLimit();
                default: return "skip";
            }
        }

        // Releases an object, and then the wrong one. Then it takes what waits in the pool.
        string AfterReleasing(Func<Entity, Entity> wrongOne)
        {
            Open(32);
            Acquire(2);
            Entity lent = held.Peek();
            Release(1);
            pool.Release(wrongOne(lent));
            Acquire(2);
            Spike(1000);
            return "pass";
        }

        // False if the pool is full.
        bool TryAcquire()
        {
            try
            {
                Acquire(1);
                return true;
            }
            catch (Answer answer) when (answer.Message.StartsWith("full"))
            {
                return false;
            }
        }

        // Returns how many it lent: `most`, unless it filled up.
        int Spike(int most)
        {
            while (held.Count < most && TryAcquire()) { }
            int count = held.Count;
            Release(count);
            return count;
        }

        string TryTrim()
        {
            if (found.Trim == null)
                return "fail it has no Trim()";
            Open(100);
            int count = Spike(100);
            found.Trim.Invoke(pool.Instance,
                              found.Trim.GetParameters().Select(each => each.DefaultValue).ToArray());
            Spike(count);
            return reused <= count / 2 ? "pass" : $"fail it kept {reused} of {count} idle objects";
        }

        string TryIdleLimit()
        {
            const int Limit = 4;
            Open(Limit);
            int wanted = SetIdleLimit(Limit) ? 100 : 20000, count = Spike(wanted);
            Spike(count);
            return reused < wanted ? "pass" : $"fail it kept all {count} idle objects";
        }

        bool SetIdleLimit(int limit)
        {
            foreach (MemberInfo member in found.Type.GetMembers(BindingFlags.Public | BindingFlags.Instance)
                .Where(each => Regex.IsMatch(each.Name, "^max|limit$", RegexOptions.IgnoreCase)))
            {
                var field = member as FieldInfo;
                var property = member as PropertyInfo;
                if (field?.FieldType == typeof(int) && !field.IsInitOnly)
                    field.SetValue(pool.Instance, limit);
                else if (property?.PropertyType == typeof(int) && property.GetSetMethod() != null)
                    property.SetValue(pool.Instance, limit);
                else
                    continue;
                return true;
            }
            return false;
        }
    }
}
