#include "measure/gate/gate.h"

#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/home.h"
#include "base/progress.h"
#include "measure/gate/exact.h"

enum { BUILD_SECONDS = 2 * 60 * 60 };

void gating_share(Gating *gating, const char *path) {
    const char *here = path_join(path_absolute(""), "/");
    const char *name = text_starts_with(path, here) ? path + strlen(here) : path;
    TextList *shared = &gating->found.gate_notes[NOTE_SHARED];
    if (text_list_has(*shared, name)) {
        return;
    }
    LIST_PUSH(*shared, name);
    if (gating->revision && revision_differs(gating->revision, path)) {
        Change change = change_of_failure(name, REASON_SHARED_CHANGE, NULL);
        change.measure = "shared";
        change.outcome = CHANGE_UNCLEAR;
        change.bars_passing = true;
        LIST_PUSH(gating->found.changes, change);
    }
}

void die_of_build_failure(const Gating *gating, SideId side, const char *problem,
                          const char *output) {
    const char *name = side == SIDE_OLD ? gating->found.old_name : gating->found.new_name;
    die(STATUS_BAD_INPUT, "the %s side, %s, does not build: %s%s", side == SIDE_OLD ? "old" : "new",
        name, problem, output ? output : "");
}

static void build_side(const Gating *gating, SideId side, const char *folder) {
    progress_stage(side == SIDE_OLD ? "building the old side" : "building the new side", 30, 0);
    // One stream keeps the order of what the build says.
    Launch launch = {.arguments =
                         TEXTS("sh", "-c", text_format("exec >&2\n%s", gating->gate->build)),
                     .folder = folder,
                     .timeout = BUILD_SECONDS};
    Outcome outcome = process_run(&launch);
    if (!outcome.ok) {
        die_of_build_failure(gating, side, text_format("--build %s", outcome_describe(&outcome)),
                             outcome_last_lines(&outcome));
    }
}

// Where the user's own tools look for headers, libraries and modules.
static void share_search_paths(Gating *gating) {
    TextList variables = TEXTS("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH",
                               "LD_LIBRARY_PATH", "PYTHONPATH");
    FOR_EACH (variable, variables) {
        TextList folders = text_split(getenv(*variable), ":");
        FOR_EACH (folder, folders) {
            if (**folder == '/' && path_is_folder(*folder)) {
                gating_share(gating, *folder);
            }
        }
    }
}

// The folder whose repository --base-rev speaks of.
static const char *folder_in_repository(const Gate *gate) {
    TextList files = gate->request.pools.count > 0 ? gate->request.pools : gate->request.allocators;
    if (gate->build || gate->benchmark || gate->command) {
        return ".";
    }
    if (files.count == 0 && !home_is_checkout()) {
        die(STATUS_BAD_INPUT, "gate needs --pool FILE here: an installed poolbench has no history");
    }
    if (files.count > 0 && !path_exists(files.items[0])) {
        die(STATUS_BAD_INPUT, "%s: No such file or directory", files.items[0]);
    }
    return files.count > 0 ? path_folder(files.items[0]) : home_source("pools");
}

static void prepare_revision(Gating *gating) {
    const Gate *gate = gating->gate;
    Revision *revision = NEW(Revision, 1);
    *revision = revision_check_out(gate->base_revision, folder_in_repository(gate));
    gating->revision = revision;
    gating->found.old_name = text_format("%s (%.12s)", gate->base_revision, revision->commit);
    if (gate->build || gate->command) {
        folder_make(revision_path(revision, "."));
        share_search_paths(gating);
    }
    if (gate->build) {
        if (strstr(gate->build, revision->top)) {
            die(STATUS_BAD_INPUT,
                "--build names %s, so the old side would be built from the new code; use a "
                "relative path",
                revision->top);
        }
        build_side(gating, SIDE_NEW, NULL);
        build_side(gating, SIDE_OLD, revision_path(revision, "."));
    }
}

