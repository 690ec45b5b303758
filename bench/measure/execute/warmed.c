// Plays the best pool against the baseline once more, pre-warmed as the advice will tell the user
// to. An empty pool allocates for the first burst just as no pool does, which hides its main use.
#include "analysis/advice.h"
#include "analysis/summary.h"
#include "measure/execute/group_run.h"

// The share of a group's time that this pass gets on top.
static const double WARMED_SHARE = 0.2;

void group_run_measure_warmed(const Run *run, const GroupRun *group_run) {
    Group *group = group_run->group;
    summarize_group(group, run->tolerance);
    const Case *pool = best_pool(run, group);
    if (!pool) {
        return;
    }
    RunSpec spec = run_spec_prewarmed(group_run->spec, group->kinds);
    spec.seconds *= WARMED_SHARE;
    Worker *chosen = &group_run->workers[pool - group->cases.items];
    Worker workers[] = {group_run->workers[0], *chosen, group_run->workers[group->cases.count]};
    for (size_t i = 0; i < COUNT_OF(workers); ++i) {
        workers[i].spec = &spec;
    }
    LIST_PUSH(group->warmed, case_new(BASELINE));
    LIST_PUSH(group->warmed, case_new(pool->strategy));
    Group twin = group_warmed(group);
    GroupRun twin_run = {.group = &twin, .spec = &spec, .workers = workers, .warmed = true};
    group_runs_measure(run, (GroupRuns){.items = &twin_run, .count = 1});
    group->warmed_control_ns = twin.control_ns;
    if (workers[1].failure) {
        chosen->died = workers[1].died;
        chosen->failure = text_format("when pre-warmed, %s", workers[1].failure);
        group->cases.items[chosen - group_run->workers].failure = chosen->failure;
    }
}
