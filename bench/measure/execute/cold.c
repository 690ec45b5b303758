// The hyperfine instrument: each program as a whole cold process. The group's rounds tell how many
// runs there is time for.
#include "analysis/statistics.h"
#include "base/cleanup.h"
#include "formats/foreign/results.h"
#include "measure/build/cores.h"
#include "measure/execute/group_run.h"
#include "measure/execute/shuffle.h"

enum { MIN_ROUNDS = 3, MAX_COLD_ROUNDS = 8, MAX_RUNS = 5 };
// The share of a group's time that its cold runs get on top.
static const double COLD_SHARE = 0.2;
static const double START_SECONDS = 0.002;

// One call per program, because an allocator has to come by the environment.
static double time_once(Worker *worker, int runs) {
    Launch program = worker_launch(worker, NULL);
    TextList words = LIST_MAP(TextList, word, program.arguments, text_shell_quote(*word));
    const char *path = path_join(scratch_folder(), "hyperfine.json");
    Launch launch = {.arguments = TEXTS("hyperfine", "-N", "--style", "none", "--runs",
                                        text_format("%d", runs), "--export-json", path, "--",
                                        text_join(words, " ")),
                     .environment = program.environment,
                     .timeout = worker->spec->timeout * runs};
    Outcome outcome = process_run(&launch);
    if (!outcome.ok) {
        worker->failure =
            text_format("as a cold process, hyperfine %s", outcome_describe(&outcome));
        worker->died = true;
        return NAN;
    }
    ForeignResults results = {0};
    Error error = {0};
    if (!foreign_read(path, &results, &error)) {
        die(STATUS_CANNOT_TELL, "cannot read hyperfine's results: %s", error.message);
    }
    return round(figure_value(&results.benchmarks.items[0].wall));
}

void group_run_measure_cold(const Run *run, const GroupRun *group_run) {
    Cases cases = group_run->group->cases;
    double pass_seconds = 0;
    FOR_EACH (item, cases) {
        if (!item->failure) {
            double ns = median(item->samples[METRIC_TOTAL]) + median(item->samples[METRIC_LOAD]);
            pass_seconds += ns * 1e-9 + START_SECONDS;
        }
    }
    double passes = COLD_SHARE * group_run->spec->seconds / pass_seconds;
    int rounds = (int)fmax(MIN_ROUNDS, fmin(passes, run->quick ? MIN_ROUNDS : MAX_COLD_ROUNDS));
    int runs = (int)fmax(1, fmin(passes / rounds, MAX_RUNS));
    pin_to_one_core(!group_run->spec->cost.threaded);
    // hyperfine never interleaves its commands, so it is called in shuffled rounds.
    for (int round = 0; round < rounds; ++round) {
        const uint32_t *order = shuffled_order(cases.count);
        for (const uint32_t *index = order; index < order + cases.count; ++index) {
            Worker *worker = &group_run->workers[*index];
            if (!worker->failure) {
                case_record(&cases.items[*index], METRIC_COLD, time_once(worker, runs));
            }
            cases.items[*index].failure = worker->failure;
        }
    }
}
