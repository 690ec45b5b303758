#include "measure/gate/gate.h"

#include <glib.h>

#include "base/files.h"
#include "base/home.h"
#include "base/progress.h"
#include "measure/build/origin.h"
#include "measure/gate/bisect.h"
#include "measure/gate/exact.h"
#include "measure/gate/isolation.h"
#include "model/readings.h"

enum { BUILD_SECONDS = 2 * 60 * 60, FILE_CLOCK_TICK_MICROSECONDS = 20000 };

bool gating_wants(const Gating *gating, const char *label) {
    return gating->only.count == 0 || text_list_has(gating->only, label);
}

void die_of_build_failure(const Gating *gating, SideId side, const char *problem,
                          const char *output) {
    const char *name = side == SIDE_OLD ? gating->found.old_name : gating->found.new_name;
    die(STATUS_BAD_INPUT, "the %s side, %s, does not build: %s%s", side == SIDE_OLD ? "old" : "new",
        name, problem, output ? output : "");
}

// In the working tree, if `revision` is null.
static void build_side(const Gating *gating, SideId side, const Revision *revision) {
    progress_stage(side == SIDE_OLD ? "building the old side" : "building the new side", 30, 0);
    const char *build = revision ? text_at(revision, gating->gate->build) : gating->gate->build;
    // One stream keeps the order of what the build says.
    Launch launch = {.arguments = TEXTS("sh", "-c", text_format("exec >&2\n%s", build)),
                     .timeout = BUILD_SECONDS};
    if (revision) {
        launch.folder = revision_path(revision, ".");
        launch.environment = environment_at(revision, false);
    }
    Outcome outcome = process_run(&launch);
    if (!outcome.ok) {
        die_of_build_failure(gating, side, text_format("--build %s", outcome_describe(&outcome)),
                             outcome_last_lines(&outcome));
    }
}

// The folder whose repository --base-rev speaks of.
static const char *folder_in_repository(const Gate *gate) {
    TextList files = gate->request.pools.count > 0 ? gate->request.pools : gate->request.allocators;
    if (gate->build || gate->programs.count > 0) {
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
    gating->found.old_name = text_starts_with(revision->commit, gate->base_revision)
                                 ? text_format("%.12s", revision->commit)
                                 : text_format("%s (%.12s)", gate->base_revision, revision->commit);
    gating->found.old_commit = revision->commit;
    gating->found.new_commit = git_working_commit(revision->top);
    if (revision_path(revision, ".")) {
        folder_make(revision_path(revision, "."));
    }
    if (gate->build) {
        build_side(gating, SIDE_NEW, NULL);
        gating->old_build_started = (double)g_get_real_time() / G_USEC_PER_SEC;
        g_usleep(FILE_CLOCK_TICK_MICROSECONDS);
        Watch watch = watch_start(gating, SIDE_OLD);
        build_side(gating, SIDE_OLD, revision);
        watch_finish(gating, &watch, (TextList){0});
        gating->old_build_ended = (double)g_get_real_time() / G_USEC_PER_SEC;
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
                                "--set", "--sweep", "--study", "--shard", "--filter", "--out",
                                "--benchmark", "--base-benchmark", "--command", "--base-command",
                                "--bisect"),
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

// Whatever differs between two runs of one program is the machine's doing.
static void excuse_same_program(const Trial *trial) {
    FOR_EACH (change, trial->sampler.changes) {
        if ((trial->same_program && change->outcome == CHANGE_UNCLEAR) ||
            (trial->same_file && change->outcome != CHANGE_NONE)) {
            change->outcome = CHANGE_NONE;
            change->reason = REASON_SAME_PROGRAM;
        }
    }
}

// Returns whether its two sides were compared.
static bool judge(Gating *gating, Trial *trial) {
    const Gate *gate = gating->gate;
    bool compared = trial->sampler.play && !trial_has_failed(trial);
    bool is_game = trial->group;
    Changes exact = {0};
    if (compared && (is_game || trial->benchmark) && !counts_judge(trial, &exact)) {
        LIST_PUSH(gating->found.gate_notes[NOTE_NOT_COUNTED], trial->sampler.label);
    }
    if (compared && gate->instructions && (is_game ? !trial->optional : gate->programs.count > 0)) {
        LIST_PUSH(exact, instructions_judge(trial));
    }
    if (is_game && !trial->optional && !trial->sides[SIDE_NEW].failure) {
        budgets_judge(trial, gate->budgets, &exact);
    }
    excuse_same_program(trial);
    Changes changes = LIST_CONCAT(trial_changes(trial), exact);
    FOR_EACH (change, changes) {
        change->reproduce = change->outcome == CHANGE_REGRESSED ? reproduce(gating, trial) : NULL;
    }
    LIST_APPEND(gating->found.changes, changes);
    return compared;
}

static void play_and_judge(Gating *gating) {
    const Gate *gate = gating->gate;
    Trials trials = gate->programs.count > 0 ? outside_gate(gating) : pools_gate(gating);
    progress_stage("checking counts", (gate->instructions ? 5 : 0.1) * (double)trials.count, 0);
    // A shard may have been left with nothing.
    bool attempted = gate->programs.count > 0 && gate->request.shard_count == 1;
    bool compared = false;
    FOR_EACH (trial, trials) {
        attempted = attempted || trial->sampler.play;
        compared = judge(gating, trial) || compared;
        progress_update((double)(trial - trials.items) / (double)trials.count);
    }
    progress_clear();
    Status status = gate_status(gating->found.changes);
    gating->found.status =
        status == STATUS_OK && attempted && !compared ? STATUS_CANNOT_TELL : status;
}

Comparison gate_candidate(const Gating *first, const Revision *candidate, TextList labels) {
    Gating gating = {.gate = first->gate,
                     .revision = first->revision,
                     .candidate = candidate,
                     .only = labels,
                     .found = {.old_name = first->found.old_name,
                               .new_name = candidate->commit,
                               .tolerance = first->found.tolerance}};
    if (revision_path(candidate, ".")) {
        folder_make(revision_path(candidate, "."));
    }
    if (gating.gate->build) {
        build_side(&gating, SIDE_NEW, candidate);
    }
    play_and_judge(&gating);
    return gating.found;
}

Comparison gate_run(const Gate *gate) {
    if (gate->instructions) {
        tool_require("valgrind", "valgrind");
    }
    TextList pools = LIST_CONCAT(gate->request.pools, gate->request.allocators);
    TextList files = LIST_CONCAT(gate->programs, pools);
    Gating gating = {
        .gate = gate,
        .found = {.old_name = gate->base_programs.count > 0 ? text_join_and(gate->base_programs)
                                                            : gate->base,
                  .new_name = files.count > 0 ? text_join_and(files) : "the working tree",
                  .tolerance = gate->request.tolerance}};
    if (gate->base_revision) {
        prepare_revision(&gating);
    }
    play_and_judge(&gating);
    if (gate->bisect && gating.found.status == STATUS_FINDING) {
        bisect_regressions(&gating);
    }
    Machine machine = origin_machine();
    gating.found.machine = machine_show(&machine);
    gating.found.date = origin_date();
    return gating.found;
}
