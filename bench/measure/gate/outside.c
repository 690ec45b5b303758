// The gate of a team's own programs: where each side is, and which of its cases are played.
#include <assert.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/names.h"
#include "base/progress.h"
#include "measure/gate/benchmark.h"
#include "measure/gate/outside_trial.h"

static const char *option_of(const Gate *gate, SideId side) {
    return text_format("--%s%s", side == SIDE_OLD ? "base-" : "",
                       gate->of_benchmarks ? "benchmark" : "command");
}

static Launch launch_of(const Gate *gate, SideId side, const char *text) {
    TextList words = {0};
    if (gate->of_benchmarks && path_exists(text)) {
        words = TEXTS(text);
    } else if (!text_shell_split(text, &words) || words.count == 0) {
        die(STATUS_BAD_INPUT,
            "%s '%s': expected a program and its arguments, with every quote closed",
            option_of(gate, side), text);
    }
    assert(words.items);
    if (gate->of_benchmarks && path_exists(words.items[0])) {
        words.items[0] = path_absolute(words.items[0]);
    }
    // The user's locale may change what a program does. Results need a decimal point.
    const char *locale = getenv("LC_ALL");
    Launch launch = {.arguments = words,
                     .environment = TEXTS(text_format("LC_ALL=%s", locale ? locale : "")),
                     .timeout = gate->request.timeout};
    if (gate->of_benchmarks) {
        LIST_PUSH(launch.environment, "LC_NUMERIC=C");
    }
    return launch;
}

static const char *require_program(const char *option, const Launch *launch, const char *hint) {
    assert(launch->arguments.items);
    const char *path = text_take(g_find_program_in_path(launch->arguments.items[0]));
    if (!path) {
        die(STATUS_BAD_INPUT, "%s: %s is not a program that can be run%s", option,
            launch->arguments.items[0], hint);
    }
    return path;
}

static const char *program_at(Gating *gating, const Revision *revision, const Launch *launch) {
    const char *name = launch->arguments.items[0];
    const char *path = text_take(g_find_program_in_path(name));
    const char *old = revision_path(revision, path);
    // One from the path may be a tool that git does not track.
    if (old && (path_exists(old) || strchr(name, '/'))) {
        return old;
    }
    // With arguments, it may be one that starts the real program.
    if (gating->gate->of_benchmarks && launch->arguments.count == 1) {
        die(STATUS_BAD_INPUT,
            "--benchmark: %s is not in %s, so both sides would run it; use --base-benchmark", name,
            revision->top);
    }
    gating_share(gating, path);
    return path;
}

// An input that only the working tree has is shared.
static const char *argument_at(Gating *gating, const Revision *revision, const char *word,
                               bool starts_there) {
    if (!*word || !path_exists(word)) {
        return text_at(revision, word);
    }
    const char *old = revision_find(revision, word);
    if (!old) {
        gating_share(gating, path_absolute(word));
        return path_absolute(word);
    }
    return starts_there && *word != '/' && text_equal(old, revision_path(revision, word)) ? word
                                                                                          : old;
}

// The same words, in a revision's tree.
static Launch launch_at(Gating *gating, const Revision *revision, Launch launch) {
    const Gate *gate = gating->gate;
    launch.folder = gate->build || !gate->of_benchmarks ? revision_path(revision, ".") : NULL;
    launch.arguments = LIST_MAP(TextList, word, launch.arguments,
                                word == launch.arguments.items
                                    ? program_at(gating, revision, &launch)
                                    : argument_at(gating, revision, *word, launch.folder));
    launch.environment = LIST_CONCAT(launch.environment, environment_at(revision, true));
    require_program(text_format("--base-rev %s", gate->base_revision), &launch,
                    gate->build ? ", after --build"
                                : "; give the command that makes it with --build");
    return launch;
}

static const char *arguments_of(const Launch *launch) {
    return text_join(text_list_from(launch->arguments.items + 1, launch->arguments.count - 1),
                     "\n");
}

static Trial trial_of_program(Gating *gating, size_t index) {
    const Gate *gate = gating->gate;
    const char *text = gate->programs.items[index];
    Launch new = launch_of(gate, SIDE_NEW, text);
    const char *new_file = require_program(option_of(gate, SIDE_NEW), &new, "");
    Launch old = gating->revision ? launch_at(gating, gating->revision, new)
                                  : launch_of(gate, SIDE_OLD, gate->base_programs.items[index]);
    const char *old_file = require_program(option_of(gate, SIDE_OLD), &old, "");
    Launch launches[] = {old, gating->candidate ? launch_at(gating, gating->candidate, new) : new};
    Trial trial = outside_trial(launches, text, &gate->request);
    trial.same_program = (gating->revision || text_equal(arguments_of(&old), arguments_of(&new))) &&
                         sides_are_same(gating, old_file, new_file);
    trial.same_file = trial.same_program && !gating->revision &&
                      text_equal(old.arguments.items[0], new.arguments.items[0]);
    for (SideId id = SIDE_COUNT; id-- > (gating->revision ? SIDE_NEW : SIDE_OLD);) {
        const char *given = id == SIDE_NEW ? text : gate->base_programs.items[index];
        LIST_PUSH(trial.selection,
                  text_format("%s %s", option_of(gate, id), text_shell_quote(given)));
    }
    return trial;
}

