#include "boundary.h"

#include <string.h>

enum {
    SPOKES = 32,
    SECTOR = GAME_TURN / SPOKES,
    DEEPEST_BAY_PERCENT = 35, // of the island's radius
    PATIENT_ATTEMPTS = 200    // after these the bays get shallower, so that retrying always ends
};

// Squared distances from the middle, in evenly spread directions.
typedef struct {
    int64_t spokes[SPOKES];
} Outline;

typedef struct {
    uint32_t spoke, past; // the spoke before it, and the rotation since
    int64_t distance_squared;
} Bearing;

static Bearing bearing_of(const PathMap *map, uint32_t cell) {
    GamePoint position = path_map_position(map, cell);
    uint32_t rotation = rotation_between(path_map_middle(map), position);
    return (Bearing){rotation / SECTOR, rotation % SECTOR,
                     point_distance_squared(position, path_map_middle(map))};
}

static Outline random_outline(BoundaryTask *task, uint32_t deepest_bay) {
    Outline outline;
    for (size_t i = 0; i < SPOKES; ++i) {
        uint32_t percent = 100 - rng_below(&task->rng, deepest_bay + 1);
        int64_t length = path_map_radius(task->map) * percent / 100;
        outline.spokes[i] = length * length;
    }
    return outline;
}

static bool encloses(const Outline *outline, const PathMap *map, uint32_t cell) {
    Bearing bearing = bearing_of(map, cell);
    int64_t before = outline->spokes[bearing.spoke];
    int64_t after = outline->spokes[(bearing.spoke + 1) % SPOKES];
    return bearing.distance_squared <= before + (after - before) * bearing.past / SECTOR;
}

static void push_out_round(Outline *outline, const PathMap *map, uint32_t cell) {
    Bearing bearing = bearing_of(map, cell);
    for (uint32_t side = 0; side < 2; ++side) {
        int64_t *spoke = &outline->spokes[(bearing.spoke + side) % SPOKES];
        *spoke = *spoke > bearing.distance_squared ? *spoke : bearing.distance_squared;
    }
}

static void find_outside(const Outline *outline, const PathMap *map, uint64_t *outside) {
    memset(outside, 0, cell_set_words(map) * sizeof *outside);
    for (uint32_t i = 0; i < map->walkable_count; ++i) {
        if (!encloses(outline, map, map->walkable[i])) {
            cell_set_flip(outside, map->walkable[i]);
        }
    }
}

static PathResult search_to(BoundaryTask *task, size_t point, const uint64_t *outside) {
    PathRequest request = {.start = task->home, .goal = task->points[point], .blocked = outside};
    path_scratch_clear(task->scratch);
    return path_search(task->map, &request, task->scratch, task->memory);
}

static void route_round_paths(BoundaryTask *task, uint64_t *outside) {
    Outline outline = random_outline(task, DEEPEST_BAY_PERCENT);
    push_out_round(&outline, task->map, task->home);
    for (size_t point = 0; point < task->point_count; ++point) {
        PathResult result = search_to(task, point, NULL);
        for (uint32_t step = 0; step < result.steps; ++step) {
            push_out_round(&outline, task->map, task->scratch->path[step]);
        }
    }
    find_outside(&outline, task->map, outside);
}

// The cheap test comes first: most bad outlines leave a point itself outside.
static bool keeps_every_point(BoundaryTask *task, const Outline *outline, uint64_t *outside) {
    bool kept = encloses(outline, task->map, task->home);
    for (size_t point = 0; kept && point < task->point_count; ++point) {
        kept = encloses(outline, task->map, task->points[point]);
    }
    if (kept) {
        find_outside(outline, task->map, outside);
    }
    for (size_t point = 0; kept && point < task->point_count; ++point) {
        kept = search_to(task, point, outside).found;
    }
    return kept;
}

static uint32_t retry_until_good(BoundaryTask *task, uint64_t *outside) {
    for (uint32_t attempts = 1, bay = DEEPEST_BAY_PERCENT;; ++attempts) {
        Outline outline = random_outline(task, bay);
        if (keeps_every_point(task, &outline, outside) || bay == 0) {
            return attempts;
        }
        bay -= attempts >= PATIENT_ATTEMPTS;
    }
}

uint32_t boundary_draw(BoundaryTask *task, BoundaryMethod method) {
    PathMap *map = task->map;
    uint64_t *outside = task->memory->zeroed(cell_set_words(map), sizeof *outside);
    uint32_t attempts = 1;
    if (method == BOUNDARY_RETRY) {
        attempts = retry_until_good(task, outside);
    } else {
        route_round_paths(task, outside);
    }
    for (uint32_t i = 0; i < map->walkable_count; ++i) {
        map->cells[map->walkable[i]].open = !cell_set_has(outside, map->walkable[i]);
    }
    task->memory->release(outside);
    path_map_bake_exits(map);
    path_map_flood_from(map, task->home);
    return attempts;
}
