// The ground that agents walk on: hexagons in offset rows, or a user's square grid. A cell is
// y * width + x. Read-only during play.
#ifndef SCENARIOS_PATHS_MAP_H
#define SCENARIOS_PATHS_MAP_H

#include "../common/motion.h"
#include "input.h"
#include "memory.h"

#ifdef __cplusplus
extern "C" {
#endif

// The cost of a straight step. So fine that rounding the diagonal's never picks a longer path.
#define PATH_STEP_COST ((uint64_t)1 << 32)
#define PATH_DIAGONAL_COST ((uint64_t)6074001000)
// The distance between rows of hexagons: sqrt(3) / 2 units.
#define PATH_HEX_ROW_HEIGHT 56756

enum { PATH_MAX_DIRECTIONS = 8, PATH_FIRST_DIAGONAL = 4 };

typedef struct {
    uint8_t exits;         // a bit for each direction in which a step is allowed
    uint8_t elevation : 2; // changes only at a transition
    uint8_t open : 1, transition : 1, shifted : 1 /* in an odd row of hexagons */, reached : 1;
} PathCell;

typedef struct {
    uint32_t width, height, cell_count;
    bool hex;
    PathCell *cells;
    int32_t offsets[2][PATH_MAX_DIRECTIONS]; // to each neighbour, by `shifted` and direction
    GamePoint *baked_positions;              // or null
    uint32_t *walkable;                      // one connected region
    uint32_t walkable_count;
} PathMap;

// Rocks and terraced hills on a round island.
void path_map_generate(PathMap *map, uint32_t side, uint64_t seed, const PathMemory *memory);
void path_map_import(PathMap *map, const MapInput *input, const PathMemory *memory);
void path_map_drop(PathMap *map, const PathMemory *memory);

void path_map_bake_positions(PathMap *map, const PathMemory *memory);
// After cells were opened or closed.
void path_map_bake_exits(PathMap *map);
// Each fills `walkable`, and leaves `reached` set on those cells alone.
void path_map_flood_from(PathMap *map, uint32_t cell);
void path_map_flood_largest(PathMap *map);

static inline GamePoint path_map_position(const PathMap *map, uint32_t cell) {
    if (map->baked_positions) {
        return map->baked_positions[cell];
    }
    int64_t x = cell % map->width;
    int64_t y = cell / map->width;
    return map->hex ? point_at(game_units(x) + y % 2 * (GAME_UNIT / 2), y * PATH_HEX_ROW_HEIGHT)
                    : point_at(game_units(x), game_units(y));
}

static inline uint32_t path_map_neighbour(const PathMap *map, uint32_t cell, int direction) {
    return cell + (uint32_t)map->offsets[map->cells[cell].shifted][direction];
}

// The middle and the radius of a generated map's island.
static inline GamePoint path_map_middle(const PathMap *map) {
    return point_at(game_units(map->width) / 2, (int64_t)map->height * PATH_HEX_ROW_HEIGHT / 2);
}

static inline int64_t path_map_radius(const PathMap *map) {
    return path_map_middle(map).y;
}

// A set of cells is a bit for each.
static inline size_t cell_set_words(const PathMap *map) {
    return map->cell_count / 64 + 1;
}

static inline bool cell_set_has(const uint64_t *set, uint32_t cell) {
    return set[cell / 64] >> cell % 64 & 1;
}

static inline void cell_set_flip(uint64_t *set, uint32_t cell) {
    set[cell / 64] ^= (uint64_t)1 << cell % 64;
}

#ifdef __cplusplus
}
#endif

#endif
