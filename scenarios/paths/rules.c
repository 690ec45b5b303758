#include "rules.h"

#include "../common/costs.h"

#define ALARM_SECONDS 1.5
#define SECONDS_A_VISITED_CELL 100e-9
#define SECONDS_A_LOOK_AROUND 200e-9

const ScenarioParam PATH_PARAMS[] = {
    WHOLE_PARAM("agents", 40, 1, 100000, "agents that ask for paths"),
    WHOLE_PARAM("threads", 0, 0, PATH_MAX_THREADS, "worker threads; 0 searches on the main one"),
    CHOICE_PARAM("scratch", "pooled", "pooled,agent,fresh,nodes",
                 "a search's collections: from the strategy per request or per agent; from the "
                 "heap, flat or with a node per cell"),
    WHOLE_PARAM("baked_positions", 1, 0, 1, "1 looks a cell's position up; 0 computes it"),
    WHOLE_PARAM("reuse_queries", 1, 0, 1, "1 refills one list for per-frame queries; 0 makes each"),
    WHOLE_PARAM("jitter", 1, 0, 1, "1 spreads the expiry of cached paths; 0 expires all at once"),
    CHOICE_PARAM("boundary", "routed", "routed,retry",
                 "route the map's edge round the paths, or redraw it until none is cut"),
    REAL_PARAM("path_lifetime", 2, 0.01, 3600, "seconds that a cached path may be used"),
    WHOLE_PARAM("map_size", 80, 16, 1024, "cells along a side of the generated map"),
    PARAMS_END};

PathRules path_rules(const GameSetup *setup) {
    const MapInput *input = (const MapInput *)setup->input;
    uint32_t side = (uint32_t)game_param(setup, "map_size");
    PathRules rules = {.input = input,
                       .query_count = input ? input->query_count : 0,
                       .width = input ? input->width : side,
                       .height = input ? input->height : side,
                       .agents = (uint32_t)game_param(setup, "agents"),
                       .threads = (uint32_t)game_param(setup, "threads"),
                       .scratch = (ScratchSource)game_param(setup, "scratch"),
                       .boundary = (BoundaryMethod)game_param(setup, "boundary"),
                       .baked_positions = game_param(setup, "baked_positions") != 0,
                       .reuse_queries = game_param(setup, "reuse_queries") != 0,
                       .jitter = game_param(setup, "jitter") != 0,
                       .delay = frames_in(setup, 0.05),
                       .path_lifetime = frames_in(setup, game_param(setup, "path_lifetime")),
                       .alarm_period = frames_in(setup, ALARM_SECONDS),
                       .agent_stride = frames_in(setup, 0.1),
                       .entity_stride = frames_in(setup, 0.25)};
    rules.waypoint_room = rules.width + rules.height;
    return rules;
}

const char *path_kind_name(const GameSetup *setup, size_t index) {
    static const char *const names[PATH_KINDS] = {"scratch", "path"};
    (void)setup;
    return index < PATH_KINDS ? names[index] : NULL;
}

// A search visits cells in proportion to the square of its length, until the map runs out.
static double seconds_of_queries(const MapInput *input) {
    double visited = 0;
    for (uint32_t i = 0; i < input->query_count; ++i) {
        double length = map_input_queries(input)[i].published_length;
        double area = 10 + length * length / 4;
        visited += area < input->open_cells / 2.0 ? area : input->open_cells / 2.0;
    }
    return visited * SECONDS_A_VISITED_CELL;
}

static double seconds_of_play(const GameSetup *setup, const PathRules *rules, double cells) {
    double turns = (double)rules->agents * setup->frames;
    double requests = turns / rules->path_lifetime + turns / rules->alarm_period / 4;
    return turns * SECONDS_A_LOOK_AROUND + requests * cells / 16 * SECONDS_A_VISITED_CELL;
}

GameCost path_cost(const GameSetup *setup) {
    PathRules rules = path_rules(setup);
    double cells = (double)rules.width * rules.height;
    double size = (double)setup->object_size;
    double scratch = size + cells * PATH_SCRATCH_BYTES_A_CELL;
    double owners = rules.scratch == SCRATCH_AGENT ? rules.agents : 1;
    double on_threads = rules.scratch == SCRATCH_AGENT ? 0 : rules.threads;
    double level = cells * (16 + rules.delay / 8.0);
    return (GameCost){
        .bytes = level + cost_of_kind(setup, "scratch", owners, scratch) * (1 + on_threads) +
                 cost_of_kind(setup, "path", rules.agents, size + 160 + 4.0 * rules.waypoint_room),
        .seconds = cells * 150e-9 + (rules.query_count > 0 ? seconds_of_queries(rules.input)
                                                           : seconds_of_play(setup, &rules, cells)),
        .threaded = rules.threads > 0};
}
