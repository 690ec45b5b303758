#include "measure/build/runtimes.h"

#include <math.h>
#include <string.h>

#include "base/files.h"
#include "base/home.h"
#include "base/units.h"
#include "measure/build/compiler.h"

static const double MAX_PASS_SECONDS = 20;
static const double MARGIN = 0.8; // of a limit, for a size that is suggested

#define COLLECTED_LIMITS .level_objects = 300000, .max_level_objects = 5000000, .max_live = 500000

static const Runtime RUNTIMES[] = {{.name = "godot",
                                    .language = LANGUAGE_GDSCRIPT,
                                    .program = "godot3-server",
                                    .package = "godot3-server",
                                    .version_option = "--version",
                                    .version_mark = "",
                                    .title = "Godot VERSION",
                                    .level_objects = 1000,
                                    .max_level_objects = 100000,
                                    .max_live = 5000,
                                    .step_ns = 2000,
                                    .spawn_ns = 80000,
                                    .sibling_ns = 150},
                                   {.name = "mono",
                                    .language = LANGUAGE_CSHARP,
                                    .program = "mono-boehm",
                                    .package = "mono-runtime-boehm",
                                    .version_option = "--version",
                                    .version_mark = "Mono JIT compiler version",
                                    .title = "Mono VERSION (Boehm)",
                                    COLLECTED_LIMITS,
                                    .step_ns = 20,
                                    .spawn_ns = 500},
                                   {.name = "dotnet",
                                    .language = LANGUAGE_CSHARP,
                                    .program = "dotnet",
                                    .package = "dotnet-runtime (from conda-forge or Microsoft)",
                                    .version_option = "--list-runtimes",
                                    .version_mark = "Microsoft.NETCore.App",
                                    .title = ".NET VERSION",
                                    COLLECTED_LIMITS,
                                    .step_ns = 10,
                                    .spawn_ns = 200},
                                   {.name = "luajit",
                                    .language = LANGUAGE_LUA,
                                    .program = "luajit",
                                    .package = "luajit",
                                    .version_option = "-v",
                                    .version_mark = "LuaJIT",
                                    .title = "LuaJIT VERSION",
                                    COLLECTED_LIMITS,
                                    .step_ns = 40,
                                    .spawn_ns = 1000}};

static const struct {
    const char *folder, *ending; // under pools/
    const char *pools;           // the baseline first
    const char *floor;           // what its floor is; or null
} LANGUAGES[] = {
    [LANGUAGE_GDSCRIPT] = {.folder = "godot",
                           .ending = ".gd",
                           .pools = "none queue list dict hidden",
                           .floor = "no nodes: canvas items and areas, straight on the servers"},
    [LANGUAGE_CSHARP] = {.folder = "csharp",
                         .ending = ".cs",
                         .pools = "none queue list dict generic template",
                         .floor = "no objects: structs in one array"},
    [LANGUAGE_LUA] = {.folder = "lua", .ending = ".lua", .pools = "none queue list"}};

typedef struct {
    const char *scenario, *size_key;
    const char *godot, *godot_quick, *others;
} GameSize;

// A round must take well under a second, and a Godot node costs a thousand times a C struct.
static const GameSize GAMES[] = {{.scenario = "blaster",
                                  .size_key = "blasters",
                                  .godot = "frames=480",
                                  .godot_quick = "frames=360",
                                  .others = "frames=1200"},
                                 {.scenario = "waves",
                                  .size_key = "wave_size",
                                  .godot = "wave_size=150 growing_waves=2 frames=660",
                                  .godot_quick = "frames=480",
                                  .others = "frames=1500"},
                                 {.scenario = "bullet-hell",
                                  .size_key = "bullets",
                                  .godot = "bullets=500 frames=270",
                                  .godot_quick = "frames=135",
                                  .others = "bullets=5000"},
                                 {.scenario = "pathfinding",
                                  .size_key = "agents",
                                  .godot = "frames=260",
                                  .godot_quick = "frames=130",
                                  .others = ""},
                                 {.scenario = "crowd",
                                  .size_key = "live",
                                  .godot = "live=200 turnover=10",
                                  .godot_quick = "",
                                  .others = "live=2000"}};

TextList runtime_names(void) {
    return LIST_MAP(TextList, runtime, AS_LIST(RUNTIMES), runtime->name);
}

const Runtime *runtime_find(const char *name) {
    return LIST_FIND(runtime, AS_LIST(RUNTIMES), text_equal(runtime->name, name));
}

const Runtime *runtime_of_player(const char *command) {
    TextList words = compiler_split_flags(command);
    if (words.count == 0 || !tool_exists(words.items[0])) {
        die(STATUS_BAD_INPUT, "--player '%s': its first word is not a program that can be run",
            command);
    }
    Runtime *runtime = NEW(Runtime, 1);
    *runtime = (Runtime){.name = "player",
                         .language = LANGUAGE_UNKNOWN,
                         .program = words.items[0],
                         .command = words,
                         COLLECTED_LIMITS,
                         .step_ns = 40,
                         .spawn_ns = 1000};
    return runtime;
}

const char *runtime_missing(const Runtime *runtime) {
    TextList packages = {0};
    if (!tool_exists(runtime->program)) {
        LIST_PUSH(packages, runtime->package);
    }
    if (runtime->language == LANGUAGE_CSHARP && !tool_exists("mcs")) {
        LIST_PUSH(packages, "mono-mcs");
    }
    return packages.count > 0 ? text_join_and(packages) : NULL;
}

