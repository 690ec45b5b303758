#include "search.h"

#include <stdlib.h>
#include <string.h>

#include "../common/checksum.h"
#include "../engine/random.h"
#include "../engine/scenario.h"

// The search is compiled once for each way of keeping visits, so neither pays for the other.
#define SPECIALISED static inline __attribute__((always_inline))

enum { UNSEEN, OPEN, CLOSED, AVOIDED };

struct PathVisit {
    uint64_t cost;
    uint32_t parent;
    uint32_t place; // in the open set
};

struct PathCandidate {
    uint64_t estimate;  // of the whole path's cost
    uint32_t remaining; // the top bits of the cost still to go
    uint32_t cell;
};

typedef struct {
    const PathMap *map;
    const PathMemory *memory;
    PathScratch scratch;
    GamePoint goal;
    uint32_t open_count;
} Search;

bool path_scratch_make(PathScratch *scratch, const PathMap *map, bool heap_nodes,
                       const PathMemory *memory) {
    size_t cells = map->cell_count;
    *scratch = (PathScratch){0};
    scratch->marks = memory->allocate(cells);
    if (heap_nodes) {
        scratch->nodes = memory->allocate(cells * sizeof *scratch->nodes);
    } else {
        scratch->visits = memory->allocate(cells * sizeof *scratch->visits);
    }
    scratch->open = memory->allocate(cells * sizeof *scratch->open);
    scratch->marked = memory->allocate(cells * sizeof *scratch->marked);
    scratch->neighbours = memory->allocate(QUADTREE_MAX_FOUND * sizeof *scratch->neighbours);
    scratch->path = memory->allocate(cells * sizeof *scratch->path);
    if (!scratch->marks || !(scratch->nodes || scratch->visits) || !scratch->open ||
        !scratch->marked || !scratch->neighbours || !scratch->path) {
        path_scratch_free(scratch, memory);
        return false;
    }
    // The marks say which entries of the other collections are in use, so only they need zeroing.
    memset(scratch->marks, UNSEEN, cells);
    return true;
}

void path_scratch_clear(PathScratch *scratch) {
    uint8_t *marks = scratch->marks;
    const uint32_t *marked = scratch->marked;
    for (uint32_t i = scratch->marked_count; i-- > 0;) {
        marks[marked[i]] = UNSEEN;
    }
    scratch->marked_count = 0;
}

void path_scratch_free(PathScratch *scratch, const PathMemory *memory) {
    memory->release(scratch->path);
    memory->release(scratch->neighbours);
    memory->release(scratch->marked);
    memory->release(scratch->open);
    memory->release(scratch->nodes);
    memory->release(scratch->visits);
    memory->release(scratch->marks);
}

static inline void mark_first(PathScratch *scratch, uint32_t cell, uint8_t mark) {
    scratch->marks[cell] = mark;
    scratch->marked[scratch->marked_count++] = cell;
}

static void avoid_near_start(const PathMap *map, const PathRequest *request, PathScratch *scratch) {
    Rng rng = {request->seed};
    uint32_t count = quadtree_find(request->walkable, map, request->start, QUADTREE_LONGEST_REACH,
                                   scratch->neighbours);
    for (uint32_t i = 0; i < count; ++i) {
        uint32_t cell = scratch->neighbours[i];
        if (rng_below(&rng, 100) < request->avoid_percent && cell != request->start &&
            cell != request->goal && scratch->marks[cell] == UNSEEN) {
            mark_first(scratch, cell, AVOIDED);
        }
    }
}

// The cost of the best path if nothing were in the way.
static inline uint64_t cost_to_goal(const Search *search, uint32_t cell) {
    GamePoint position = path_map_position(search->map, cell);
    uint32_t across = (uint32_t)abs(position.x - search->goal.x);
    uint32_t down = (uint32_t)abs(position.y - search->goal.y);
    if (search->map->hex) {
        uint32_t rows = down / PATH_HEX_ROW_HEIGHT;
        uint32_t halves = across / (GAME_UNIT / 2);
        return (rows + (halves > rows ? (halves - rows) / 2 : 0)) * PATH_STEP_COST;
    }
    uint32_t diagonal = (across < down ? across : down) / GAME_UNIT;
    uint32_t straight = (across < down ? down : across) / GAME_UNIT - diagonal;
    return diagonal * PATH_DIAGONAL_COST + straight * PATH_STEP_COST;
}

static inline bool comes_before(PathCandidate a, PathCandidate b) {
    if (a.estimate != b.estimate) {
        return a.estimate < b.estimate;
    }
    return ((uint64_t)a.remaining << 32 | a.cell) < ((uint64_t)b.remaining << 32 | b.cell);
}

SPECIALISED PathVisit *visit_of(const Search *search, uint32_t cell, bool heap_nodes) {
    return heap_nodes ? search->scratch.nodes[cell] : &search->scratch.visits[cell];
}

