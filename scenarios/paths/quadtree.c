#include "quadtree.h"

enum { LEAF_SIDE = 4 };

typedef struct {
    const PathQuadtree *tree;
    const PathMap *map;
    GamePoint centre;
    int64_t reach_squared;
    uint32_t left, right, top, bottom; // the cells that could be in reach, inclusive
    uint32_t *found, count;
} Query;

void quadtree_create(PathQuadtree *tree, const PathMap *map, const PathMemory *memory) {
    size_t most_regions = 0;
    uint32_t side = LEAF_SIDE / 2;
    do {
        side *= 2;
        most_regions +=
            (size_t)((map->width + side - 1) / side) * ((map->height + side - 1) / side);
    } while (side < map->width || side < map->height);
    *tree = (PathQuadtree){memory->zeroed(most_regions, sizeof *tree->regions), 1, side};
}

void quadtree_fill(PathQuadtree *tree, const PathMap *map) {
    for (uint32_t i = 0; i < map->walkable_count; ++i) {
        uint32_t x = map->walkable[i] % map->width;
        uint32_t y = map->walkable[i] / map->width;
        QuadtreeRegion *region = tree->regions;
        for (uint32_t half = tree->side / 2; half >= LEAF_SIDE; half /= 2) {
            uint32_t *child = &region->children[((x & half) != 0) + 2 * ((y & half) != 0)];
            *child = *child ? *child : tree->region_count++;
            region = &tree->regions[*child];
        }
        region->leaf_cells |= 1U << (y % LEAF_SIDE * LEAF_SIDE + x % LEAF_SIDE);
    }
}

static void search_leaf(Query *query, uint32_t cells, uint32_t left, uint32_t top) {
    for (; cells; cells &= cells - 1) {
        uint32_t bit = (uint32_t)__builtin_ctz(cells);
        uint32_t cell = (top + bit / LEAF_SIDE) * query->map->width + left + bit % LEAF_SIDE;
        GamePoint position = path_map_position(query->map, cell);
        query->found[query->count] = cell;
        query->count += point_distance_squared(position, query->centre) <= query->reach_squared;
    }
}

static void search_region(Query *query, uint32_t index, uint32_t left, uint32_t top,
                          uint32_t side) {
    const QuadtreeRegion *region = &query->tree->regions[index];
    if (side == LEAF_SIDE) {
        search_leaf(query, region->leaf_cells, left, top);
        return;
    }
    uint32_t half = side / 2;
    for (uint32_t quarter = 0; quarter < 4; ++quarter) {
        uint32_t x = left + quarter % 2 * half;
        uint32_t y = top + quarter / 2 * half;
        if (region->children[quarter] && x <= query->right && x + half > query->left &&
            y <= query->bottom && y + half > query->top) {
            search_region(query, region->children[quarter], x, y, half);
        }
    }
}

uint32_t quadtree_find(const PathQuadtree *tree, const PathMap *map, uint32_t cell, uint32_t reach,
                       uint32_t *found) {
    // Rows of hexagons are less than a unit apart, but up to the longest reach none is gained.
    uint32_t x = cell % map->width;
    uint32_t y = cell / map->width;
    Query query = {.tree = tree,
                   .map = map,
                   .centre = path_map_position(map, cell),
                   .reach_squared = game_units(reach) * game_units(reach),
                   .left = x > reach ? x - reach : 0,
                   .right = x + reach,
                   .top = y > reach ? y - reach : 0,
                   .bottom = y + reach,
                   .found = found};
    search_region(&query, 0, 0, 0, tree->side);
    return query.count;
}
