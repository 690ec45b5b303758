#include "measure/build/players.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "base/home.h"
#include "measure/build/stamp.h"

enum {
    TURN_DONE = 6,
    BUILD_CANNOT_BE_HAD = 3,
    MAX_WITH_DEPTH = 32,
    TRIAL_FRAMES = 120,
    TRIAL_SECONDS = 60
};

// A word that has a placeholder with no value is left out.
static TextList filled(TextList words, const Runtime *runtime, const StrategyInfo *strategy,
                       const char *built) {
    const Param values[] = {{"{scratch}", scratch_folder()},
                            {"{built}", built},
                            {"{project}", runtime->project ? runtime->project : runtime->folder},
                            {"{scene}", runtime->scene},
                            {"{pool}", strategy->path}};
    TextList command = {0};
    FOR_EACH (pattern, words) {
        const char *word = *pattern;
        FOR_EACH (value, AS_LIST(values)) {
            if (word && strstr(*pattern, value->key)) {
                word = value->text ? text_replace(word, value->key, value->text) : NULL;
            }
        }
        if (word && !strstr(*pattern, "{with}")) {
            LIST_PUSH(command, word);
        } else if (word && strategy->is_users) {
            LIST_APPEND(command, LIST_MAP(TextList, path, runtime->with,
                                          text_replace(word, "{with}", *path)));
        }
    }
    return runtime->folder ? command : words;
}

static void add_contents(TextList *contents, const char *path, int depth) {
    TextList names = folder_list(path);
    FOR_EACH (name, names) {
        if (**name != '.' && depth > 0) {
            add_contents(contents, path_join(path, *name), depth - 1);
        }
    }
    if (!path_is_folder(path)) {
        Buffer bytes = file_read_own(path);
        LIST_PUSH(*contents, text_format("%s %llx", path_name(path),
                                         (unsigned long long)XXH64(bytes.chars, bytes.length, 0)));
        memory_free(bytes.chars);
    }
}

// It is named after all that goes into it.
static const char *built_folder(const Runtime *runtime, const StrategyInfo *strategy) {
    TextList contents = TEXTS(runtime_version(runtime));
    add_contents(&contents, runtime->folder, 1);
    if (*runtime->build.items[0] == '/') {
        add_contents(&contents, path_folder(runtime->build.items[0]), 1);
    }
    add_contents(&contents, strategy->path, 0);
    for (size_t i = 0; strategy->is_users && i < runtime->with.count; ++i) {
        add_contents(&contents, runtime->with.items[i], MAX_WITH_DEPTH);
    }
    return path_join(strategy->is_users ? home_cache("players") : home_programs(),
                     text_format("%s-%s", runtime->note.name, fingerprint(contents)));
}

// A build fills a draft, which takes the folder's name when it is whole.
static const char *draft_of(const char *folder) {
    return text_format("%s.%d", folder, getpid());
}

static Launch build_launch(const Runtime *runtime, const StrategyInfo *strategy,
                           const char *folder) {
    const char *draft = draft_of(folder);
    tree_remove(draft);
    folder_make(draft);
    cleanup_add_tree(draft);
    return (Launch){.arguments = filled(runtime->build, runtime, strategy, draft),
                    .environment = runtime->environment};
}

// Another run may have built the same meanwhile.
static void keep_build(const char *folder) {
    if (rename(draft_of(folder), folder) != 0 && !path_exists(folder)) {
        die_of_write_failure(folder);
    }
}

void players_prebuild(const Runtime *runtime, StrategyList strategies) {
    TextList folders = {0};
    LIST_OF(Launch) launches = {0};
    FOR_EACH (strategy, strategies) {
        const char *folder = runtime->build.count > 0 ? built_folder(runtime, strategy) : NULL;
        if (folder && !strategy->is_users && !path_exists(folder) &&
            !text_list_has(folders, folder)) {
            LIST_PUSH(folders, folder);
            LIST_PUSH(launches, build_launch(runtime, strategy, folder));
        }
    }
    Outcome *outcomes = NEW(Outcome, launches.count);
    process_run_all(launches.items, launches.count, outcomes, NULL);
    FOR_EACH (folder, folders) {
        if (outcomes[folder - folders.items].ok) {
            keep_build(*folder);
        }
    }
}

