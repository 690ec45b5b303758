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

// A program may be slow without having hung.
static const double PATIENCE_PER_SECOND_OF_PLAY = 5;

const ScenarioParam MICRO_PARAMS[] = {
    CHOICE_PARAM("pattern", "lifo,fifo,random,burst", "lifo,fifo,random,burst",
                 "the order of release"),
    {"live", PARAM_WHOLE, "250,10000", MICRO_LEAST_LIVE, MICRO_MOST_LIVE, NULL, "objects held"},
    WHOLE_PARAM("size", 64, MICRO_LEAST_SIZE, MICRO_MOST_SIZE, "bytes in an object"),
    PARAMS_END};

static const char *read_input(const Request *request, const char *name, ScenarioInput *input) {
    Error error = {0};
    bool was_read = true;
    const char *path = NULL;
    if (text_equal(name, "pathfinding") && (path = request->map)) {
        was_read = map_input_read(path, request->queries, input, &error);
    } else if (text_equal(name, "workload") && (path = request->workload)) {
        was_read = workload_input_read(path, request->fps, input, &error);
    } else if (text_equal(name, "trace") && (path = request->trace)) {
        was_read = trace_input_read(path, request->window, request->fps, input, &error);
    }
    if (!was_read) {
        die(STATUS_BAD_INPUT, "%s", error.message);
    }
    return path;
}

static void attach_input(Venue *venue, const Request *request) {
    const char *path = read_input(request, venue->name, &venue->input);
    if (!path) {
        if (!venue->scenario->object_size) {
            die(STATUS_BAD_INPUT, "the scenario %s needs --%s FILE", venue->name, venue->name);
        }
        return;
    }
    const Buffer *bytes = &venue->input.bytes;
    venue->input_path = path_join(scratch_folder(), venue->name);
    file_write(venue->input_path, bytes->chars, bytes->length);
    params_set(&venue->input_params, "input", path_name(path));
    params_set(&venue->input_params, "input_hash",
               text_format("xxh64:%016" PRIx64, (uint64_t)XXH64(bytes->chars, bytes->length, 0)));
}

static bool is_read_by_someone(const Venue *venue, const char *key) {
    FOR_EACH (contender, venue->contenders) {
        if (text_list_has(contender->settings, key)) {
            return true;
        }
    }
    return false;
}

static void declare_params(Venue *venue, bool quick) {
    GameSetup setup = game_setup(venue->scenario, venue->fps, NULL, 0);
    for (ScenarioParam *param = setup.params; param->key; ++param) {
        if (text_equal(param->key, "frames") && venue->input.frames > 0) {
            param->fallback = text_format("%" PRIu32, venue->input.frames);
        } else if (text_equal(param->key, "frames") && quick) {
            param->fallback = venue->scenario->quick_frames;
        }
        if (!param_find(STRATEGY_PARAMS, param->key) || is_read_by_someone(venue, param->key)) {
            LIST_PUSH(venue->params, *param);
        }
    }
}

Venue venue_make(const Request *request, const char *name, Contenders contenders) {
    Venue venue = {.name = name, .scenario = scenario_find(name)};
    FOR_EACH (contender, contenders) {
        if (contender_plays(contender, name)) {
            LIST_PUSH(venue.contenders, *contender);
        }
    }
    if (!venue.scenario) {
        for (const ScenarioParam *param = MICRO_PARAMS; param->key; ++param) {
            LIST_PUSH(venue.params, *param);
        }
        return venue;
    }
    attach_input(&venue, request);
    venue.fps = request->fps ? request->fps : venue.input.fps ? venue.input.fps : DEFAULT_FPS;
    declare_params(&venue, request->quick);
    return venue;
}

static GameSetup setup_of(const Venue *venue, Params resolved) {
    TextList assignments = {0};
    FOR_EACH (param, resolved) {
        LIST_PUSH(assignments, text_format("%s=%s", param->key, param->text));
    }
    GameSetup setup = game_setup(venue->scenario, venue->fps, assignments.items, assignments.count);
    setup.input = (const unsigned char *)venue->input.bytes.chars;
    setup.input_size = venue->input.bytes.length;
    return setup;
}

