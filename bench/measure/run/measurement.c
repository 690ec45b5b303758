#include "measure/run/measurement.h"

#include "base/progress.h"
#include "measure/build/cores.h"
#include "measure/build/origin.h"
#include "measure/check/admission.h"
#include "measure/plan/allowance.h"
#include "measure/run/misuse.h"

static const double MISUSE_SECONDS = 10;

static GroupRuns build_group_runs(const Plan *plan) {
    GroupRuns group_runs = {0};
    WorkerList all = {0};
    FOR_EACH (group, plan->run.groups) {
        const RunSpec *spec = &plan->specs.items[group_runs.count];
        Worker *workers = NEW(Worker, group->cases.count + 1);
        for (size_t i = 0; i <= group->cases.count; ++i) {
            bool is_control = i == group->cases.count;
            const Case *item = &group->cases.items[is_control ? 0 : i];
            workers[i] = (Worker){.spec = spec,
                                  .strategy = plan_strategy(plan, group, item->strategy),
                                  .layout = is_control ? CONTROL_LAYOUT : 0,
                                  .warms = true,
                                  .failure = item->failure};
            LIST_PUSH(all, &workers[i]);
        }
        LIST_PUSH(group_runs, (GroupRun){.group = group, .spec = spec, .workers = workers});
    }
    workers_build(all);
    return group_runs;
}

static void note_if_short_of_cores(Run *run) {
    if (LIST_FIND(group, run->groups, group->threaded) && run->machine.cores < 2) {
        LIST_PUSH(run->notes, "Only one core was available, so threads did not run side by side.");
    }
}

static bool is_timed_cold(const Group *group) {
    return group_stands_alone(group) && !group->runtime;
}

Measurement measurement_prepare(Plan *plan, TextList waived) {
    gnuplot_require();
    if (LIST_FIND(group, plan->run.groups, is_timed_cold(group))) {
        hyperfine_find(&plan->run);
    }
    origin_describe(&plan->run);
    note_if_short_of_cores(&plan->run);
    pools_admit(plan, waived);
    return (Measurement){.plan = plan, .group_runs = build_group_runs(plan)};
}

static double seconds_for(const Run *run, GroupRuns group_runs) {
    double seconds = 0;
    FOR_EACH (each, group_runs) {
        seconds += run_spec_expected_seconds(each->spec, each->group, run->quick);
    }
    return seconds;
}

static void measure_groups(Run *run, GroupRuns waiting, double seconds_after) {
    while (waiting.count > 0) {
        GroupRuns batch = group_runs_take_batch(&waiting);
        const Group *first = batch.items->group;
        const char *study = first->context.study;
        progress_stage(study ? text_format("measuring %s: %s", study, first->context.part)
                             : text_format("measuring %s", first->scenario),
                       seconds_for(run, batch), seconds_for(run, waiting) + seconds_after);
        group_runs_measure(run, batch);
        FOR_EACH (each, batch) {
            run->build.benchmark = each->library ? each->library : run->build.benchmark;
            if (is_timed_cold(each->group) && run->build.hyperfine) {
                group_run_measure_cold(run, each);
            }
            if (group_stands_alone(each->group) && !each->group->prewarmed) {
                group_run_measure_warmed(run, each);
            }
        }
    }
}

static bool is_users_program(const Worker *worker) {
    const Runtime *runtime = worker->spec->runtime;
    return worker->strategy->is_users || (runtime && (!runtime->folder || runtime->scene));
}

// A built-in program that dies says nothing about a pool: it could not be measured.
static Status conclude(const Measurement *measurement) {
    Plan *plan = measurement->plan;
    bool has_finding = false;
    FOR_EACH (each, measurement->group_runs) {
        for (size_t i = 0; i < each->group->cases.count; ++i) {
            const Worker *worker = &each->workers[i];
            plan->run.complete &= !worker->died;
            has_finding |= worker->failure && (!worker->died || is_users_program(worker));
        }
    }
    if (has_finding) {
        return STATUS_FINDING;
    }
    return plan->run.complete ? STATUS_OK : STATUS_CANNOT_TELL;
}

Status measurement_measure(const Measurement *measurement) {
    Plan *plan = measurement->plan;
    Run *run = &plan->run;
    run->complete = true;
    double started = seconds_now();
    double misuse_seconds = plan->misuse.count > 0 ? MISUSE_SECONDS : 0;
    measure_groups(run, measurement->group_runs, misuse_seconds);
    pin_to_one_core(false);
    if (plan->misuse.count > 0) {
        progress_stage("making mistakes on purpose", misuse_seconds, 0);
        misuse_measure(plan->misuse, run);
    }
    progress_clear();
    run->seconds = seconds_now() - started;
    return conclude(measurement);
}
