#include "measure/build/players.h"

#include <string.h>
#include <unistd.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "base/home.h"
#include "measure/build/stamp.h"

static const char *player_source(const char *name) {
    return home_source(path_join("scenarios/players", name));
}

// One assembly serves Mono and .NET. It is kept under a name made from what went into it.
static const char *compile_csharp(const StrategyInfo *strategy) {
    TextList names = folder_list(player_source("csharp"));
    TextList files = LIST_MAP(TextList, name, names, path_join(player_source("csharp"), *name));
    TextList contents = LIST_MAP(TextList, file, files, pool_source(*file));
    LIST_PUSH(contents, pool_source(strategy->path));
    const char *folder = path_join(strategy->is_users ? home_cache("players") : home_programs(),
                                   text_format("csharp-%s", fingerprint(contents)));
    const char *assembly = path_join(folder, "player.exe");
    if (path_exists(assembly)) {
        return assembly;
    }
    const char *compiled = path_join(scratch_folder(), "player.exe");
    TextList command = TEXTS("mcs", "-optimize+", text_format("-out:%s", compiled), strategy->path);
    LIST_APPEND(command, LIST_FILTER(file, files, text_ends_with(*file, ".cs")));
    Outcome outcome =
        process_run(&(Launch){.arguments = command, .environment = TEXTS("LC_ALL=C.UTF-8")});
    if (!outcome.ok) {
        die(strategy->is_users ? STATUS_BAD_INPUT : STATUS_CANNOT_TELL,
            "%s does not compile with mcs, which reads C# 7 and has no engine's classes:%s",
            strategy->path, outcome_last_lines(&outcome));
    }
    folder_make(folder);
    file_copy(player_source("csharp/player.runtimeconfig.json"),
              path_join(folder, "player.runtimeconfig.json"));
    file_copy(compiled, assembly);
    return assembly;
}

static Launch godot_launch(const Runtime *runtime, const StrategyInfo *strategy) {
    TextList arguments =
        TEXTS(runtime->program, "--path",
              runtime->scene ? runtime->project : player_source("godot"), "--fixed-fps", "60", "-s",
              player_source("godot/player.gd"), text_format("--pool=%s", strategy->path));
    if (runtime->scene) {
        LIST_PUSH(arguments, text_format("--scene=%s", runtime->scene));
    }
    // Godot writes its logs and user:// under the home folder.
    return (Launch){.arguments = arguments,
                    .environment = TEXTS("LC_ALL=C.UTF-8", "LANG=en", "XDG_",
                                         text_format("HOME=%s", scratch_folder()))};
}

Player player_build(const Runtime *runtime, const StrategyInfo *strategy) {
    Player player = {.strategy = strategy->note.name, .launch = {.arguments = runtime->command}};
    if (runtime->language == LANGUAGE_GDSCRIPT) {
        player.launch = godot_launch(runtime, strategy);
    } else if (runtime->language == LANGUAGE_CSHARP) {
        player.launch =
            (Launch){.arguments = TEXTS(runtime->program, compile_csharp(strategy)),
                     .environment = TEXTS("LC_ALL=C.UTF-8", "DOTNET_EnableDiagnostics=0")};
    } else if (runtime->language == LANGUAGE_LUA) {
        player.launch.arguments =
            TEXTS(runtime->program, player_source("lua/player.lua"), strategy->path);
    }
    // A player takes `floor` for its own.
    if (strategy->is_users) {
        player.strategy = text_format("user:%s", player.strategy);
    }
    return player;
}

// Godot plays on after a script error, and the later ones follow from the first.
static const char *first_script_error(const Outcome *outcome) {
    const char *found = strstr(buffer_text(&outcome->errors), "SCRIPT ERROR");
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
    if (pass == PASS_TIME) {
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

static bool run_pass(const Player *player, const Tape *tape, PlayerPass pass,
                     PlayerResults *results, Error *error) {
    const char *path = path_join(scratch_folder(), "results");
    unlink(path);
    Launch launch = player->launch;
    launch.arguments = LIST_CONCAT(launch.arguments,
                                   TEXTS(path_absolute(tape->path), path,
                                         pass == PASS_CHECK ? "check" : "time", player->strategy));
    Outcome outcome = process_run(&launch);
    const char *script_error = first_script_error(&outcome);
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

PlayOutcome player_play(const Player *player, const Tape *tape, Samples digests, PlayerPass pass,
                        PlayerResults *results, Error *error) {
    if (!run_pass(player, tape, pass, results, error)) {
        return PLAYER_DIED;
    }
    return has_digests(results, digests, pass, error) ? PLAYED : PLAYED_WRONG;
}
