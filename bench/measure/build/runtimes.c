#include "measure/build/runtimes.h"

#include <glib.h>
#include <math.h>

#include "base/files.h"
#include "base/units.h"
#include "measure/build/compiler.h"

static const double MAX_PASS_SECONDS = 20;
static const double MARGIN = 0.8; // of a limit, for a size that is suggested

// The parameter that says how many objects each game has.
static const Param SIZE_KEYS[] = {{"blaster", "blasters"},
                                  {"waves", "wave_size"},
                                  {"bullet-hell", "bullets"},
                                  {"pathfinding", "agents"},
                                  {"crowd", "live"}};

const Runtime *runtime_find(const char *name) {
    return LIST_FIND(runtime, runtimes_built_in(), text_equal(runtime->note.name, name));
}

const Runtime *runtime_of_player(const char *command) {
    TextList words = compiler_split_flags(command);
    if (words.count == 0 || !tool_exists(words.items[0])) {
        die(STATUS_BAD_INPUT, "--player '%s': its first word is not a program that can be run",
            command);
    }
    Runtime *runtime = NEW(Runtime, 1);
    *runtime = runtime_new(PLAYER_RUNTIME);
    runtime->note.label = PLAYER_RUNTIME;
    runtime->note.title = text_format("the player '%s'", text_join(words, " "));
    runtime->start = words;
    runtime->all_cores = true;
    return runtime;
}

// Null if its command fails without giving one. Each is asked once, since an engine is slow to
// start.
static const char *installed_version(const Runtime *runtime) {
    static GData *versions;
    const char *command = text_join(runtime->version, "\n");
    if (*command && !g_datalist_get_data(&versions, command) &&
        tool_exists(*runtime->version.items)) {
        Outcome outcome = process_run(&(Launch){.arguments = runtime->version, .timeout = 60});
        const char *version = text_capture(buffer_text(&outcome.output), runtime->version_pattern);
        if (outcome.ok || version) {
            g_datalist_set_data(&versions, command,
                                g_strdup(version ? version : "of an unknown version"));
        }
    }
    return *command ? g_datalist_get_data(&versions, command) : "";
}

const char *runtime_missing(const Runtime *runtime) {
    TextList absent = LIST_FILTER(program, runtime->programs, !tool_exists(*program));
    if (absent.count == 0 && installed_version(runtime)) {
        return NULL;
    }
    return runtime->package ? runtime->package : runtime->note.label;
}

const char *runtime_version(const Runtime *runtime) {
    const char *version = installed_version(runtime);
    return text_trim(text_replace(runtime->note.title, "{version}", version ? version : ""));
}

static StrategyList strategies_of_player(TextList named) {
    TextList names = TEXTS(BASELINE);
    TextList pools = named.count > 0 && !text_list_has(named, "all") ? named : TEXTS("queue");
    FOR_EACH (name, pools) {
        text_list_add_once(&names, *name);
    }
    StrategyList strategies = {0};
    FOR_EACH (name, names) {
        StrategyNote note = {.name = *name,
                             .summary = is_baseline(*name) ? "no pool" : "the player's own",
                             .runtime = PLAYER_RUNTIME,
                             .form = text_equal(*name, "floor") ? "reference" : "strategy"};
        LIST_PUSH(strategies, (StrategyInfo){.note = note, .is_default = true});
    }
    return strategies;
}

StrategyList runtime_strategies(const Runtime *runtime, TextList named) {
    if (!runtime->pools) {
        return strategies_of_player(named);
    }
    StrategyList strategies = {0};
    StrategyNotes notes = runtime_pools(runtime);
    FOR_EACH (note, notes) {
        const char *path = path_join(runtime->pools, path_name(note->header));
        LIST_PUSH(strategies, (StrategyInfo){.note = *note, .path = path, .is_default = true});
    }
    // A floor is part of the player, which is built as it is for the baseline.
    if (runtime->floor && !runtime->scene) {
        StrategyInfo reference = *strategy_find(strategies, BASELINE);
        reference.note = (StrategyNote){.name = "floor",
                                        .summary = runtime->floor,
                                        .runtime = runtime->note.name,
                                        .form = "reference"};
        LIST_PUSH(strategies, reference);
    }
    return strategies;
}

