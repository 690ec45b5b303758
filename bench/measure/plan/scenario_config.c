#include "measure/plan/scenario_config.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "base/units.h"
#include "engine/setup.h"
#include "measure/plan/registry.h"
#include "protocol/micro.h"

const ScenarioParam MICRO_PARAMS[] = {
    CHOICE_PARAM("pattern", MICRO_DEFAULT_PATTERNS, MICRO_PATTERN_CHOICES, "the order of release"),
    {"live", PARAM_WHOLE, "250,10000", MICRO_MIN_LIVE, MICRO_MAX_LIVE, NULL, "objects held"},
    WHOLE_PARAM("size", 64, MICRO_MIN_SIZE, MICRO_MAX_SIZE, "bytes in an object"),
    PARAMS_END};

// Returns the input's path; null if the user gave none for this scenario.
static const char *read_input(const Request *request, const char *name, ScenarioInput *input) {
    Error error = {0};
    bool was_read = true;
    const char *path = NULL;
    if (text_equal(name, "pathfinding") && (path = request->map)) {
        was_read = map_input_read(path, request->queries, input, &error);
    } else if (text_equal(name, "workload") && (path = request->workload)) {
        was_read = workload_input_read(path, request->fps, input, &error);
    } else if (text_equal(name, "trace") && (path = request->trace)) {
        was_read = trace_input_read(path, request->window,
                                    request->recorded_fps ? request->recorded_fps : request->fps,
                                    input, &error);
    } else if (text_equal(name, "recording") && (path = request->recording)) {
        was_read = recording_input_read(path, input, &error);
    }
    die_unless(was_read, STATUS_BAD_INPUT, &error);
    return path;
}

ScenarioConfig scenario_config_make(const Request *request, const char *name) {
    ScenarioConfig config = {.name = name, .scenario = scenario_find(name)};
    const char *path = read_input(request, name, &config.input);
    if (path) {
        const Buffer *bytes = &config.input.bytes;
        config.input_path = path_join(scratch_folder(), name);
        file_write(config.input_path, bytes->chars, bytes->length);
        params_set(&config.input_params, "input", path_name(path));
        params_set(
            &config.input_params, "input_hash",
            text_format("xxh64:%016" PRIx64, (uint64_t)XXH64(bytes->chars, bytes->length, 0)));
    } else if (config.scenario && !config.scenario->object_size) {
        die(STATUS_BAD_INPUT, "the scenario %s needs --%s FILE", name, name);
    }
    config.fps = request->fps ? request->fps : config.input.fps;
    config.fps = config.fps ? config.fps : DEFAULT_FPS;
    return config;
}

static bool is_read_by_someone(StrategyList strategies, const char *scenario, const char *key) {
    return LIST_FIND(each, strategies,
                     strategy_plays(each, scenario) && text_list_has(each->settings, key));
}

ScenarioParam level_objects_param(const Runtime *runtime) {
    return (ScenarioParam){.key = LEVEL_OBJECTS,
                           .type = PARAM_WHOLE,
                           .fallback = text_format("%.0f", runtime ? runtime->level_objects : 0),
                           .most = runtime ? runtime->max_level_objects : INT32_MAX,
                           .help = "long-lived objects beside the game's, as a level has"};
}

ScenarioConfig scenario_config_in(ScenarioConfig config, const Runtime *runtime,
                                  StrategyList strategies, bool quick) {
    config.runtime = runtime;
    if (!config.scenario) {
        for (const ScenarioParam *param = MICRO_PARAMS; param->key; ++param) {
            LIST_PUSH(config.params, *param);
        }
        return config;
    }
    Params smaller = runtime ? runtime_defaults(runtime, config.name, quick) : (Params){0};
    GameSetup setup = game_setup(config.scenario, config.fps, NULL, 0);
    for (ScenarioParam *param = setup.params; param->key; ++param) {
        bool is_frames = text_equal(param->key, "frames");
        if (is_frames && config.input.frames > 0) {
            param->fallback = text_format("%" PRIu32, config.input.frames);
        } else if (params_text(smaller, param->key)) {
            param->fallback = params_text(smaller, param->key);
        } else if (is_frames && quick) {
            param->fallback = config.scenario->quick_frames;
        }
        if (!param_find(STRATEGY_PARAMS, param->key) ||
            is_read_by_someone(strategies, config.name, param->key)) {
            LIST_PUSH(config.params, *param);
        }
    }
    if (runtime) {
        LIST_PUSH(config.params, level_objects_param(runtime));
    }
    return config;
}

static GameSetup setup_of(const ScenarioConfig *config, Params resolved) {
    TextList assignments = params_pairs(params_without(resolved, LEVEL_OBJECTS));
    GameSetup setup =
        game_setup(config->scenario, config->fps, assignments.items, assignments.count);
    setup.input = (const unsigned char *)config->input.bytes.chars;
    setup.input_size = config->input.bytes.length;
    return setup;
}

