#include "map.h"

#include "../engine/random.h"

enum { HEX_DIRECTIONS = 6, HILL_SPACING = 12, ROCK_PERCENT = 16, TRANSITION_PERCENT = 12 };

// For even and odd rows.
static const GamePoint HEX_STEPS[2][HEX_DIRECTIONS] = {
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {-1, 1}, {-1, -1}},
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}}};
static const GamePoint SQUARE_STEPS[PATH_MAX_DIRECTIONS] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                                            {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};

static int direction_count(const PathMap *map) {
    return map->hex ? HEX_DIRECTIONS : PATH_MAX_DIRECTIONS;
}

static GamePoint step_of(const PathMap *map, int shifted, int direction) {
    return map->hex ? HEX_STEPS[shifted][direction] : SQUARE_STEPS[direction];
}

static void lay_out(PathMap *map, uint32_t width, uint32_t height, bool hex,
                    const PathMemory *memory) {
    *map = (PathMap){.width = width, .height = height, .cell_count = width * height, .hex = hex};
    map->cells = memory->zeroed(map->cell_count, sizeof *map->cells);
    map->walkable = memory->zeroed(map->cell_count, sizeof *map->walkable);
    for (int shifted = 0; shifted < 2; ++shifted) {
        for (int direction = 0; direction < direction_count(map); ++direction) {
            GamePoint step = step_of(map, shifted, direction);
            map->offsets[shifted][direction] = step.y * (int32_t)width + step.x;
        }
    }
}

static uint32_t hill_height(uint64_t seed, uint32_t x, uint32_t y) {
    Rng rng = {seed << 32 | y << 16 | x};
    return rng_below(&rng, 256);
}

// Random heights on a coarse lattice, blended, and cut into three terraces.
static uint8_t elevation_at(uint64_t seed, uint32_t x, uint32_t y) {
    uint32_t height = 0;
    for (uint32_t corner = 0; corner < 4; ++corner) {
        uint32_t right = corner % 2;
        uint32_t down = corner / 2;
        height += hill_height(seed, x / HILL_SPACING + right, y / HILL_SPACING + down) *
                  (right ? x % HILL_SPACING : HILL_SPACING - x % HILL_SPACING) *
                  (down ? y % HILL_SPACING : HILL_SPACING - y % HILL_SPACING);
    }
    return (uint8_t)(height * 3 / (256 * HILL_SPACING * HILL_SPACING));
}

void path_map_generate(PathMap *map, uint32_t side, uint64_t seed, const PathMemory *memory) {
    lay_out(map, side, side, true, memory);
    Rng rng = {~seed};
    int64_t radius = path_map_radius(map);
    for (uint32_t cell = 0; cell < map->cell_count; ++cell) {
        int64_t out = point_distance_squared(path_map_position(map, cell), path_map_middle(map));
        if (out <= radius * radius && rng_below(&rng, 100) >= ROCK_PERCENT) {
            map->cells[cell] = (PathCell){.elevation = elevation_at(seed, cell % side, cell / side),
                                          .open = true,
                                          .transition = rng_below(&rng, 100) < TRANSITION_PERCENT,
                                          .shifted = cell / side % 2};
        }
    }
    path_map_bake_exits(map);
}

// Water is a terrace of its own with no transition, so it connects to other water only.
void path_map_import(PathMap *map, const MapInput *input, const PathMemory *memory) {
    lay_out(map, input->width, input->height, false, memory);
    const uint8_t *terrain = map_input_terrain(input);
    for (uint32_t cell = 0; cell < map->cell_count; ++cell) {
        map->cells[cell] = (PathCell){.elevation = terrain[cell] == MAP_GROUND,
                                      .open = terrain[cell] != MAP_BLOCKED};
    }
    path_map_bake_exits(map);
}

void path_map_drop(PathMap *map, const PathMemory *memory) {
    memory->release(map->cells);
    memory->release(map->walkable);
    memory->release(map->baked_positions);
}

void path_map_bake_positions(PathMap *map, const PathMemory *memory) {
    GamePoint *positions = memory->zeroed(map->cell_count, sizeof *positions);
    for (uint32_t cell = 0; cell < map->cell_count; ++cell) {
        positions[cell] = path_map_position(map, cell);
    }
    map->baked_positions = positions;
}

static bool can_enter(const PathMap *map, PathCell from, uint32_t x, uint32_t y) {
    if (x >= map->width || y >= map->height) {
        return false;
    }
    PathCell to = map->cells[y * map->width + x];
    int climb = to.elevation - from.elevation;
    return to.open && (climb == 0 || (climb * climb == 1 && (from.transition || to.transition)));
}

static uint8_t exits_of(const PathMap *map, uint32_t x, uint32_t y) {
    PathCell from = map->cells[y * map->width + x];
    uint8_t exits = 0;
    for (int direction = 0; from.open && direction < direction_count(map); ++direction) {
        GamePoint step = step_of(map, from.shifted, direction);
        uint32_t to_x = x + (uint32_t)step.x;
        uint32_t to_y = y + (uint32_t)step.y;
        bool cuts_corner = !map->hex && direction >= PATH_FIRST_DIAGONAL &&
                           !(can_enter(map, from, to_x, y) && can_enter(map, from, x, to_y));
        exits |= (uint8_t)((!cuts_corner && can_enter(map, from, to_x, to_y)) << direction);
    }
    return exits;
}

void path_map_bake_exits(PathMap *map) {
    for (uint32_t y = 0; y < map->height; ++y) {
        for (uint32_t x = 0; x < map->width; ++x) {
            map->cells[y * map->width + x].exits = exits_of(map, x, y);
        }
    }
}

static void forget_reached(PathMap *map) {
    for (uint32_t cell = 0; cell < map->cell_count; ++cell) {
        map->cells[cell].reached = false;
    }
}

static void flood(PathMap *map, uint32_t first) {
    map->cells[first].reached = true;
    map->walkable[0] = first;
    map->walkable_count = 1;
    for (uint32_t i = 0; i < map->walkable_count; ++i) {
        uint32_t cell = map->walkable[i];
        for (unsigned exits = map->cells[cell].exits; exits; exits &= exits - 1) {
            uint32_t next = path_map_neighbour(map, cell, __builtin_ctz(exits));
            if (!map->cells[next].reached) {
                map->cells[next].reached = true;
                map->walkable[map->walkable_count++] = next;
            }
        }
    }
}

void path_map_flood_from(PathMap *map, uint32_t cell) {
    forget_reached(map);
    flood(map, cell);
}

void path_map_flood_largest(PathMap *map) {
    uint32_t best = 0;
    uint32_t best_count = 0;
    forget_reached(map);
    for (uint32_t cell = 0; cell < map->cell_count; ++cell) {
        if (map->cells[cell].open && !map->cells[cell].reached) {
            flood(map, cell);
            if (map->walkable_count > best_count) {
                best = cell;
                best_count = map->walkable_count;
            }
        }
    }
    path_map_flood_from(map, best);
}
