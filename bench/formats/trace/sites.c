#include "formats/trace/sites.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "formats/trace/pairs.h"
#include "formats/trace/places.h"

enum { MIN_CHURN = 2 };
// Blocks last if on average they outlive 1,000 events or 50 ms, or if one is always alive.
enum { LASTING_AGE = 1000, AGE_PER_MILLISECOND = 20 };
// A site is compared with at most this many objects that were made about as often.
enum { MAX_OBJECTS_TRIED = 256 };

// The blocks of one size from one site.
typedef struct {
    uint32_t site, size, group;
    uint64_t allocations, life;
} Source;
typedef LIST_OF(Source) Sources;

static uint64_t age_at(uint64_t events, uint64_t milliseconds) {
    return events + milliseconds * AGE_PER_MILLISECOND;
}

void sites_note_origin(SiteTable *table, const TraceEvent *event) {
    while (table->origins.count <= event->origin) {
        LIST_PUSH(table->origins, (Origin){0});
    }
    Origin *origin = &table->origins.items[event->origin];
    origin->size = event->size;
    origin->stack = event->stack;
    origin->allocations += !event->is_free;
    origin->live += event->is_free ? -1U : 1;
    uint64_t age = age_at(event->number, event->milliseconds);
    origin->life += event->is_free ? age : -age;
}

// By line: whether any one call on it asks for several sizes.
static bool *find_varying(const CallStacks *stacks, const uint32_t *originals,
                          const BlockRequest *requests, size_t count) {
    bool *varies = NEW(bool, stacks->places.count);
    const BlockRequest **last = NEW(const BlockRequest *, stacks->places.count);
    for (const BlockRequest *request = requests; request < requests + count; ++request) {
        uint32_t place = request->level.place;
        varies[originals[place]] |= last[place] && last[place]->size != request->size;
        last[place] = request;
    }
    return varies;
}

// A line with two calls of fixed size, such as a list of initializers, is two sites.
static void find_sites(SiteTable *table, const CallStacks *stacks) {
    BlockRequest *requests = NEW(BlockRequest, table->origins.count);
    for (size_t i = 0; i < table->origins.count; ++i) {
        const Origin *origin = &table->origins.items[i];
        requests[i] =
            (BlockRequest){.level = stack_top(stacks, origin->stack), .size = origin->size};
    }
    uint32_t *originals = skip_wrappers(stacks, requests, table->origins.count);
    bool *varies = find_varying(stacks, originals, requests, table->origins.count);
    uint32_t *busiest = NEW(uint32_t, stacks->places.count);
    g_autoptr(GHashTable) numbers = pair_numbers_new();
    for (size_t i = 0; i < table->origins.count; ++i) {
        Origin *origin = &table->origins.items[i];
        uint32_t line = originals[requests[i].level.place];
        origin->site = pair_number(numbers, line, varies[line] ? 0 : origin->size);
        if (origin->site == table->sites.count) {
            LIST_PUSH(table->sites, (Site){0});
        }
        if (origin->allocations > busiest[origin->site]) {
            busiest[origin->site] = origin->allocations;
            table->sites.items[origin->site].level = requests[i].level;
        }
    }
    FOR_EACH (site, table->sites) {
        site->is_known =
            site->level.place && !is_system_code(&stacks->places.items[site->level.place]);
    }
    memory_free(requests);
}

// Leaves in each origin's `group` the number of its source.
static Sources find_sources(SiteTable *table, uint64_t final_age) {
    Sources sources = {0};
    g_autoptr(GHashTable) numbers = pair_numbers_new();
    FOR_EACH (origin, table->origins) {
        origin->group = pair_number(numbers, origin->site, origin->size);
        if (origin->group >= sources.count) {
            LIST_PUSH(sources, (Source){.site = origin->site, .size = origin->size});
            LIST_PUSH(table->sites.items[origin->site].sizes, origin->size);
        }
        sources.items[origin->group].allocations += origin->allocations;
        sources.items[origin->group].life += origin->life + origin->live * final_age;
    }
    return sources;
}