const char *player_obstacle(const Runtime *runtime, const StrategyInfo *strategy) {
    const char *folder = runtime->build.count > 0 ? built_folder(runtime, strategy) : NULL;
    if (!folder || path_exists(folder)) {
        return NULL;
    }
    Launch launch = build_launch(runtime, strategy, folder);
    Outcome outcome = process_run(&launch);
    const char *errors = text_trim(buffer_text(&outcome.errors));
    if (outcome.status == BUILD_CANNOT_BE_HAD) {
        return text_format("`%s` has no rows in %s: %s", strategy->note.name, runtime->note.label,
                           errors);
    }
    if (!outcome.ok) {
        die(strategy->is_users ? STATUS_BAD_INPUT : STATUS_CANNOT_TELL,
            "%s does not compile for %s:\n    %.4000s", strategy->path, runtime->note.label,
            text_replace(errors, "\n", "\n    "));
    }
    keep_build(folder);
    return NULL;
}

Launch player_command(const Runtime *runtime, TextList command, const StrategyInfo *strategy) {
    const char *obstacle = player_obstacle(runtime, strategy);
    if (obstacle) {
        die(STATUS_CANNOT_TELL, "%s", obstacle);
    }
    const char *built = runtime->build.count > 0 ? built_folder(runtime, strategy) : NULL;
    return (Launch){.arguments = filled(command, runtime, strategy, built),
                    .environment = filled(runtime->environment, runtime, strategy, built)};
}

Player player_build(const Runtime *runtime, const StrategyInfo *strategy) {
    // A player takes `floor` for its own.
    const char *name = strategy->note.name;
    Player player = {.strategy = strategy->is_users ? text_format("user:%s", name) : name,
                     .launch = player_command(runtime, runtime->start, strategy)};
    player.launch.keep_end = true;
    player.launch.keep_too = runtime->script_error;
    return player;
}

RuntimeNote player_note(const Runtime *runtime) {
    RuntimeNote note = runtime->note;
    note.title = runtime_version(runtime);
    if (runtime->settings.count > 0) {
        Launch launch = player_command(runtime, runtime->settings,
                                       runtime_strategies(runtime, (TextList){0}).items);
        launch.timeout = TRIAL_SECONDS;
        Outcome outcome = process_run(&launch);
        note.settings = outcome.ok ? text_trim(buffer_text(&outcome.output)) : NULL;
    }
    return note;
}

// An engine plays on after a script error, and the later ones follow from the first.
static const char *first_script_error(const Player *player, const Outcome *outcome) {
    const char *found = player->launch.keep_too
                            ? strstr(buffer_text(&outcome->errors), player->launch.keep_too)
                            : NULL;
    if (!found) {
        return NULL;
    }
    const char *plain = text_replace(text_copy(found, strnlen(found, 1000)), "\033[0m", "");
    TextList lines = text_split(plain, "\n");
    lines.count = lines.count < 2 ? lines.count : 2;
    return text_join(lines, "\n    ");
}

static bool has_digests(const PlayerResults *results, Samples digests, PlayerPass pass,
                        Error *error) {
    if (pass != PASS_CHECK) {
        return player_figure(results, "digest") == *LIST_LAST(digests) ||
               FAIL(error, "its digest differs from the C player's after a timed round");
    }
    for (size_t frame = 0; frame < digests.count; ++frame) {
        if (results->digests.items[frame] != digests.items[frame]) {
            return FAIL(error,
                        "its digest differs from the C player's at frame %zu: an object was "
                        "not reset, or was handed out twice",
                        frame);
        }
    }
    return true;
}