SPECIALISED void put(Search *search, uint32_t place, PathCandidate candidate, bool heap_nodes) {
    search->scratch.open[place] = candidate;
    visit_of(search, candidate.cell, heap_nodes)->place = place;
}

SPECIALISED void sift_up(Search *search, uint32_t place, PathCandidate candidate, bool heap_nodes) {
    const PathCandidate *open = search->scratch.open;
    for (; place > 0 && comes_before(candidate, open[(place - 1) / 2]); place = (place - 1) / 2) {
        put(search, place, open[(place - 1) / 2], heap_nodes);
    }
    put(search, place, candidate, heap_nodes);
}

SPECIALISED uint32_t take_best(Search *search, bool heap_nodes) {
    const PathCandidate *open = search->scratch.open;
    uint32_t best = open[0].cell;
    PathCandidate last = open[--search->open_count];
    uint32_t place = 0;
    for (uint32_t child = 1; child < search->open_count; child = 2 * place + 1) {
        child += child + 1 < search->open_count && comes_before(open[child + 1], open[child]);
        if (!comes_before(open[child], last)) {
            break;
        }
        put(search, place, open[child], heap_nodes);
        place = child;
    }
    put(search, place, last, heap_nodes);
    return best;
}

SPECIALISED void reach(Search *search, uint32_t cell, uint32_t parent, uint64_t cost,
                       bool heap_nodes) {
    PathScratch *scratch = &search->scratch;
    if (scratch->marks[cell] == UNSEEN) {
        if (heap_nodes && !(scratch->nodes[cell] = search->memory->allocate(sizeof(PathVisit)))) {
            scenario_fail("out of memory");
        }
        mark_first(scratch, cell, OPEN);
        visit_of(search, cell, heap_nodes)->place = search->open_count++;
    } else if (cost >= visit_of(search, cell, heap_nodes)->cost) {
        return;
    }
    PathVisit *visit = visit_of(search, cell, heap_nodes);
    visit->cost = cost;
    visit->parent = parent;
    uint64_t remaining = cost_to_goal(search, cell);
    sift_up(search, visit->place,
            (PathCandidate){cost + remaining, (uint32_t)(remaining >> 16), cell}, heap_nodes);
}

SPECIALISED void expand(Search *search, const PathRequest *request, uint32_t cell,
                        bool heap_nodes) {
    const PathMap *map = search->map;
    uint64_t cost = visit_of(search, cell, heap_nodes)->cost;
    search->scratch.marks[cell] = CLOSED;
    for (unsigned exits = map->cells[cell].exits; exits; exits &= exits - 1) {
        int direction = __builtin_ctz(exits);
        uint32_t next = path_map_neighbour(map, cell, direction);
        if (search->scratch.marks[next] >= CLOSED ||
            (request->blocked && cell_set_has(request->blocked, next) && next != request->goal)) {
            continue;
        }
        bool diagonal = !map->hex && direction >= PATH_FIRST_DIAGONAL;
        reach(search, next, cell, cost + (diagonal ? PATH_DIAGONAL_COST : PATH_STEP_COST),
              heap_nodes);
    }
}

SPECIALISED PathResult trace_back(Search *search, const PathRequest *request, bool heap_nodes) {
    PathResult result = {.found = true, .cost = visit_of(search, request->goal, heap_nodes)->cost};
    // Scratch that a broken pool failed to reset may hold a loop.
    for (uint32_t cell = request->goal;
         cell != request->start && result.steps < search->map->cell_count;
         cell = visit_of(search, cell, heap_nodes)->parent) {
        search->scratch.path[result.steps++] = cell;
        result.fingerprint = checksum_with(result.fingerprint, cell);
    }
    return result;
}

SPECIALISED PathResult find_path(Search *search, const PathRequest *request, bool heap_nodes) {
    reach(search, request->start, request->start, 0, heap_nodes);
    while (search->open_count > 0) {
        uint32_t cell = take_best(search, heap_nodes);
        if (cell == request->goal) {
            return trace_back(search, request, heap_nodes);
        }
        expand(search, request, cell, heap_nodes);
    }
    return (PathResult){.found = false};
}

PathResult path_search(const PathMap *map, const PathRequest *request, PathScratch *scratch,
                       const PathMemory *memory) {
    if (request->avoid_percent > 0) {
        avoid_near_start(map, request, scratch);
    }
    uint32_t avoided = scratch->marked_count;
    Search search = {map, memory, *scratch, path_map_position(map, request->goal), 0};
    PathResult result =
        scratch->nodes ? find_path(&search, request, true) : find_path(&search, request, false);
    scratch->marked_count = search.scratch.marked_count;
    for (uint32_t i = avoided; scratch->nodes && i < scratch->marked_count; ++i) {
        memory->release(scratch->nodes[scratch->marked[i]]);
    }
    return result;
}