static TextList kinds_of(const Venue *venue, const GameSetup *setup) {
    TextList kinds = {0};
    for (const char *name; (name = venue->scenario->kind_name(setup, kinds.count));) {
        LIST_PUSH(kinds, text_format("%s", name));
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

static const char *checked_value(const Venue *venue, const ScenarioParam *param, const char *key,
                                 const char *text, const char *origin) {
    double value = 0;
    if (param_parse(param, text, &value)) {
        return param->type == PARAM_CHOICE ? text : text_format("%.12g", value + 0.0);
    }
    const char *hint =
        strchr(text, ',') ? "; decimals take a point, and lists go with --sweep" : "";
    die(STATUS_BAD_INPUT, "%s %s=%s: in %s, %s", origin, key, text, venue->name,
        param->type == PARAM_CHOICE
            ? text_format("this is not a value of %s; %s", key,
                          text_suggest(text, text_split(param->choices, ",")))
            : text_format("%s must be %s%s", key, param_describe_range(param), hint));
}

static Params resolve_declared(const Venue *venue, Params settings, const char *origin) {
    Params resolved = {0};
    FOR_EACH (param, venue->params) {
        const char *text = params_text(settings, param->key);
        params_set(&resolved, param->key,
                   text ? checked_value(venue, param, param->key, text, origin) : param->fallback);
    }
    return resolved;
}

static TextList prewarm_keys(const Venue *venue, Params resolved) {
    TextList keys = {0};
    if (venue->scenario) {
        GameSetup setup = setup_of(venue, resolved);
        TextList kinds = kinds_of(venue, &setup);
        FOR_EACH (kind, kinds) {
            LIST_PUSH(keys, text_format(PREWARM_PREFIX "%s", *kind));
        }
    }
    return keys;
}

TextList venue_keys(const Venue *venue, Params settings) {
    TextList keys = {0};
    FOR_EACH (param, venue->params) {
        LIST_PUSH(keys, param->key);
    }
    text_list_add_all(&keys, prewarm_keys(venue, resolve_declared(venue, settings, "--set")));
    return keys;
}

Params venue_resolve(const Venue *venue, Params settings, const char *origin) {
    Params resolved = resolve_declared(venue, settings, origin);
    TextList keys = prewarm_keys(venue, resolved);
    FOR_EACH (key, keys) {
        const char *text = params_text(settings, *key);
        if (text) {
            const ScenarioParam *prewarm = param_find(venue->params.items, "prewarm");
            params_set(&resolved, *key, checked_value(venue, prewarm, *key, text, origin));
        }
    }
    return resolved;
}

Match venue_match(const Venue *venue, Params resolved, const Request *request) {
    GameSetup setup = setup_of(venue, resolved);
    Match match = {.scenario = venue->scenario,
                   .arguments = TEXTS("--fps", text_format("%" PRIu32, venue->fps)),
                   .frames = setup.frames,
                   .kinds = kinds_of(venue, &setup),
                   .cost = venue->scenario->cost(&setup)};
    if (match.cost.refusal) {
        die(STATUS_BAD_INPUT, "%s with %s: %s", venue->name, params_show(resolved),
            match.cost.refusal);
    }
    if (!(match.cost.bytes <= GAME_MOST_BYTES)) {
        die(STATUS_BAD_INPUT,
            "%s with %s would hold about %s, above the limit of %s; ask for fewer or smaller "
            "objects",
            venue->name, params_show(resolved), show_bytes(match.cost.bytes),
            show_bytes(GAME_MOST_BYTES));
    }
    match.timeout = request->timeout + PATIENCE_PER_SECOND_OF_PLAY * match.cost.seconds;
    if (venue->input_path) {
        text_list_add_all(&match.arguments, TEXTS("--input", venue->input_path));
    }
    text_list_add_all(&match.arguments, text_list_from(setup.assignments, setup.assignment_count));
    return match;
}
