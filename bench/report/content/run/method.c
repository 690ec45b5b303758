#include "report/content/run/method.h"

#include "analysis/advice.h"
#include "base/units.h"
#include "model/readings.h"
#include "report/content/run/scope.h"

static Table strategies_table(const Run *run) {
    Table table = {.headers = TEXTS("strategy", "design")};
    FOR_EACH (note, run->strategies) {
        table_row(&table, note->name);
        table_text(&table, note->name);
        table_text(&table,
                   note->option ? text_format("your own, from %s", note->option) : note->summary);
    }
    return table;
}

static void add_fact(Table *table, const char *name, const char *value) {
    if (value) {
        table_row(table, NULL);
        table_text(table, name);
        table_text(table, value);
    }
}

static Table machine_table(const Run *run) {
    Table table = {.headers = TEXTS("what", "value")};
    double memory = run->machine.memory_bytes;
    add_fact(&table, "machine", machine_show(&run->machine));
    add_fact(&table, "memory", memory > 0 ? show_bytes(memory) : NULL);
    add_fact(&table, "system", run->machine.system);
    add_fact(&table, "compiler", run->build.compiler);
    add_fact(&table, "flags", run->build.flags);
    add_fact(&table, "poolbench", run->build.version);
    add_fact(&table, "Google Benchmark", run->build.benchmark);
    add_fact(&table, "hyperfine", run->build.hyperfine);
    add_fact(&table, "commit", run->commit);
    add_fact(&table, "date", run->date);
    add_fact(&table, "time measuring", run->seconds > 0 ? show_time(run->seconds * 1e9) : NULL);
    return table;
}

static bool any_threaded(const Run *run) {
    FOR_EACH (group, run->groups) {
        if (group->threaded) {
            return true;
        }
    }
    return false;
}

static TextList frame_loop_method(const Run *run) {
    TextList steps = TEXTS(
        "Same work. Each scenario is compiled once for each strategy, with the same flags. Every "
        "strategy must give the digest of " BASELINE ", which has no pool, or it fails.",
        "Lockstep. A round starts a fresh process for each strategy on one core. They take turns "
        "at short slices of frames, in shuffled order, so all see the same machine. A round gives "
        "one sample of each ratio of total time.",
        "Intervals. A ratio is the 20% trimmed mean of its samples' logarithms. The intervals of "
        "a run, or of one study, hold together with 95% confidence, allowing for every look taken "
        "while rounds were added.",
        text_format("Verdicts. Faster or slower: the interval excludes 1, and the change exceeds "
                    "both the tolerance of %s and the control's. Same: the interval lies within "
                    "the tolerance. Otherwise unclear. Strategies tie when neither is faster than "
                    "the other by this rule.",
                    show_percent(run->tolerance)),
        "Tails. Each frame's time is its median across rounds; the worst frame and the frames "
        "over budget are taken from those. No frame is dropped, not even the first.",
        "Memory. Allocations and bytes are counted from outside the strategy, in an untimed pass. "
        "Peak memory is what was asked of the heap, a collector or mmap.");
    if (any_threaded(run)) {
        LIST_PUSH(steps, "Threads. Threaded cases can't share a core, so whole processes take "
                         "turns instead. Only the main thread's frame is timed.");
    }
    if (run_has_advice(run)) {
        LIST_PUSH(steps,
                  text_format("Advice. A pool is advised when it clearly saves %s of the "
                              "frame budget, in the mean frame or the worst. Outside a sweep, the "
                              "best pool is played again for this, pre-warmed to the peak.",
                              show_percent(WORTHWHILE_BUDGET_SHARE)));
    }
    return steps;
}

static TextList method_of(const Run *run) {
    TextList steps = run->groups.count > 0 ? frame_loop_method(run) : (TextList){0};
    if (run->micro.count > 0) {
        LIST_PUSH(steps, "Micro. Google Benchmark times acquire and release in a steady state, "
                         "in rounds of fresh processes whose order is shuffled. A cell that would "
                         "take minutes is cut short, and its figure is rough.");
    }
    if (plain_groups(run).count > 0) {
        LIST_PUSH(steps, "Cold processes. hyperfine times each scenario's program from start to "
                         "exit, with no shell, in shuffled rounds.");
    }
    if (run->misuse.count > 0) {
        LIST_PUSH(steps, "Misuse. Each mistake is made in a child process, which then plays on "
                         "and checks its objects.");
    }
    return steps;
}

static TextList limits_of(const Run *run) {
    TextList limits = TEXTS("The figures hold for this machine, compiler and C library. Measure "
                            "again on the hardware that you ship on.");
    if (run->groups.count > 0) {
        text_list_add_all(
            &limits,
            TEXTS(
                "A scenario's frame holds only its game logic. A real frame also draws and plays "
                "sound, so trust the microseconds and the share of the budget over the ratio.",
                "In lockstep each slice starts with caches that another process has used, much "
                "as a real frame does.",
                "Peak memory leaves out malloc's own overhead for each block, which flatters "
                "designs that allocate objects one by one.",
                "A worst frame has no interval, and varies more between runs than a ratio does."));
    }
    if (run->micro.count > 0) {
        LIST_PUSH(limits, "Micro figures are of the calls alone. In a frame, where the objects lie "
                          "often matters more.");
    }
    if (run->misuse.count > 0) {
        LIST_PUSH(limits, "An unchecked mistake is undefined behaviour: one that was survived "
                          "here may do harm elsewhere.");
    }
    return limits;
}

void method_add(Document *document, const Run *run) {
    if (run->strategies.count > 0) {
        document_heading(document, 2, "Strategies");
        document_table(document, strategies_table(run));
        document_name(document, "strategies");
    }
    document_heading(document, 2, "Machine and build");
    document_table(document, machine_table(run));
    document_name(document, "machine");
    document_heading(document, 2, "Method");
    document_list(document, method_of(run));
    document_name(document, "method");
    document_heading(document, 3, "Limits");
    document_list(document, limits_of(run));
    document_name(document, "limits");
}
