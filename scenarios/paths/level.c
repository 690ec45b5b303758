#include "level.h"

#include <string.h>

enum {
    CELLS_AN_ENTITY = 48,
    SIGHT = 2,                   // units
    FURTHEST_POINT_PERCENT = 85, // of the island's radius
    PLACING_ATTEMPTS = 100
};

static size_t snapshot_count(const PathLevel *level) {
    return (size_t)level->rules->delay + 1;
}

void level_create(PathLevel *level, const PathRules *rules, uint64_t seed,
                  const PathMemory *memory) {
    *level = (PathLevel){.rules = rules, .memory = memory, .rng = {seed}};
    PathMap *map = &level->map;
    if (rules->input) {
        path_map_import(map, rules->input, memory);
    } else {
        path_map_generate(map, rules->width, seed, memory);
    }
    if (rules->query_count == 0) {
        path_map_flood_largest(map);
        quadtree_create(&level->walkable, map, memory);
        size_t set_size = cell_set_words(map) * sizeof(uint64_t);
        level->entities = memory->zeroed(map->cell_count / CELLS_AN_ENTITY, sizeof(uint32_t));
        level->occupied = memory->zeroed(1, set_size);
        level->snapshots = memory->zeroed(snapshot_count(level), set_size);
    }
}

uint32_t level_random_cell(PathLevel *level) {
    return level->map.walkable[rng_below(&level->rng, level->map.walkable_count)];
}

// On a generated map, one within so much of the island's radius, if there is one to be found.
static uint32_t random_cell_within(PathLevel *level, int64_t percent) {
    const PathMap *map = &level->map;
    int64_t reach = path_map_radius(map) * percent / 100;
    uint32_t cell = level_random_cell(level);
    for (int attempt = 0; map->hex && attempt < PLACING_ATTEMPTS; ++attempt) {
        GamePoint position = path_map_position(map, cell);
        if (point_distance_squared(position, path_map_middle(map)) <= reach * reach) {
            break;
        }
        cell = level_random_cell(level);
    }
    return cell;
}

static void place_entities(PathLevel *level) {
    for (uint32_t i = 0; i < level->map.walkable_count / CELLS_AN_ENTITY; ++i) {
        uint32_t cell = level_random_cell(level);
        if (!cell_set_has(level->occupied, cell)) {
            cell_set_flip(level->occupied, cell);
            level->entities[level->entity_count++] = cell;
        }
    }
}

void level_load(PathLevel *level, PathScratch *scratch) {
    if (level->rules->baked_positions) {
        path_map_bake_positions(&level->map, level->memory);
    }
    if (level->rules->query_count > 0) {
        return;
    }
    level->home = random_cell_within(level, 25);
    for (size_t i = 0; i < LEVEL_POINTS; ++i) {
        level->points[i] = random_cell_within(level, FURTHEST_POINT_PERCENT);
    }
    if (level->map.hex) {
        BoundaryTask task = {.map = &level->map,
                             .home = level->home,
                             .points = level->points,
                             .point_count = LEVEL_POINTS,
                             .rng = {rng_next(&level->rng)},
                             .scratch = scratch,
                             .memory = level->memory};
        level->boundary_attempts = boundary_draw(&task, level->rules->boundary);
    }
    quadtree_fill(&level->walkable, &level->map);
    place_entities(level);
}

void level_drop(PathLevel *level) {
    level->memory->release(level->snapshots);
    level->memory->release(level->occupied);
    level->memory->release(level->entities);
    level->memory->release(level->walkable.regions);
    path_map_drop(&level->map, level->memory);
}

void level_move_entities(PathLevel *level, uint32_t frame) {
    level->frame = frame;
    level->snapshot = NULL;
    uint32_t stride = level->rules->entity_stride;
    for (uint32_t i = frame % stride; i < level->entity_count; i += stride) {
        uint32_t cell = level->entities[i];
        int direction = (int)rng_below(&level->rng, PATH_MAX_DIRECTIONS);
        uint32_t next = path_map_neighbour(&level->map, cell, direction);
        if ((level->map.cells[cell].exits >> direction & 1) &&
            !cell_set_has(level->occupied, next)) {
            cell_set_flip(level->occupied, cell);
            cell_set_flip(level->occupied, next);
            level->entities[i] = next;
        }
    }
}

const uint64_t *level_snapshot(PathLevel *level) {
    if (!level->snapshot) {
        size_t words = cell_set_words(&level->map);
        uint64_t *copy = level->snapshots + level->frame % snapshot_count(level) * words;
        level->snapshot = memcpy(copy, level->occupied, words * sizeof *copy);
    }
    return level->snapshot;
}

uint32_t level_entities_near(PathLevel *level, uint32_t cell) {
    bool reuse = level->rules->reuse_queries;
    uint32_t *near =
        reuse ? level->query_buffer : level->memory->allocate(sizeof level->query_buffer);
    if (!near) {
        scenario_fail("out of memory");
    }
    uint32_t entities = 0;
    for (uint32_t i = quadtree_find(&level->walkable, &level->map, cell, SIGHT, near); i-- > 0;) {
        entities += cell_set_has(level->occupied, near[i]);
    }
    if (!reuse) {
        level->memory->release(near);
    }
    return entities;
}

uint32_t level_reachable_points(const PathLevel *level) {
    uint32_t reachable = 0;
    for (size_t i = 0; i < LEVEL_POINTS; ++i) {
        reachable += level->map.cells[level->points[i]].reached;
    }
    return reachable;
}
