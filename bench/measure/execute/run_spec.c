#include "measure/execute/recording.h"

#include "base/cleanup.h"
#include "base/files.h"
#include "base/home.h"
#include "engine/setup.h"
#include "measure/execute/count.h"

static const char *label_of(const RunSpec *spec) {
    const char *name = spec->scenario->name;
    return spec->runtime ? text_format("%s@%s", name, spec->runtime->name) : name;
}

// The baseline's scenario program, for the same game.
static Worker recorder_of(const RunSpec *spec) {
    RunSpec *in_c = NEW(RunSpec, 1);
    *in_c = *spec;
    in_c->runtime = NULL;
    Worker worker = {.spec = in_c, .strategy = strategies_in(home_source("pools")).items};
    workers_build((WorkerList){.items = (Worker *[]){&worker}, .count = 1});
    return worker;
}

static void record_tape(const RunSpec *spec, const Worker *recorder, Tape *tape) {
    static unsigned tapes;
    Launch launch = worker_launch(recorder, "--tape");
    launch.environment = strategy_environment(recorder->strategy, true);
    launch.channel = launch.discard_output = false;
    launch.timeout = spec->timeout;
    const char *path = path_join(scratch_folder(), text_format("%u.tape", ++tapes));
    Error error = {0};
    if (!tape_record(&launch, params_number(spec->params, LEVEL_OBJECTS), path, tape, &error)) {
        die(STATUS_BAD_INPUT, "%s: %s; %s", label_of(spec), error.message,
            spec->runtime ? runtime_refusal(spec->runtime, NULL, spec->params)
                          : "try fewer frames or fewer objects");
    }
}

void run_spec_record(RunSpec *spec) {
    Recording *recording = NEW(Recording, 1);
    Worker recorder = recorder_of(spec);
    record_tape(spec, &recorder, &recording->tape);
    if (spec->runtime) {
        const char *refusal = runtime_refusal(spec->runtime, &recording->tape, spec->params);
        if (refusal) {
            die(STATUS_BAD_INPUT, "%s: %s", label_of(spec), refusal);
        }
        spec->cost.seconds = runtime_seconds(spec->runtime, &recording->tape);
        spec->timeout += PATIENCE_PER_SECOND_OF_PLAY * spec->cost.seconds;
    }
    Case counts = case_new(BASELINE);
    Counted counted = count_worker(&recorder, (Digests){0}, &counts);
    if (recorder.failure) {
        die(STATUS_CANNOT_TELL, "cannot record %s: %s", label_of(spec), recorder.failure);
    }
    FOR_EACH (frame, counted.frames) {
        LIST_PUSH(recording->live, frame->live);
    }
    recording->releases = case_value(&counts, METRIC_RELEASES);
    recording->digests = tape_digests(&recording->tape);
    spec->recording = recording;
    spec->kinds = counted.kinds;
    counted_free(&counted);
}

RunSpec run_spec_prewarmed(const RunSpec *spec, Kinds kinds) {
    RunSpec warmed = *spec;
    warmed.arguments = text_list_from(spec->arguments.items, spec->arguments.count);
    warmed.params = (Params){0};
    FOR_EACH (param, spec->params) {
        LIST_PUSH(warmed.params, *param);
    }
    FOR_EACH (kind, kinds) {
        const char *key = text_format(PREWARM_PREFIX "%s", kind->name);
        params_set(&warmed.params, key, text_format("%.0f", kind->peak_live));
        LIST_PUSH(warmed.arguments, text_format("%s=%.0f", key, kind->peak_live));
    }
    if (spec->recording) {
        Recording *recording = NEW(Recording, 1);
        *recording = *spec->recording;
        Worker recorder = recorder_of(&warmed);
        record_tape(&warmed, &recorder, &recording->tape);
        warmed.recording = recording;
    }
    return warmed;
}