Playing player_start(const Player *player, const Tape *tape, PlayerPass pass) {
    static const char *const PASSES[] = {"check", "time", "turns"};
    const char *path = scratch_path("results");
    Launch launch = player->launch;
    launch.channel = launch.channel_is_stdio = pass == PASS_TURNS;
    launch.arguments = LIST_CONCAT(
        launch.arguments, TEXTS(path_absolute(tape->path), path, PASSES[pass], player->strategy));
    return (Playing){.process = process_start(&launch), .pass = pass, .results = path};
}

bool player_await(const Player *player, Playing *playing) {
    ChannelResult answer = channel_await(&playing->process, TURN_DONE, player->launch.timeout);
    playing->is_silent = answer == CHANNEL_SILENT;
    return answer == CHANNEL_RECEIVED;
}

void player_give_turn(const Playing *playing, uint32_t frames) {
    dprintf(playing->process.to, "%u\n", frames);
}

static bool read_pass(const Player *player, Playing *playing, const Tape *tape,
                      PlayerResults *results, Error *error) {
    const char *path = playing->results;
    PlayerPass pass = playing->pass;
    double timeout = player->launch.timeout;
    if (pass == PASS_TURNS && !playing->is_silent) {
        playing->is_silent = channel_await(&playing->process, EOF, timeout) == CHANNEL_SILENT;
    }
    Outcome outcome = process_finish(&playing->process, playing->is_silent ? 1e-3 : timeout);
    const char *script_error = first_script_error(player, &outcome);
    if (script_error) {
        return FAIL(error, "its player printed a script error:\n    %s", script_error);
    }
    if (!outcome.ok) {
        Outcome silent = {
            .timed_out = outcome.timed_out, .status = outcome.status, .signal = outcome.signal};
        return FAIL(error, "its player %s%s", outcome_describe(&silent),
                    outcome_last_lines(&outcome));
    }
    if (!path_exists(path)) {
        return FAIL(error, "its player ended without writing results%s",
                    outcome_last_lines(&outcome));
    }
    Error unread = {0};
    if (!player_results_read(path, tape, pass, results, &unread)) {
        return FAIL(error, "its player left bad %s%s",
                    text_replace(unread.message, path, "results"), outcome_last_lines(&outcome));
    }
    return true;
}

PlayOutcome player_finish(const Player *player, Playing *playing, const Tape *tape, Samples digests,
                          PlayerResults *results, Error *error) {
    bool is_whole = read_pass(player, playing, tape, results, error);
    unlink(playing->results);
    if (!is_whole) {
        return PLAYER_DIED;
    }
    return has_digests(results, digests, playing->pass, error) ? PLAYED : PLAYED_WRONG;
}

PlayOutcome player_play(const Player *player, const Tape *tape, Samples digests, PlayerPass pass,
                        PlayerResults *results, Error *error) {
    Playing playing = player_start(player, tape, pass);
    return player_finish(player, &playing, tape, digests, results, error);
}

PlayOutcome player_try(const Runtime *runtime, const StrategyInfo *strategy, Error *error) {
    Buffer text = {0};
    buffer_printf(&text, TAPE_HEADER "\nfps 60\nframes %d\nkind 64 0 0 0 0 trial\nload 1\n",
                  TRIAL_FRAMES);
    for (int frame = 1; frame < TRIAL_FRAMES; ++frame) {
        buffer_add(&text, "frame\n");
    }
    buffer_add(&text, "frame -1\nend\n");
    const char *path = scratch_path("trial.tape");
    file_write_text(path, text.chars);
    Tape tape;
    die_unless(tape_read(path, &tape, error), STATUS_CANNOT_TELL, error);
    Player player = player_build(runtime, strategy);
    player.launch.timeout = TRIAL_SECONDS;
    PlayerResults results;
    return player_play(&player, &tape, tape_digests(&tape), PASS_CHECK, &results, error);
}
