#include "formats/trace/kinds.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/utf8.h"
#include "formats/trace/places.h"

#define MAX_KIND_SIZE MIB
// The busiest are kept unless the first is far ahead; lasting ones have places of their own.
enum { BUSY_KINDS = 32, MAX_TIMES_RARER = 100, LASTING_KINDS = TRACE_MAX_KINDS - BUSY_KINDS };

typedef struct {
    BlockGroup *body;
    LIST_OF(BlockGroup *) components;
    bool chosen;
} Candidate;
typedef LIST_OF(Candidate) Candidates;

static bool can_be_pooled(const BlockGroup *group) {
    return group->size > 0 && group->size <= MAX_KIND_SIZE && churn_of(&group->counts);
}

// An object's lasting blocks of fixed size are one candidate, and each other group is one.
static Candidates find_candidates(SiteTable *table, SiteList objects) {
    BlockGroup **fixed = NEW(BlockGroup *, table->sites.count);
    Candidates candidates = {0};
    FOR_EACH (group, table->groups) {
        group->action = group->size;
        if (!can_be_pooled(group)) {
            continue;
        }
        if (group->lasting && group->site->is_known && group->site->sizes.count == 1) {
            fixed[group->site - table->sites.items] = group;
        } else {
            LIST_PUSH(candidates, (Candidate){.body = group});
        }
    }
    FOR_EACH (object, objects) {
        Candidate candidate = {0};
        FOR_EACH (part, (*object)->parts) {
            BlockGroup *group = fixed[*part - table->sites.items];
            if (!candidate.body) {
                candidate.body = group;
            } else if (group && candidate.components.count < TRACE_MAX_COMPONENTS) {
                LIST_PUSH(candidate.components, group);
            }
        }
        if (candidate.body) {
            LIST_PUSH(candidates, candidate);
        }
    }
    return candidates;
}

static int descending(uint64_t first, uint64_t second) {
    return (first < second) - (first > second);
}

static int busiest_first(const void *a, const void *b) {
    const BlockGroup *first = ((const Candidate *)a)->body;
    const BlockGroup *second = ((const Candidate *)b)->body;
    int order = descending(churn_of(&first->counts), churn_of(&second->counts));
    order = order ? order : descending(second->size, first->size);
    return order ? order : (first > second) - (first < second);
}

// The bytes that a pool would hold. Blocks that were only ever loaded don't count.
static uint64_t turnover_bytes(const Candidate *candidate) {
    const BlockGroup *body = candidate->body;
    uint64_t bytes = body->size;
    FOR_EACH (component, candidate->components) {
        bytes += (*component)->size;
    }
    return body->lasting ? bytes * MIN(body->counts.peak_live, churn_of(&body->counts)) : 0;
}

static void mark_chosen(Candidates candidates) {
    uint32_t enough = churn_of(&candidates.items[0].body->counts) / MAX_TIMES_RARER;
    for (size_t i = 0; i < MIN(candidates.count, BUSY_KINDS); ++i) {
        candidates.items[i].chosen = churn_of(&candidates.items[i].body->counts) >= enough;
    }
    for (int place = 0; place < LASTING_KINDS; ++place) {
        Candidate *best = NULL;
        FOR_EACH (candidate, candidates) {
            if (!candidate->chosen &&
                turnover_bytes(candidate) > (best ? turnover_bytes(best) : 0)) {
                best = candidate;
            }
        }
        if (best) {
            best->chosen = true;
        }
    }
}

static const char *describe_site(const BlockGroup *body, const CallStacks *stacks) {
    if (!body->site->is_known) {
        return NULL;
    }
    return text_format("%s%s", site_label(stacks, body->site->level),
                       body->site_count > 1 ? " and elsewhere" : "");
}

// Of the kinds with one name, that with the most alive keeps it, and the next gets NAME_2.
static TextList numbered(ChosenKinds kinds, TextList names) {
    TextList unique = {0};
    FOR_EACH (kind, kinds) {
        const char *name = names.items[unique.count];
        unsigned rank = 1;
        FOR_EACH (other, kinds) {
            int order = descending(other->body->counts.peak_live, kind->body->counts.peak_live);
            rank += text_equal(names.items[other - kinds.items], name) &&
                    (order ? order < 0 : other < kind);
        }
        LIST_PUSH(unique, name && rank > 1 ? text_format("%s_%u", name, rank) : name);
    }
    return unique;
}

// Null unless one place makes all its blocks. A name with = in it could not be given to --set.
static const char *function_of(const BlockGroup *body, const CallStacks *stacks) {
    bool has_one = body->site->is_known && body->site_count == 1;
    const char *function = has_one ? site_function(stacks, body->site->level) : NULL;
    return function && *function && !strchr(function, '=') ? utf8_repair(function) : NULL;
}

static void name_kinds(ChosenKinds kinds, const CallStacks *stacks) {
    TextList sizes = numbered(
        kinds, LIST_MAP(TextList, kind, kinds, text_format("block_%u", kind->layout.size)));
    TextList functions =
        numbered(kinds, LIST_MAP(TextList, kind, kinds, function_of(kind->body, stacks)));
    for (size_t i = 0; i < kinds.count; ++i) {
        g_strlcpy(kinds.items[i].layout.name, sizes.items[i], TRACE_NAME_SIZE);
        kinds.items[i].name = functions.items[i] ? functions.items[i] : sizes.items[i];
    }
}

ChosenKinds kinds_choose(SiteTable *table, SiteList objects, const CallStacks *stacks) {
    ChosenKinds kinds = {0};
    Candidates candidates = find_candidates(table, objects);
    if (!candidates.items) {
        return kinds;
    }
    qsort(candidates.items, candidates.count, sizeof *candidates.items, busiest_first);
    mark_chosen(candidates);
    FOR_EACH (candidate, candidates) {
        if (!candidate->chosen) {
            continue;
        }
        TraceKind layout = {.size = candidate->body->size};
        candidate->body->action = TRACE_SPAWN + (uint32_t)kinds.count;
        FOR_EACH (component, candidate->components) {
            layout.component_sizes[layout.component_count++] = (*component)->size;
            (*component)->action = TRACE_SKIP;
        }
        LIST_PUSH(kinds, (ChosenKind){.layout = layout,
                                      .body = candidate->body,
                                      .site = describe_site(candidate->body, stacks)});
    }
    name_kinds(kinds, stacks);
    return kinds;
}