static KindUses kinds_of(const ScenarioConfig *config, Params resolved) {
    KindUses kinds = {0};
    if (!config->scenario) {
        return kinds;
    }
    GameSetup setup = setup_of(config, resolved);
    for (const char *name; (name = config->scenario->kind_name(&setup, kinds.count));) {
        KindUse kind = {.name = text_format("%s", name)};
        if (kinds.count < config->input.kinds.count) {
            kind.note = config->input.kinds.items[kinds.count];
        }
        kind.name = kind.note.name ? kind.note.name : kind.name;
        kind.note.scene = config->runtime ? config->runtime->scene : NULL;
        LIST_PUSH(kinds, kind);
    }
    return kinds;
}

const char *param_describe_range(const ScenarioParam *param) {
    if (param->type == PARAM_CHOICE) {
        return text_format("one of %s", text_join(text_split(param->choices, ","), ", "));
    }
    return text_format("a %snumber from %.12g to %.12g", param->type == PARAM_WHOLE ? "whole " : "",
                       param->least, param->most);
}

static const char *checked_value(const ScenarioConfig *config, const ScenarioParam *param,
                                 const char *key, const char *text, const char *origin) {
    double value = 0;
    if (param_parse(param, text, &value)) {
        return param->type == PARAM_CHOICE ? text : text_format("%.12g", value + 0.0);
    }
    const char *hint =
        strchr(text, ',') ? "; decimals take a point, and lists go with --sweep" : "";
    die(STATUS_BAD_INPUT, "%s %s=%s: in %s, %s", origin, key, text, config->name,
        param->type == PARAM_CHOICE
            ? text_format("this is not a value of %s; %s", key,
                          text_suggest(text, text_split(param->choices, ",")))
            : text_format("%s must be %s%s", key, param_describe_range(param), hint));
}

static Params resolve_declared(const ScenarioConfig *config, Params settings, const char *origin) {
    Params resolved = {0};
    FOR_EACH (param, config->params) {
        const char *text = params_text(settings, param->key);
        params_set(&resolved, param->key,
                   text ? checked_value(config, param, param->key, text, origin) : param->fallback);
    }
    return resolved;
}

// Its own name first.
static TextList prewarm_keys(const KindUse *kind) {
    TextList names = LIST_CONCAT(TEXTS(kind->name), kind->note.aliases);
    return LIST_MAP(TextList, name, names, text_format(PREWARM_PREFIX "%s", *name));
}

TextList scenario_config_keys(const ScenarioConfig *config, Params settings) {
    TextList keys = LIST_MAP(TextList, param, config->params, param->key);
    KindUses kinds = kinds_of(config, resolve_declared(config, settings, "--set"));
    FOR_EACH (kind, kinds) {
        LIST_APPEND(keys, prewarm_keys(kind));
    }
    return keys;
}

Params scenario_config_resolve(const ScenarioConfig *config, Params settings, const char *origin) {
    Params resolved = resolve_declared(config, settings, origin);
    KindUses kinds = kinds_of(config, resolved);
    FOR_EACH (kind, kinds) {
        TextList keys = prewarm_keys(kind);
        const char **given = LIST_FIND(key, keys, params_text(settings, *key));
        if (given) {
            const ScenarioParam *prewarm = param_find(config->params.items, "prewarm");
            params_set(
                &resolved, text_format(PREWARM_PREFIX "%s", kind_key(kind)),
                checked_value(config, prewarm, *given, params_text(settings, *given), origin));
        }
    }
    return resolved;
}

static void refuse_unplayable(const ScenarioConfig *config, Params resolved, GameCost cost) {
    if (cost.refusal) {
        die(STATUS_BAD_INPUT, "%s with %s: %s", config->name, params_show(resolved), cost.refusal);
    }
    if (!(cost.bytes <= GAME_MAX_BYTES)) {
        die(STATUS_BAD_INPUT, "%s with %s would hold about %s, above the limit of %s; %s",
            config->name, params_show(resolved), show_bytes(cost.bytes), show_bytes(GAME_MAX_BYTES),
            text_equal(config->name, "pathfinding")
                ? "each thread's or agent's search has room for every cell of the map, so use a "
                  "smaller map or fewer searches"
                : "ask for fewer or smaller objects");
    }
}

RunSpec scenario_config_run_spec(const ScenarioConfig *config, Params resolved, double timeout) {
    GameSetup setup = setup_of(config, resolved);
    RunSpec spec = {.scenario = config->scenario,
                    .runtime = config->runtime,
                    .arguments = TEXTS("--fps", text_format("%" PRIu32, config->fps)),
                    .params = resolved,
                    .frames = setup.frames,
                    .kinds = kinds_of(config, resolved),
                    .cost = config->scenario->cost(&setup)};
    refuse_unplayable(config, resolved, spec.cost);
    spec.timeout = timeout + PATIENCE_PER_SECOND_OF_PLAY * spec.cost.seconds;
    if (config->input_path) {
        LIST_APPEND(spec.arguments, TEXTS("--input", config->input_path));
    }
    LIST_APPEND(spec.arguments, text_list_from(setup.assignments, setup.assignment_count));
    return spec;
}
