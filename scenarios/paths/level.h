// A map in play: its points of interest, and the entities that wander about and block cells.
#ifndef SCENARIOS_PATHS_LEVEL_H
#define SCENARIOS_PATHS_LEVEL_H

#include "rules.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { LEVEL_POINTS = 12 };

typedef struct {
    const PathRules *rules;
    const PathMemory *memory;
    PathMap map;
    PathQuadtree walkable;
    Rng rng;
    uint32_t home, points[LEVEL_POINTS];
    uint32_t boundary_attempts;
    uint32_t *entities, entity_count; // their cells
    uint64_t *occupied;               // the same, as a set
    uint64_t *snapshots;              // of that set, one for each frame that a search may take
    const uint64_t *snapshot;         // this frame's, once asked for
    uint32_t frame;
    uint32_t query_buffer[QUADTREE_MAX_FOUND];
} PathLevel;

// Only the terrain. The rules and the memory outlive the level.
void level_create(PathLevel *level, const PathRules *rules, uint64_t seed,
                  const PathMemory *memory);
// All that a game does as a level starts. Only a generated map has a boundary, and needs scratch.
void level_load(PathLevel *level, PathScratch *scratch);
void level_drop(PathLevel *level);

void level_move_entities(PathLevel *level, uint32_t frame);
// The cells that entities block now. It stays as it is until this frame's paths are delivered.
const uint64_t *level_snapshot(PathLevel *level);
uint32_t level_entities_near(PathLevel *level, uint32_t cell);
uint32_t level_random_cell(PathLevel *level);
// By the flood fill, not by the searches that drew the boundary.
uint32_t level_reachable_points(const PathLevel *level);

#ifdef __cplusplus
}
#endif

#endif
