#include "measure/execute/run_spec.h"

#include "protocol/worker.h"

_Static_assert((int)WORKER_READS == (int)CHANNEL_CHILD_READS &&
                   (int)WORKER_WRITES == (int)CHANNEL_CHILD_WRITES,
               "the runner and the programs agree on the channel");

Launch run_spec_launch(const RunSpec *spec, const Worker *worker, const char *mode) {
    Launch launch = {.arguments = TEXTS(worker->program),
                     .environment =
                         strategy_environment(worker->strategy, text_equal(mode, "--count")),
                     .channel = mode != NULL,
                     .discard_output = true};
    if (mode) {
        text_list_add_all(&launch.arguments,
                          TEXTS(mode, "--extra-work", text_format("%.2f", worker->extra_work)));
    }
    text_list_add_all(&launch.arguments, spec->arguments);
    return launch;
}

static bool fail(Worker *worker, const Outcome *outcome) {
    worker->failure = text_format("its program %s", outcome_describe(outcome));
    worker->died = true;
    return false;
}

bool run_spec_receive(const RunSpec *spec, Worker *worker, Process *process, void *bytes,
                      size_t size) {
    ChannelResult result = channel_receive(process, bytes, size, spec->timeout);
    if (result == CHANNEL_RECEIVED) {
        return true;
    }
    Outcome outcome = process_finish(process, result == CHANNEL_SILENT ? 1e-3 : spec->timeout);
    return fail(worker, &outcome);
}

bool run_spec_finish(const RunSpec *spec, Worker *worker, Process *process) {
    Outcome outcome = process_finish(process, spec->timeout);
    return outcome.ok || fail(worker, &outcome);
}