void sites_arrange(SiteTable *table, const CallStacks *stacks, const TraceTotals *totals) {
    uint64_t final_age = age_at(totals->events, totals->milliseconds);
    find_sites(table, stacks);
    Sources sources = find_sources(table, final_age);
    uint64_t *busiest = NEW(uint64_t, sources.count);
    g_autoptr(GHashTable) numbers = pair_numbers_new();
    FOR_EACH (source, sources) {
        bool lasting = source->life >= MIN(source->allocations * LASTING_AGE, final_age);
        source->group = pair_number(numbers, lasting ? source->site + 1 : 0, source->size);
        if (source->group >= table->groups.count) {
            LIST_PUSH(table->groups, (BlockGroup){.size = source->size, .lasting = lasting});
        }
        BlockGroup *group = &table->groups.items[source->group];
        ++group->site_count;
        if (source->allocations >= busiest[source->group]) {
            busiest[source->group] = source->allocations;
            group->site = &table->sites.items[source->site];
        }
    }
    FOR_EACH (origin, table->origins) {
        assert(origin->group < sources.count);
        origin->group = sources.items[origin->group].group;
    }
    memory_free(sources.items);
    memory_free(busiest);
}

static void count_block(BlockCounts *counts, bool is_free, TracePhase phase) {
    uint32_t most = counts->live + !is_free;
    counts->live = most - is_free;
    if (phase != BEFORE_COUNTING) {
        counts->allocations += !is_free;
        counts->peak_live = MAX(counts->peak_live, most);
    }
    if (phase == IN_PLAY) {
        counts->play_allocations += !is_free;
        counts->play_frees += is_free;
    }
}

void sites_count(SiteTable *table, const TraceEvent *event, TracePhase phase) {
    assert(event->origin < table->origins.count);
    const Origin *origin = &table->origins.items[event->origin];
    Site *site = &table->sites.items[origin->site];
    count_block(&site->counts, event->is_free, phase);
    count_block(&table->groups.items[origin->group].counts, event->is_free, phase);
    EventSeries *series = event->is_free ? &site->freed : &site->made;
    if (series->count++ > 0) {
        series->inverse_gaps += 1 / (double)(event->number - series->last);
    }
    series->sum += event->number;
    series->last = event->number;
}

void sites_reset_counts(SiteTable *table) {
    FOR_EACH (site, table->sites) {
        *site = (Site){.level = site->level, .is_known = site->is_known, .sizes = site->sizes};
    }
    FOR_EACH (group, table->groups) {
        group->counts = (BlockCounts){0};
    }
}

uint32_t churn_of(const BlockCounts *counts) {
    uint32_t both = MIN(counts->play_allocations, counts->play_frees);
    return both >= MIN_CHURN ? both : 0;
}

// From the nth event of `a` to the nth of `b`, on average. The recording may have ended between
// two of an object's blocks, so either may have one more; NaN if they differ beyond that.
static double mean_distance(const EventSeries *a, const EventSeries *b) {
    uint64_t count = MIN(a->count, b->count);
    int64_t sum = (int64_t)(b->sum - (b->count > count ? b->last : 0)) -
                  (int64_t)(a->sum - (a->count > count ? a->last : 0));
    return count > 0 && MAX(a->count, b->count) <= count + 1 ? (double)sum / (double)count : NAN;
}

// The gap is a harmonic mean, which follows the pace within a burst and not the pause after it.
static bool take_turns(const EventSeries *a, const EventSeries *b) {
    double gap = (double)(a->count - 1) / a->inverse_gaps;
    return fabs(mean_distance(a, b)) < gap;
}

// Two temporaries may take turns too, but one is gone before the other comes.
static bool are_together(const Site *a, const Site *b) {
    bool overlap =
        !(mean_distance(&a->made, &b->freed) < 0) && !(mean_distance(&b->made, &a->freed) < 0);
    return abs((int)a->counts.peak_live - (int)b->counts.peak_live) <= (a->counts.peak_live > 2) &&
           take_turns(&a->made, &b->made) && take_turns(&a->freed, &b->freed) && overlap;
}

static Site *object_with(SiteList objects, const Site *site) {
    for (size_t tried = 0; tried < MIN(objects.count, MAX_OBJECTS_TRIED); ++tried) {
        Site *object = objects.items[objects.count - 1 - tried];
        if (are_together(object, site)) {
            return object;
        }
    }
    return NULL;
}

SiteList sites_find_objects(SiteTable *table) {
    SiteList churning = {0};
    FOR_EACH (site, table->sites) {
        if (site->is_known && churn_of(&site->counts)) {
            LIST_PUSH(churning, site);
        }
    }
    // Of those equally busy, an object's own block comes before its constructor's, and so names it.
    SiteList earliest_first = LIST_SORTED(site, churning, (*site)->made.sum);
    SiteList busiest_first =
        LIST_SORTED(site, earliest_first, -(double)(*site)->counts.allocations);
    SiteList objects = {0};
    FOR_EACH (site, busiest_first) {
        Site *object = object_with(objects, *site);
        if (!object) {
            object = *site;
            LIST_PUSH(objects, object);
        }
        LIST_PUSH(object->parts, *site);
    }
    return objects;
}