// An input file selects its scenario, so it goes only with that one.
static bool option_applies(const char *flag, const Trial *trial) {
    static const char *const INPUTS[][2] = {
        {"--map", "pathfinding"}, {"--queries", "pathfinding"}, {"--workload", "workload"},
        {"--trace", "trace"},     {"--window", "trace"},        {"--recorded-fps", "trace"}};
    for (size_t i = 0; i < COUNT_OF(INPUTS); ++i) {
        if (text_equal(flag, INPUTS[i][0])) {
            return trial->group && text_equal(group_game(trial->group), INPUTS[i][1]);
        }
    }
    if (trial->optional && text_list_has(TEXTS("--budget", "--fps"), flag)) {
        return false;
    }
    return !text_list_has(TEXTS("--pool", "--allocator", "--strategy", "--scenario", "--runtime",
                                "--set", "--sweep", "--study", "--shard", "--filter", "--out"),
                          flag);
}

// The command that gates one case again. It names the commit, since HEAD~1 moves on.
static const char *reproduce(const Gating *gating, const Trial *trial) {
    TextList words = TEXTS("poolbench gate");
    FOR_EACH (option, gating->gate->options) {
        const char *value = text_equal(option->key, "--base-rev") && !gating->several_repositories
                                ? text_format("%.12s", gating->revision->commit)
                                : option->text;
        if (option_applies(option->key, trial)) {
            LIST_PUSH(words, *value ? text_format("%s %s", option->key, text_shell_quote(value))
                                    : option->key);
        }
    }
    LIST_APPEND(words, trial->selection);
    return text_join(words, " ");
}

// Returns whether its two sides were compared.
static bool judge(Gating *gating, Trial *trial) {
    const Gate *gate = gating->gate;
    bool compared = trial->sampler.play && !trial_has_failed(trial);
    Changes exact = {0};
    if (trial->group && compared) {
        counts_judge(trial, &exact);
    }
    if (trial->group && compared && gate->instructions && !trial->optional) {
        LIST_PUSH(exact, instructions_judge(trial, gate->request.tolerance));
    }
    if (trial->group && !trial->optional && !trial->sides[SIDE_NEW].failure) {
        budgets_judge(trial, gate->budgets, &exact);
    }
    Changes changes = LIST_CONCAT(trial_changes(trial), exact);
    FOR_EACH (change, changes) {
        change->reproduce = change->outcome == CHANGE_REGRESSED ? reproduce(gating, trial) : NULL;
    }
    LIST_APPEND(gating->found.changes, changes);
    return compared;
}

Comparison gate_run(const Gate *gate) {
    if (gate->instructions) {
        tool_require("valgrind", "valgrind");
    }
    const char *program = gate->benchmark ? gate->benchmark : gate->command;
    TextList files =
        program ? TEXTS(program) : LIST_CONCAT(gate->request.pools, gate->request.allocators);
    Gating gating = {
        .gate = gate,
        .found = {.old_name = gate->base,
                  .new_name = files.count > 0 ? text_join_and(files) : "the working tree",
                  .tolerance = gate->request.tolerance}};
    if (gate->base_revision) {
        prepare_revision(&gating);
    }
    Trials trials = program ? outside_gate(&gating) : pools_gate(&gating);
    if (gate->instructions || gate->budgets.count > 0) {
        progress_stage("checking budgets and counts", 2 * (double)trials.count, 0);
    }
    bool attempted = program;
    bool compared = false;
    FOR_EACH (trial, trials) {
        attempted = attempted || trial->sampler.play;
        compared = judge(&gating, trial) || compared;
        progress_update((double)(trial - trials.items) / (double)trials.count);
    }
    progress_clear();
    Status status = gate_status(gating.found.changes);
    gating.found.status =
        status == STATUS_OK && attempted && !compared ? STATUS_CANNOT_TELL : status;
    return gating.found;
}
