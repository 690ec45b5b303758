#include "measure/execute/run_spec.h"

#include <string.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "base/home.h"
#include "engine/setup.h"
#include "measure/execute/count.h"

static const char *label_of(const RunSpec *spec) {
    const char *name = spec->scenario->name;
    return spec->runtime ? text_format("%s@%s", name, spec->runtime->note.name) : name;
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

static Tape record_tape(const RunSpec *spec, const Worker *recorder) {
    Launch launch = worker_launch(recorder, "--tape");
    launch.environment = strategy_environment(recorder->strategy, true);
    launch.channel = launch.discard_output = launch.keep_end = false;
    launch.timeout = spec->timeout;
    Outcome outcome = process_run(&launch);
    const char *path = scratch_path("game.tape");
    const char *text =
        text_format(TAPE_HEADER "\nlevel_objects %.0f\n%s",
                    params_number(spec->params, LEVEL_OBJECTS), buffer_text(&outcome.output));
    file_write_text(path, text);
    memory_free(text);
    memory_free(outcome.output.chars);
    Tape tape;
    Error error = {
        .message = text_format("the game could not be taped: it %s", outcome_describe(&outcome))};
    if (!outcome.ok || !tape_read(path, &tape, &error)) {
        die(STATUS_BAD_INPUT, "%s: %s; %s", label_of(spec), error.message,
            spec->runtime ? runtime_refusal(spec->runtime, NULL, spec->params)
                          : "try fewer frames or fewer objects");
    }
    return tape;
}

static void note_taped_kinds(const RunSpec *spec) {
    const Runtime *runtime = spec->runtime;
    bool pools_scenes =
        runtime && runtime->pools &&
        LIST_FIND(pool, runtime_pools(runtime), pool->usage && strstr(pool->usage, "{scene}"));
    for (size_t i = 0; i < spec->kinds.count && i < spec->recording->tape.kinds.count; ++i) {
        const TapeKind *taped = &spec->recording->tape.kinds.items[i];
        KindNote *note = &spec->kinds.items[i].note;
        note->buffers = taped->buffers;
        note->buffer_bytes = taped->buffer_bytes;
        note->is_no_scene = pools_scenes && !taped->outlives_frame;
    }
}

void run_spec_record(RunSpec *spec) {
    Recording *recording = NEW(Recording, 1);
    Worker recorder = recorder_of(spec);
    recording->tape = record_tape(spec, &recorder);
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
    recording->live = LIST_MAP(Samples, frame, counted.frames, frame->live);
    recording->releases = case_value(&counts, METRIC_RELEASES);
    recording->digests = tape_digests(&recording->tape);
    spec->recording = recording;
    spec->kinds = counted.kinds;
    note_taped_kinds(spec);
    counted_free(&counted);
}

RunSpec run_spec_prewarmed(const RunSpec *spec, KindUses kinds) {
    Params peaks = {0};
    FOR_EACH (kind, kinds) {
        params_set(&peaks, text_format(PREWARM_PREFIX "%s", kind_key(kind)),
                   text_format("%.0f", kind->peak_live));
    }
    RunSpec warmed = *spec;
    warmed.params = params_merged(spec->params, peaks);
    warmed.arguments = LIST_CONCAT(spec->arguments, params_pairs(peaks));
    if (spec->recording) {
        Recording *recording = NEW(Recording, 1);
        *recording = *spec->recording;
        Worker recorder = recorder_of(&warmed);
        recording->tape = record_tape(&warmed, &recorder);
        warmed.recording = recording;
    }
    return warmed;
}
