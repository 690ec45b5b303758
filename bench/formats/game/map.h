// Moving AI maps (.map) and their queries (.scen).
#ifndef FORMATS_GAME_MAP_H
#define FORMATS_GAME_MAP_H

#include "formats/input.h"
#include "paths/input.h"

enum { MAP_LONGEST_SIDE = 4096, MAP_MAX_QUERIES = 1000000, MAP_MAX_MIB = 128 };

typedef struct {
    uint32_t width, height, open_cells;
    Buffer terrain; // a MapTerrain for each cell, row by row
} GridMap;

typedef struct {
    const char *map_name;   // as the first query gives it
    uint32_t width, height; // of that map
    LIST_OF(MapQuery) queries;
    double total_length; // as published
} MapQueries;

bool map_read(const char *path, GridMap *map, Error *error);
// Without a map, the queries are checked against each other only.
bool map_queries_read(const char *path, const GridMap *map, MapQueries *queries, Error *error);

#endif
