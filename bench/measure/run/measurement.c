#include "measure/run/measurement.h"

#include "base/progress.h"
#include "measure/build/cores.h"
#include "measure/build/origin.h"
#include "measure/build/programs.h"
#include "measure/check/admission.h"
#include "measure/execute/micro.h"
#include "measure/plan/allowance.h"
#include "measure/run/cold.h"
#include "measure/run/misuse.h"
#include "measure/run/warmed.h"
#include "protocol/clock.h"
#include "protocol/micro.h"

static const double MISUSE_SECONDS = 10;

static GroupRun *make_workers(Plan *plan) {
    Run *run = &plan->run;
    GroupRun *group_runs = NEW(GroupRun, run->groups.count);
    WorkerList all = {0};
    for (size_t i = 0; i < run->groups.count; ++i) {
        Group *group = &run->groups.items[i];
        const RunSpec *spec = &plan->specs.items[i];
        Worker *worker = NEW(Worker, group->cases.count + 1);
        group_runs[i] = (GroupRun){.group = group, .spec = spec, .workers = worker};
        FOR_EACH (item, group->cases) {
            *worker = (Worker){.spec = spec,
                               .strategy = plan_strategy(plan, group, item->strategy),
                               .warms = true,
                               .failure = item->failure};
            LIST_PUSH(all, worker++);
        }
        *worker = (Worker){
            .spec = spec, .strategy = group_runs[i].workers->strategy, .layout = 1, .warms = true};
        LIST_PUSH(all, worker);
    }
    workers_build(all);
    return group_runs;
}

static void build_micro_programs(const Plan *plan) {
    LIST_OF(Program) programs = {0};
    FOR_EACH (cell, plan->run.micro) {
        FOR_EACH (item, cell->cases) {
            const StrategyInfo *strategy = strategy_find(plan->strategies, item->strategy);
            if (!item->failure) {
                LIST_PUSH(programs, micro_program(strategy, cell, 0));
            }
        }
        LIST_PUSH(programs, micro_program(plan->strategies.items, cell, 1));
    }
    programs_require(programs.items, programs.count);
}

static void note_if_short_of_cores(Run *run) {
    bool threaded = false;
    FOR_EACH (group, run->groups) {
        threaded = threaded || group->threaded;
    }
    FOR_EACH (cell, run->micro) {
        threaded = threaded || micro_is_threaded(cell->pattern);
    }
    if (threaded && run->machine.cores < 2) {
        LIST_PUSH(run->notes, "Only one core was available, so threads did not run side by side.");
    }
}

Measurement measurement_prepare(Plan *plan, TextList waived) {
    gnuplot_require();
    FOR_EACH (group, plan->run.groups) {
        if (group_stands_alone(group) && !group->runtime) {
            hyperfine_find(&plan->run);
            break;
        }
    }
    origin_describe(&plan->run);
    note_if_short_of_cores(&plan->run);
    pools_admit(plan, waived);
    build_micro_programs(plan);
    return (Measurement){.plan = plan, .group_runs = make_workers(plan)};
}

static double seconds_for(const Run *run, const GroupRun *group_runs, size_t count) {
    double seconds = 0;
    for (const GroupRun *group_run = group_runs; group_run < group_runs + count; ++group_run) {
        seconds +=
            run_spec_expected_seconds(group_run->spec, group_run->group->cases.count, run->quick);
    }
    return seconds;
}

// The points of one sweep, or of one part of a study.
static size_t group_runs_of_one_sweep(const GroupRun *group_runs, size_t count) {
    const Group *first = group_runs->group;
    size_t same = 1;
    while (same < count && text_equal(group_runs[same].group->scenario, first->scenario) &&
           text_equal(group_runs[same].group->context.study, first->context.study) &&
           text_equal(group_runs[same].group->context.part, first->context.part)) {
        ++same;
    }
    return same;
}

static void measure_groups(const Run *run, GroupRun *group_runs, double seconds_after) {
    for (size_t left = run->groups.count; left > 0;) {
        size_t count = group_runs_that_fit(group_runs, group_runs_of_one_sweep(group_runs, left));
        const Group *group = group_runs->group;
        const char *study = group->context.study;
        progress_stage(study ? text_format("measuring %s: %s", study, group->context.part)
                             : text_format("measuring %s", group->scenario),
                       seconds_for(run, group_runs, count),
                       seconds_for(run, group_runs + count, left - count) + seconds_after);
        group_runs_measure(run, group_runs, count);
        for (; count > 0; --count, --left, ++group_runs) {
            group = group_runs->group;
            if (group_stands_alone(group) && !group->runtime && run->build.hyperfine) {
                cold_measure(group_runs, run->quick);
            }
            if (group_stands_alone(group) && !group->prewarmed) {
                warmed_measure(run, group_runs);
            }
        }
    }
}

static bool is_users_program(const Worker *worker) {
    const Runtime *runtime = worker->spec->runtime;
    return worker->strategy->is_users ||
           (runtime && (runtime->command.count > 0 || runtime->scene));
}

// A built-in program that dies says nothing about a pool: it could not be measured.
static Status note_failure(bool is_users, bool died, Run *run, Status status) {
    run->complete = run->complete && !died;
    bool is_finding = !died || is_users;
    return is_finding || status == STATUS_FINDING ? STATUS_FINDING : STATUS_CANNOT_TELL;
}

static Status conclude(const Measurement *measurement, TextList refused) {
    Run *run = &measurement->plan->run;
    Status status = STATUS_OK;
    run->complete = true;
    for (const GroupRun *group_run = measurement->group_runs;
         group_run < measurement->group_runs + run->groups.count; ++group_run) {
        for (const Worker *worker = group_run->workers;
             worker < group_run->workers + group_run->group->cases.count; ++worker) {
            if (worker->failure) {
                status = note_failure(is_users_program(worker), worker->died, run, status);
            }
        }
    }
    FOR_EACH (cell, run->micro) {
        FOR_EACH (item, cell->cases) {
            if (item->failure) {
                status = note_failure(
                    strategy_find(measurement->plan->strategies, item->strategy)->is_users,
                    !text_list_has(refused, item->strategy), run, status);
            }
        }
    }
    return status;
}

Status measurement_measure(const Measurement *measurement) {
    Plan *plan = measurement->plan;
    Run *run = &plan->run;
    TextList refused = {0};
    FOR_EACH (cell, run->micro) {
        FOR_EACH (item, cell->cases) {
            if (item->failure) {
                LIST_PUSH(refused, item->strategy);
            }
        }
    }
    double started = clock_seconds();
    double misuse_seconds = plan->misuse.count > 0 ? MISUSE_SECONDS : 0;
    measure_groups(run, measurement->group_runs, plan->micro_seconds + misuse_seconds);
    if (run->micro.count > 0) {
        progress_stage("measuring " MICRO_SCENARIO, plan->micro_seconds, misuse_seconds);
        micro_measure(run, plan->strategies, plan->micro_seconds, run->quick, plan->timeout);
    }
    pin_to_one_core(false);
    if (plan->misuse.count > 0) {
        progress_stage("making mistakes on purpose", misuse_seconds, 0);
        misuse_measure(plan->misuse, run);
    }
    progress_clear();
    run->seconds = clock_seconds() - started;
    return conclude(measurement, refused);
}
