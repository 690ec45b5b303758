// A*. Ties are broken completely, so a path depends on nothing but the request.
#ifndef SCENARIOS_PATHS_SEARCH_H
#define SCENARIOS_PATHS_SEARCH_H

#include "quadtree.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct PathVisit PathVisit;
typedef struct PathCandidate PathCandidate;

// The collections that a search works in, each with room for the whole map.
typedef struct {
    uint8_t *marks;      // the closed set: what is known of each cell
    PathVisit *visits;   // costs and parents, by cell;
    PathVisit **nodes;   // or instead, a heap node for each visited cell
    PathCandidate *open; // a binary heap
    uint32_t *marked;    // the cells to clear afterwards
    uint32_t *neighbours;
    uint32_t *path; // from the goal back, without the start
    uint32_t marked_count;
} PathScratch;
#define PATH_SCRATCH_BYTES_A_CELL 41

// False when out of memory, with nothing left to free.
bool path_scratch_make(PathScratch *scratch, const PathMap *map, bool heap_nodes,
                       const PathMemory *memory);
// Ready for another search, with its capacity kept.
void path_scratch_clear(PathScratch *scratch);
void path_scratch_free(PathScratch *scratch, const PathMemory *memory);

typedef struct {
    uint32_t start, goal;
    const uint64_t *blocked;      // a set of cells to stay out of, the goal excepted; or null
    const PathQuadtree *walkable; // for avoidance
    uint32_t avoid_percent;       // of the walkable cells near the start
    uint64_t seed;
} PathRequest;

typedef struct {
    bool found;
    uint32_t steps; // in the scratch's `path`
    uint64_t cost;
    uint64_t fingerprint; // of every cell on the way
} PathResult;

// The scratch must be new or cleared.
PathResult path_search(const PathMap *map, const PathRequest *request, PathScratch *scratch,
                       const PathMemory *memory);

#ifdef __cplusplus
}
#endif

#endif
