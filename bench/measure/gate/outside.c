// The gate of a team's own programs: where each side is, and how it is started.
#include <assert.h>
#include <string.h>

#include "base/files.h"
#include "measure/gate/gate.h"
#include "measure/gate/outside_trial.h"

static TextList words_of(const Gate *gate, const char *option, const char *text) {
    if (gate->benchmark) {
        return TEXTS(path_absolute(text));
    }
    TextList words = {0};
    if (!text_shell_split(text, &words) || words.count == 0) {
        die(STATUS_BAD_INPUT,
            "%s '%s': expected a program and its arguments, with every quote closed", option, text);
    }
    return words;
}

static void require_program(const char *option, const char *program, const char *hint) {
    if (!tool_exists(program) || path_is_folder(program)) {
        die(STATUS_BAD_INPUT, "%s: %s is not a program that can be run%s", option, program, hint);
    }
}

// The same words, in the old tree. An input that only the working tree has is shared.
static Launch launch_at(Gating *gating, Launch launch) {
    const Revision *revision = gating->revision;
    TextList words = {0};
    FOR_EACH (word, launch.arguments) {
        bool is_program = word == launch.arguments.items;
        bool is_path = is_program ? strchr(*word, '/') != NULL : **word && path_exists(*word);
        const char *old = is_path ? revision_path(revision, *word) : NULL;
        old = old && !path_exists(old) && !is_program ? revision_find(revision, *word) : old;
        if (is_program && gating->gate->benchmark && !old) {
            die(STATUS_BAD_INPUT,
                "--benchmark: %s is not in %s, so both sides would run it; use "
                "--base-benchmark",
                *word, revision->top);
        }
        if (is_program && !old) {
            gating_share(gating, *word);
        }
        if (is_path && !old) {
            gating_share(gating, path_absolute(*word));
            old = path_absolute(*word);
        }
        LIST_PUSH(words, old ? old : text_replace(*word, revision->top, revision->tree));
    }
    assert(words.items);
    require_program(text_format("--base-rev %s", gating->gate->base_revision), words.items[0],
                    gating->gate->build ? ", after --build"
                                        : "; give the command that makes it with --build");
    launch.arguments = words;
    launch.folder =
        gating->gate->build || gating->gate->command ? revision_path(revision, ".") : NULL;
    return launch;
}

Trials outside_gate(Gating *gating) {
    const Gate *gate = gating->gate;
    Comparison *found = &gating->found;
    const char *option = gate->benchmark ? "--benchmark" : "--command";
    const char *base_option = gate->benchmark ? "--base-benchmark" : "--base-command";
    // Variables of this name set the library's flags.
    Launch new = {.arguments = words_of(gate, option, found->new_name),
                  .environment = gate->benchmark ? TEXTS("BENCHMARK_") : (TextList){0},
                  .timeout = gate->request.timeout};
    assert(new.arguments.items);
    require_program(option, new.arguments.items[0], "");
    Launch launches[SIDE_COUNT] = {new, new};
    if (gating->revision) {
        launches[SIDE_OLD] = launch_at(gating, new);
    } else {
        launches[SIDE_OLD].arguments = words_of(gate, base_option, gate->base);
        assert(launches[SIDE_OLD].arguments.items);
        require_program(base_option, launches[SIDE_OLD].arguments.items[0], "");
    }
    Trials trials = {0};
    if (gate->command) {
        LIST_PUSH(trials, command_trial(launches, gate->command, &gate->request));
    } else {
        trials = benchmark_trials(launches, gate->filter, &gate->request, found);
    }
    if (trials.count + found->gate_notes[NOTE_SKIPPED].count == 0) {
        die(STATUS_BAD_INPUT, "--benchmark %s lists no benchmark%s", gate->benchmark,
            gate->filter ? text_format(" that matches --filter %s", gate->filter)
                         : "; for a program without Google Benchmark, use --command");
    }
    trials_time(trials, trials, gate->request.time_limit);
    FOR_EACH (trial, trials) {
        if (trial->by_wall_time && trial->sampler.changes.count > 0) {
            LIST_PUSH(found->gate_notes[NOTE_WALL_TIME], trial->sampler.label);
        }
    }
    LIST_PUSH(found->gate_notes[NOTE_LAYOUT], found->new_name);
    return trials;
}