// Each side runs once alone, to be watched.
static void try_command(Gating *gating, Trial *trial) {
    for (SideId id = 0; id < SIDE_COUNT; ++id) {
        Launch launch = trial->sides[id].launch;
        launch.discard_output = true;
        Watch watch = watch_start(gating, id);
        Launch seen = watched(&watch, launch);
        Outcome outcome = process_run(&seen);
        if (watch.load_log && !outcome.ok && !outcome.timed_out) {
            outcome = process_run(&launch);
        }
        watch_finish(gating, &watch, launch.arguments);
        side_check(&trial->sides[id], &outcome);
    }
}

// Every shard finds the same list, and plays its part of it. `failed` gets the programs that fail
// as a whole.
static Trials find_trials(Gating *gating, Trials *failed) {
    const Gate *gate = gating->gate;
    Trials trials = {0};
    NameIndex labels = {0};
    for (size_t i = 0; i < gate->programs.count; ++i) {
        Trial whole = trial_of_program(gating, i);
        Trials cases = gate->of_benchmarks ? benchmarks_find(gating, &whole)
                                           : (Trials){.items = &whole, .count = 1};
        if (trial_has_failed(&whole)) {
            LIST_PUSH(*failed, whole);
        } else if (cases.count == 0 && !gate->filter) {
            die(STATUS_BAD_INPUT,
                "--benchmark %s lists no benchmark; for a program without Google Benchmark, use "
                "--command",
                whole.sampler.label);
        }
        FOR_EACH (trial, cases) {
            if (name_count(&labels, trial->sampler.label) > 1) {
                trial->sampler.label =
                    text_format("%s: %s", whole.sampler.label, trial->sampler.label);
            }
            LIST_PUSH(trials, *trial);
        }
    }
    if (trials.count + failed->count == 0) {
        die(STATUS_BAD_INPUT, "--benchmark %s lists no benchmark that matches --filter %s",
            gating->found.new_name, gate->filter);
    }
    FOR_EACH (named, gate->tolerances) {
        bool matches = false;
        FOR_EACH (trial, trials) {
            if (text_matches(trial->sampler.label, named->pattern)) {
                trial->sampler.tolerance = named->tolerance;
                matches = true;
            }
        }
        if (!matches && !gate->filter && !gating->candidate) {
            warn("--tolerance %s matches no benchmark", named->pattern);
        }
    }
    size_t shards = gate->request.shard_count;
    return LIST_FILTER(trial, trials,
                       (size_t)(trial - trials.items) % shards == gate->request.shard - 1 &&
                           gating_wants(gating, trial->sampler.label));
}

// Returns whether there is more to say of it.
static bool note(const Trial *trial, TextList notes[NOTE_COUNT]) {
    const Side *old = &trial->sides[SIDE_OLD];
    const Side *new = &trial->sides[SIDE_NEW];
    if (trial->listed_only && new->absent) {
        return false;
    }
    if (new->skipped || (old->skipped && !new->failure)) {
        LIST_PUSH(notes[NOTE_SKIPPED], trial->sampler.label);
        return false;
    }
    if (!trial->sampler.play) {
        LIST_PUSH(notes[NOTE_NEW], trial->sampler.label);
    } else if ((trial->by_wall_time || trial_waits(trial)) && !trial_has_failed(trial)) {
        LIST_PUSH(notes[NOTE_WALL_TIME], trial->sampler.label);
    }
    return true;
}

static bool fails_alike(const Trial *trial, const Trial *whole) {
    return trial->sides[SIDE_NEW].launch.arguments.items ==
               whole->sides[SIDE_NEW].launch.arguments.items &&
           !trial->sides[SIDE_OLD].failure == !whole->sides[SIDE_OLD].failure &&
           !trial->sides[SIDE_NEW].failure == !whole->sides[SIDE_NEW].failure;
}

Trials outside_gate(Gating *gating) {
    const Gate *gate = gating->gate;
    progress_stage("finding what to time", (double)gate->programs.count, 0);
    Trials failed = {0};
    Trials trials = find_trials(gating, &failed);
    FOR_EACH (trial, trials) {
        if (!trial->benchmark) {
            try_command(gating, trial);
        }
    }
    outside_trials_time(trials, trials, gate->request.time_limit, true);
    trials = LIST_FILTER(trial, trials, note(trial, gating->found.gate_notes));
    LIST_PUSH(gating->found.gate_notes[NOTE_LAYOUT], gating->found.new_name);
    // A program's failure stands by itself only if none of its benchmarks accounts for it.
    FOR_EACH (whole, failed) {
        if (!LIST_FIND(trial, trials, fails_alike(trial, whole)) &&
            gating_wants(gating, whole->sampler.label)) {
            LIST_PUSH(trials, *whole);
        }
    }
    return trials;
}
