#include "measure/execute/worker.h"

#include <assert.h>
#include <string.h>

#include "protocol/worker.h"

static_assert((int)WORKER_READS == (int)CHANNEL_CHILD_READS &&
                  (int)WORKER_WRITES == (int)CHANNEL_CHILD_WRITES,
              "the runner and the programs agree on the channel");

Program worker_program(const Worker *worker) {
    const RunSpec *spec = worker->spec;
    if (spec->scenario) {
        return program_of_scenario(worker->strategy, spec->scenario->name, worker->layout);
    }
    unsigned size = (unsigned)params_number(spec->params, "size");
    return program_with_layout(program_of_micro_size(worker->strategy, size), worker->layout);
}

Launch worker_place(const Worker *worker, Launch launch) {
    launch.folder = worker->folder;
    launch.environment = LIST_CONCAT(launch.environment, worker->environment);
    return launch;
}

void workers_build(WorkerList workers) {
    WorkerList compiled = {0};
    Programs programs = {0};
    for (size_t i = 0; i < workers.count; ++i) {
        Worker *worker = workers.items[i];
        if (worker->spec->runtime) {
            worker->player = player_build(worker->spec->runtime, worker->strategy);
            worker->player.launch = worker_place(worker, worker->player.launch);
        } else if (!worker->failure) {
            LIST_PUSH(compiled, worker);
            LIST_PUSH(programs, worker_program(worker));
        }
    }
    programs_require(programs.items, programs.count);
    FOR_EACH (worker, compiled) {
        (*worker)->program = programs.items[worker - compiled.items].path;
    }
}

Launch worker_launch(const Worker *worker, const char *mode) {
    assert(worker->program);
    Launch launch = {.arguments = TEXTS(worker->program),
                     .environment =
                         strategy_environment(worker->strategy, text_equal(mode, "--count")),
                     .channel = mode != NULL,
                     .discard_output = true,
                     .keep_end = true};
    if (mode) {
        LIST_APPEND(launch.arguments,
                    TEXTS(mode, "--extra-work", text_format("%.2f", worker->extra_work)));
    }
    if (worker->warms) {
        LIST_PUSH(launch.arguments, "--warm");
    }
    LIST_APPEND(launch.arguments, worker->spec->arguments);
    return worker_place(worker, launch);
}

static bool fail(Worker *worker, const Outcome *outcome) {
    worker->output = outcome_last_lines(outcome);
    worker->failure = text_format("its program %s", outcome_describe(outcome));
    worker->died = true;
    return false;
}

bool worker_read(Worker *worker, Process *process, void *bytes, size_t size) {
    double timeout = worker->spec->timeout;
    ChannelResult result = channel_receive(process, bytes, size, timeout);
    if (result == CHANNEL_RECEIVED) {
        return true;
    }
    Outcome outcome = process_finish(process, result == CHANNEL_SILENT ? 1e-3 : timeout);
    return fail(worker, &outcome);
}

Reported reported_nothing(void) {
    Reported reported = {0};
    FOR_EACH_METRIC (metric) {
        reported.metrics[metric->id] = NAN;
    }
    return reported;
}

// A name that is neither a fact's nor in the table of metrics is dropped.
static void reported_set(Reported *reported, const char *name, double value) {
    const Metric *metric = metric_find(name);
    if (text_starts_with(name, FACT_PREFIX)) {
        params_set(&reported->facts, text_format("%s", name + strlen(FACT_PREFIX)),
                   text_format("%.12g", value));
    } else if (metric) {
        reported->metrics[metric->id] = value;
    }
}

void reported_store(const Reported *reported, Case *item) {
    FOR_EACH_METRIC (metric) {
        case_record(item, metric->id, reported->metrics[metric->id]);
    }
    FOR_EACH (fact, reported->facts) {
        params_set(&item->facts, fact->key, fact->text);
    }
}

bool worker_finish(Worker *worker, Process *process, Reported *reported) {
    *reported = reported_nothing();
    NamedValue next;
    do {
        if (!worker_read(worker, process, &next, sizeof next)) {
            return false;
        }
        next.name[sizeof next.name - 1] = '\0';
        reported_set(reported, next.name, next.value);
    } while (*next.name);
    if (!worker_read(worker, process, &reported->checksum, sizeof reported->checksum)) {
        return false;
    }
    Outcome outcome = process_finish(process, worker->spec->timeout);
    return outcome.ok || fail(worker, &outcome);
}

Playing worker_start_tape(Worker *worker, PlayerPass pass) {
    worker->player.launch.timeout = worker->spec->timeout;
    return player_start(&worker->player, &worker->spec->recording->tape, pass);
}

bool worker_finish_tape(Worker *worker, Playing *playing, PlayerResults *results,
                        Reported *reported) {
    const Recording *recording = worker->spec->recording;
    bool is_timed = playing->pass != PASS_CHECK;
    Error error = {0};
    PlayOutcome outcome = player_finish(&worker->player, playing, &recording->tape,
                                        recording->digests, results, &error);
    *reported = reported_nothing();
    if (outcome != PLAYED) {
        worker->failure = error.message;
        worker->died = outcome == PLAYER_DIED;
        return false;
    }
    if (!is_timed) {
        worker->garbage = player_figure(results, "play_bytes");
    }
    // The machine may have stalled in one pass, or in two.
    const char *contradiction = is_timed ? player_contradiction(results, worker->garbage) : NULL;
    worker->contradictions = contradiction ? worker->contradictions + 1 : 0;
    if (worker->contradictions == 3) {
        worker->failure = contradiction;
        return false;
    }
    FOR_EACH (figure, results->figures) {
        const Metric *metric = metric_find(figure->name);
        // A sample from the untimed pass would put the rounds out of step.
        if (!metric || metric_is_sampled(metric) == is_timed) {
            reported_set(reported, figure->name, figure->value);
        }
    }
    return true;
}

bool worker_play_tape(Worker *worker, PlayerPass pass, PlayerResults *results, Reported *reported) {
    Playing playing = worker->ahead.results ? worker->ahead : worker_start_tape(worker, pass);
    worker->ahead = (Playing){0};
    return worker_finish_tape(worker, &playing, results, reported);
}
