#include "measure/run/warmed.h"

#include "analysis/advice.h"
#include "analysis/summary.h"
#include "measure/execute/recording.h"

// The share of a group's time that this pass gets on top.
static const double WARMED_SHARE = 0.2;

void warmed_measure(const Run *run, const GroupRun *group_run) {
    Group *group = group_run->group;
    summarize_group(group, run->tolerance);
    const Case *pool = best_pool(run, group);
    if (!pool) {
        return;
    }
    RunSpec spec = run_spec_prewarmed(
        group_run->spec, (Kinds){.items = group->kinds.items, .count = group->kinds.count});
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
    group_runs_measure(run, &twin_run, 1);
    group->warmed_control_ns = twin.control_ns;
    if (workers[1].failure) {
        chosen->died = workers[1].died;
        chosen->failure = text_format("when pre-warmed, %s", workers[1].failure);
        group->cases.items[chosen - group_run->workers].failure = chosen->failure;
    }
}
