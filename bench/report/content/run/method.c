#include "report/content/run/cautions.h"

#include "analysis/advice.h"
#include "model/readings.h"
#include "report/content/run/labels.h"
#include "report/content/run/words.h"

static Table strategies_table(const Run *run) {
    Table table = {.headers = TEXTS("strategy", "runtime", "design")};
    FOR_EACH (note, run->strategies) {
        table_row(&table, note->name);
        table_text(&table, note->name);
        const RuntimeNote *runtime = run_runtime(run, note->runtime);
        table_text(&table, runtime ? runtime->label : run->runtimes.count > 0 ? "C" : "");
        table_text(&table,
                   note->option ? text_format("your own, from %s", note->option) : note->summary);
    }
    return table_pruned(table);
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
    FOR_EACH (runtime, run->runtimes) {
        add_fact(&table, runtime->label,
                 phrase_of(TEXTS(runtime->title, runtime->collector, runtime->settings)));
    }
    add_fact(&table, "poolbench", run->build.version);
    add_fact(&table, "Google Benchmark", run->build.benchmark);
    add_fact(&table, "hyperfine", run->build.hyperfine);
    add_fact(&table, "commit", run->commit);
    add_fact(&table, "date", run->date);
    add_fact(&table, "time measuring", run->seconds > 0 ? show_time(run->seconds * 1e9) : NULL);
    return table;
}

static TextList method_of(const Run *run) {
    TextList steps = TEXTS(
        "Each round starts a fresh process for every strategy, and they take turns, so all see the "
        "same machine. `none` is not pooling. The control is `none` measured again, in C with its "
        "code shifted.",
        text_format(
            "A strategy is faster or slower when its interval excludes 1 and the change "
            "exceeds both %s and the control's. It is the same when the interval lies "
            "within that tolerance, and otherwise unclear. The ratios' intervals hold "
            "together with 95%% confidence: in C, those of all the games of a run or a study, "
            "and those of its micro tests; elsewhere, those of one game.",
            show_percent(run->tolerance)));
    if (LIST_FIND(group, run->groups, !group_is_micro(group))) {
        say(&steps, "Every strategy must leave the game in the same state as `none`, or it fails.");
        say(&steps,
            "The mean frame comes from the rounds' totals, so it includes pauses. The worst "
            "frame is the highest of the frames' medians across rounds, which filters out "
            "interruptions. The longest frame is that of a typical round, unfiltered.");
        say(&steps, "Memory requested leaves out the allocator's overhead. "
                    "Memory held is what the process grew by, in whole pages.");
    }
    if (run_has_advice(run)) {
        say(&steps,
            "A kind gets a pool when that saves %s of the budget in the mean frame, or %s in a "
            "frame "
            "or a pause that comes at least every %s. A game is timed with all its kinds pooled, "
            "and "
            "the saving is shared out by their spawns. A call is close when the saving's interval, "
            "widened by a factor of two, holds the line.",
            show_percent(WORTHWHILE_BUDGET_SHARE), show_percent(WORTHWHILE_HITCH_SHARE),
            show_rough_time(WORTHWHILE_HITCH_INTERVAL_NS));
    }
    if (LIST_FIND(group, run->groups, group_is_micro(group))) {
        say(&steps, "Google Benchmark times acquire and release alone, in a steady state. A test "
                    "that would take minutes is cut short, and its figure is marked ~.");
    }
    return steps;
}

static TextList limits_of(const Run *run) {
    TextList limits =
        TEXTS("The figures hold for this machine and these versions. Measure again on "
              "the hardware that you ship on.");
    if (LIST_FIND(group, run->groups, !group_is_micro(group))) {
        say(&limits, "These frames draw nothing and play no sound, so go by the time saved rather "
                     "than by the ratio.");
        say(&limits,
            "A worst frame has no interval, and varies more between runs than a ratio does.");
    }
    if (LIST_FIND(group, run->groups, group_is_micro(group))) {
        say(&limits, "In a game, where the objects lie often matters more than what a call costs.");
    }
    if (run->misuse.count > 0) {
        say(&limits,
            "An unchecked mistake is undefined behaviour: one that was survived here may do "
            "harm elsewhere.");
    }
    return limits;
}

void add_method(Document *document, const Run *run) {
    document_heading(document, 2, "Method");
    document_named_list(document, "method", method_of(run));
    document_heading(document, 3, "Limits");
    document_named_list(document, "limits", limits_of(run));
    document_heading(document, 3, "Strategies and machine");
    document_named_table(document, "strategies", strategies_table(run));
    document_named_table(document, "machine", machine_table(run));
}
