#include "measure/execute/run_spec.h"

#include "protocol/worker.h"

_Static_assert((int)WORKER_READS == (int)CHANNEL_CHILD_READS &&
                   (int)WORKER_WRITES == (int)CHANNEL_CHILD_WRITES,
               "the runner and the programs agree on the channel");

Launch match_launch(const Match *match, const Player *player, const char *mode) {
    Launch launch = {.arguments = TEXTS(player->program),
                     .environment =
                         contender_environment(player->contender, text_equal(mode, "--count")),
                     .channel = mode != NULL,
                     .discard_output = true};
    if (mode) {
        text_list_add_all(&launch.arguments,
                          TEXTS(mode, "--extra-work", text_format("%.2f", player->extra_work)));
    }
    text_list_add_all(&launch.arguments, match->arguments);
    return launch;
}

static bool fail(Player *player, const Outcome *outcome) {
    player->failure = text_format("its program %s", outcome_describe(outcome));
    player->died = true;
    return false;
}

bool match_receive(const Match *match, Player *player, Process *process, void *bytes, size_t size) {
    ChannelResult result = channel_receive(process, bytes, size, match->timeout);
    if (result == CHANNEL_RECEIVED) {
        return true;
    }
    Outcome outcome = process_finish(process, result == CHANNEL_SILENT ? 1e-3 : match->timeout);
    return fail(player, &outcome);
}

bool match_finish(const Match *match, Player *player, Process *process) {
    Outcome outcome = process_finish(process, match->timeout);
    return outcome.ok || fail(player, &outcome);
}
