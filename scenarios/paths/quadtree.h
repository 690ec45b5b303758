// A region quadtree of a map's walkable cells, for finding those near a place.
#ifndef SCENARIOS_PATHS_QUADTREE_H
#define SCENARIOS_PATHS_QUADTREE_H

#include "map.h"

#ifdef __cplusplus
extern "C" {
#endif

// No query reaches further, so none finds more cells.
enum { QUADTREE_LONGEST_REACH = 4, QUADTREE_MAX_FOUND = 81 };

typedef union {
    uint32_t children[4]; // 0 where nothing is walkable
    uint32_t leaf_cells;  // a bit for each of 4 by 4
} QuadtreeRegion;

typedef struct {
    QuadtreeRegion *regions; // the root is the first
    uint32_t region_count, side;
} PathQuadtree;

void quadtree_create(PathQuadtree *tree, const PathMap *map, const PathMemory *memory);
void quadtree_fill(PathQuadtree *tree, const PathMap *map);
// Lists the walkable cells within `reach` units of a cell, always in one order. Returns how many.
uint32_t quadtree_find(const PathQuadtree *tree, const PathMap *map, uint32_t cell, uint32_t reach,
                       uint32_t *found);

#ifdef __cplusplus
}
#endif

#endif