bool runtime_takes_pool(const Runtime *runtime, const char *path) {
    return runtime->ending && text_ends_with(text_lower(path), text_lower(runtime->ending));
}

Params runtime_defaults(const Runtime *runtime, const char *scenario, bool quick) {
    TextList words = text_split(params_text(runtime->sizes, scenario), " \t=");
    if (quick) {
        LIST_APPEND(words, text_split(params_text(runtime->quick_sizes, scenario), " \t="));
    }
    Params params = {0};
    for (size_t word = 0; word + 1 < words.count; word += 2) {
        params_set(&params, words.items[word], words.items[word + 1]);
    }
    return params;
}

double runtime_seconds(const Runtime *runtime, const Tape *tape) {
    const double start_up_ns = 2e8;
    double made = tape->prewarmed + tape->level_objects / 5; // those have no parts
    double play_ns = tape->steps * runtime->step_ns +
                     tape->spawns * (runtime->spawn_ns + tape->peak_live * runtime->sibling_ns);
    return (start_up_ns + made * runtime->spawn_ns + play_ns) / 1e9;
}

// `share` is how much of the game would fit; NaN if that is not known.
static const char *smaller_game(const Runtime *runtime, Params params, double share) {
    const Param *game = LIST_FIND(each, AS_LIST(SIZE_KEYS), params_text(params, each->text));
    if (!game) {
        return isnan(share) ? "fewer frames or fewer objects"
                            : text_format("%s of its objects, or a part of a trace by --window",
                                          show_percent(share));
    }
    double size = floor(params_number(params, game->text) * share);
    if (size >= 1) {
        return text_format("--set %s=%.0f", game->text, size);
    }
    Params defaults = runtime_defaults(runtime, game->key, false);
    params_set(&defaults, "level_objects", text_format("%.0f", runtime->level_objects));
    return text_format("the default size, with %s", params_show(defaults));
}

// How much of the game's objects would fit, with room to spare.
static double share_that_fits(const Runtime *runtime, const Tape *tape) {
    Tape smaller = *tape;
    while (
        smaller.peak_live > MARGIN * runtime->max_live ||
        (smaller.peak_live > 1 && runtime_seconds(runtime, &smaller) > MARGIN * MAX_PASS_SECONDS)) {
        smaller.peak_live /= 2;
        smaller.prewarmed /= 2;
        smaller.spawns /= 2;
        smaller.steps /= 2;
    }
    return smaller.peak_live / tape->peak_live;
}

const char *runtime_refusal(const Runtime *runtime, const Tape *tape, Params params) {
    if (!tape) {
        return text_format("try %s", smaller_game(runtime, params, NAN));
    }
    double longer = runtime_seconds(runtime, tape) / MAX_PASS_SECONDS;
    if (tape->peak_live > runtime->max_live) {
        return text_format("%s objects would be alive, and %s can play %s; try %s",
                           show_count(tape->peak_live), runtime->note.name,
                           show_count(runtime->max_live),
                           smaller_game(runtime, params, share_that_fits(runtime, tape)));
    }
    if (tape->prewarmed > 10 * runtime->max_live) {
        return text_format(
            "%s objects would be pre-warmed, and %s can hold %s; try --set prewarm=%.0f",
            show_count(tape->prewarmed), runtime->note.name, show_count(10 * runtime->max_live),
            tape->peak_live);
    }
    if (longer > 1) {
        return text_format("one round would take about %.0f s in %s, and %.0f s is the most; try "
                           "--set frames=%.0f",
                           longer * MAX_PASS_SECONDS, runtime->note.name, MAX_PASS_SECONDS,
                           fmax(1, floor(tape->frames * MARGIN / longer)));
    }
    return NULL;
}
