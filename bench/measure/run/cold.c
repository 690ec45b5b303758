#include "measure/run/cold.h"

#include <math.h>

#include "base/cleanup.h"
#include "formats/foreign/results.h"
#include "measure/build/cores.h"
#include "measure/execute/shuffle.h"

enum { LEAST_ROUNDS = 3, MOST_COLD_ROUNDS = 8, MOST_RUNS = 5 };
// The share of a match's time that its cold runs get on top.
static const double COLD_SHARE = 0.2;
static const double START_SECONDS = 0.002;

// One call per program, because an allocator has to come by the environment.
static double time_once(const Match *match, Player *player, int runs) {
    Launch program = match_launch(match, player, NULL);
    TextList words = {0};
    FOR_EACH (word, program.arguments) {
        LIST_PUSH(words, text_shell_quote(*word));
    }
    const char *path = path_join(scratch_folder(), "hyperfine.json");
    Launch launch = {.arguments = TEXTS("hyperfine", "-N", "--style", "none", "--runs",
                                        text_format("%d", runs), "--export-json", path, "--",
                                        text_join(words, " ")),
                     .environment = program.environment,
                     .timeout = match->timeout * runs};
    Outcome outcome = process_run(&launch);
    if (!outcome.ok) {
        player->failure =
            text_format("as a cold process, hyperfine %s", outcome_describe(&outcome));
        player->died = true;
        return NAN;
    }
    ForeignResults results = {0};
    Error error = {0};
    if (!foreign_read(path, &results, &error)) {
        die(STATUS_CANNOT_TELL, "cannot read hyperfine's results: %s", error.message);
    }
    return round(figure_value(&results.benchmarks.items[0].wall));
}

void cold_measure(const Heat *heat, bool quick) {
    Cases cases = heat->group->cases;
    double pass_seconds = 0;
    FOR_EACH (item, cases) {
        pass_seconds +=
            item->failure ? 0
                          : (median(item->total_ns) + median(item->load_ns)) * 1e-9 + START_SECONDS;
    }
    double passes = COLD_SHARE * heat->match->seconds / pass_seconds;
    int rounds = (int)fmax(LEAST_ROUNDS, fmin(passes, quick ? LEAST_ROUNDS : MOST_COLD_ROUNDS));
    int runs = (int)fmax(1, fmin(passes / rounds, MOST_RUNS));
    pin_to_one_core(!heat->match->cost.threaded);
    // hyperfine never interleaves its commands, so it is called in shuffled rounds.
    for (int round = 0; round < rounds; ++round) {
        const uint32_t *order = shuffled_order(cases.count);
        for (const uint32_t *seat = order; seat < order + cases.count; ++seat) {
            Player *player = &heat->players[*seat];
            double cold_ns = player->failure ? NAN : time_once(heat->match, player, runs);
            if (!player->failure) {
                LIST_PUSH(cases.items[*seat].cold_ns, cold_ns);
            }
            cases.items[*seat].failure = player->failure;
        }
    }
}