const char *runtime_version(const Runtime *runtime) {
    if (runtime->command.count > 0) {
        return text_format("the player '%s'", text_join(runtime->command, " "));
    }
    Launch launch = {.arguments = TEXTS(runtime->program, runtime->version_option), .timeout = 30};
    Outcome outcome = process_run(&launch);
    const char *mark = runtime->version_mark;
    const char *version = "of an unknown version";
    TextList lines = text_split(buffer_text(&outcome.output), "\n");
    FOR_EACH (line, lines) {
        TextList parts =
            text_split(text_starts_with(*line, mark) ? *line + strlen(mark) : "", ". -");
        if (parts.count >= 3) {
            version = text_join(text_list_from(parts.items, 3), ".");
        }
    }
    return text_replace(runtime->title, "VERSION", version);
}

// Its first line is a comment: "NAME: summary".
static StrategyInfo built_in_pool(const Runtime *runtime, const char *name) {
    const char *file = text_format("%s/%s%s", LANGUAGES[runtime->language].folder, name,
                                   LANGUAGES[runtime->language].ending);
    const char *path = home_source(path_join("pools", file));
    char *text = pool_source(path);
    const char *colon = strchr(strsep(&text, "\n"), ':');
    return (StrategyInfo){.note = {.name = name,
                                   .summary = text_trim(colon ? colon + 1 : ""),
                                   .runtime = runtime->name,
                                   .form = "strategy",
                                   .header = file},
                          .path = path,
                          .is_default = true};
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
                             .runtime = "player",
                             .form = text_equal(*name, "floor") ? "reference" : "strategy"};
        LIST_PUSH(strategies, (StrategyInfo){.note = note, .is_default = true});
    }
    return strategies;
}

StrategyList runtime_strategies(const Runtime *runtime, TextList named) {
    if (runtime->language == LANGUAGE_UNKNOWN) {
        return strategies_of_player(named);
    }
    TextList names = text_split(LANGUAGES[runtime->language].pools, " ");
    StrategyList strategies = LIST_MAP(StrategyList, name, names, built_in_pool(runtime, *name));
    // A floor is part of the player, which is built as it is for the baseline.
    if (LANGUAGES[runtime->language].floor && !runtime->scene) {
        StrategyInfo reference = built_in_pool(runtime, BASELINE);
        reference.note = (StrategyNote){.name = "floor",
                                        .summary = LANGUAGES[runtime->language].floor,
                                        .runtime = runtime->name,
                                        .form = "reference"};
        LIST_PUSH(strategies, reference);
    }
    return strategies;
}

Language language_of_pool(const char *path) {
    Language language = 0;
    while (language < LANGUAGE_UNKNOWN &&
           !text_ends_with(text_lower(path), LANGUAGES[language].ending)) {
        ++language;
    }
    return language;
}

Params runtime_defaults(const Runtime *runtime, const char *scenario, bool quick) {
    const GameSize *game = LIST_FIND(each, AS_LIST(GAMES), text_equal(each->scenario, scenario));
    const char *settings = game ? game->others : "";
    if (game && runtime->language == LANGUAGE_GDSCRIPT) {
        settings = text_format("%s %s", game->godot, quick ? game->godot_quick : "");
    }
    TextList words = text_split(settings, " =");
    Params params = {0};
    for (size_t word = 0; word < words.count; word += 2) {
        params_set(&params, words.items[word], words.items[word + 1]);
    }
    return params;
}

double runtime_seconds(const Runtime *runtime, const Tape *tape) {
    const double start_up_ns = 2e8;
    double made = tape->prewarmed + tape->spawns + tape->level_objects / 5; // those have no parts
    double siblings = tape->spawns * tape->peak_live;
    return (start_up_ns + tape->steps * runtime->step_ns + made * runtime->spawn_ns +
            siblings * runtime->sibling_ns) /
           1e9;
}

// `share` is how much of the game would fit; NaN if that is not known.
static const char *smaller_game(const Runtime *runtime, Params params, double share) {
    const GameSize *game = LIST_FIND(each, AS_LIST(GAMES), params_text(params, each->size_key));
    if (!game) {
        return isnan(share) ? "fewer frames or fewer objects"
                            : text_format("%s of its objects, or a part of a trace by --window",
                                          show_percent(share));
    }
    double size = floor(params_number(params, game->size_key) * share);
    if (size >= 1) {
        return text_format("--set %s=%.0f", game->size_key, size);
    }
    Params defaults = runtime_defaults(runtime, game->scenario, false);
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
                           show_count(tape->peak_live), runtime->name,
                           show_count(runtime->max_live),
                           smaller_game(runtime, params, share_that_fits(runtime, tape)));
    }
    if (tape->prewarmed > 10 * runtime->max_live) {
        return text_format(
            "%s objects would be pre-warmed, and %s can hold %s; try --set prewarm=%.0f",
            show_count(tape->prewarmed), runtime->name, show_count(10 * runtime->max_live),
            tape->peak_live);
    }
    if (longer > 1) {
        return text_format("one round would take about %.0f s in %s, and %.0f s is the most; try "
                           "--set frames=%.0f",
                           longer * MAX_PASS_SECONDS, runtime->name, MAX_PASS_SECONDS,
                           fmax(1, floor(tape->frames * MARGIN / longer)));
    }
    return NULL;
}
