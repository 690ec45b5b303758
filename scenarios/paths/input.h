// A user's square-grid map and queries, as the runner hands them to `pathfinding`: a MapInput,
// then its queries, then a MapTerrain byte for each cell, row by row.
#ifndef SCENARIOS_PATHS_INPUT_H
#define SCENARIOS_PATHS_INPUT_H

#include <stdint.h>

// A step never leads from one terrain to another.
typedef enum { MAP_BLOCKED, MAP_GROUND, MAP_WATER } MapTerrain;

typedef struct {
    uint32_t width, height;
    uint32_t open_cells; // at least one
    uint32_t query_count;
} MapInput;

typedef struct {
    uint32_t start, goal; // open cells, as y * width + x
    double published_length;
} MapQuery;

static inline const MapQuery *map_input_queries(const MapInput *input) {
    return (const MapQuery *)(input + 1);
}

static inline const uint8_t *map_input_terrain(const MapInput *input) {
    return (const uint8_t *)(map_input_queries(input) + input->query_count);
}

#endif
