// The wiggly edge of a level, drawn so that it cuts off no point of interest.
#ifndef SCENARIOS_PATHS_BOUNDARY_H
#define SCENARIOS_PATHS_BOUNDARY_H

#include "../engine/random.h"
#include "search.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    BOUNDARY_ROUTED, // search first, then route the boundary round those paths
    BOUNDARY_RETRY   // draw one, search to every point, and start again if one is cut off
} BoundaryMethod;

typedef struct {
    PathMap *map; // a generated one, in whose `walkable` region home and the points lie
    uint32_t home;
    const uint32_t *points;
    size_t point_count;
    Rng rng;
    PathScratch *scratch;
    const PathMemory *memory;
} BoundaryTask;

// Closes the cells outside it, and floods the map from home. Returns how many were drawn.
uint32_t boundary_draw(BoundaryTask *task, BoundaryMethod method);

#ifdef __cplusplus
}
#endif

#endif
