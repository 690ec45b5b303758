// A full strategy under the probe. Every kind but a large one has a template, and every second
// one also has components, and hooks that own a buffer.
#ifndef PROGRAMS_PROBE_STRATEGY_SUBJECT_H
#define PROGRAMS_PROBE_STRATEGY_SUBJECT_H

#include "subject.h"

typedef struct {
    uint32_t *buffer;
    uint32_t age;
} ProbeBuilt;

enum { PROBE_BUFFER_MARK = 0x600DB0FF };

static Strategy probe_strategy;
static ObjectKind probe_kinds[PROBE_KINDS];
static ObjectKind *probe_kind_at[PROBE_KINDS];
static size_t probe_kind_count;
static const ObjectPart probe_components[] = {
    {.name = "motion", .size = 20, .align = 4, .prototype = probe_noise + 1},
    {.name = "shape", .size = 64, .align = 32, .prototype = probe_noise + 2}};
static const PartField probe_fields[] = {PART_FIELD(ProbeBuilt, buffer, FIELD_OWNED),
                                         PART_FIELD(ProbeBuilt, age, FIELD_NOT_CLONED)};

static bool probe_construct(const ObjectKind *kind, GameObject *object) {
    (void)kind;
    uint32_t *buffer = POOL_ALLOCATE_ARRAY(uint32_t, 4);
    if (buffer) {
        *buffer = PROBE_BUFFER_MARK;
    }
    ((ProbeBuilt *)object)->buffer = buffer;
    return buffer != NULL;
}

static void probe_destruct(const ObjectKind *kind, GameObject *object) {
    (void)kind;
    POOL_FREE(((ProbeBuilt *)object)->buffer);
}

ProbeTraits probe_subject_open(const ProbeKind *kinds) {
    static const char *const names[] = {"probe/a", "probe/b", "probe/c", "probe/d"};
    probe_kind_count = 0;
    for (uint32_t i = 0; i < PROBE_KINDS; ++i) {
        const ProbeKind *layout = &kinds[i];
        if (layout->size == 0) {
            continue;
        }
        ObjectKind *kind = probe_kind_at[i] = &probe_kinds[probe_kind_count];
        ObjectPart body = {.name = names[i],
                           .size = layout->size,
                           .align = layout->align,
                           .prototype =
                               layout->size + i <= PROBE_NOISE_BYTES ? probe_noise + i : NULL};
        kind->id = (uint32_t)probe_kind_count++;
        kind->name = names[i];
        kind->body = body;
        if (i % 2 == 1 && body.size >= sizeof(ProbeBuilt) && body.align >= sizeof(void *)) {
            kind->body.fields = probe_fields;
            kind->body.field_count = 2;
            kind->components = probe_components;
            kind->component_count = 2;
            kind->construct = probe_construct;
            kind->destruct = probe_destruct;
        }
    }
    ProbeTraits traits = {.has_reserve = true, .has_trim = true, .capacity = PROBE_CAPACITY};
    return traits;
}

void probe_subject_close(void) {
}

void probe_subject_renew(uint32_t kind) {
    (void)kind;
}

bool probe_subject_call(ProbeAction action, uint32_t kind, uint32_t count, void **blocks) {
    switch (action) {
    case PROBE_INIT:
        return strategy_init(&probe_strategy, probe_kinds, probe_kind_count, NULL);
    case PROBE_ACQUIRE:
        *blocks = strategy_acquire(&probe_strategy, probe_kind_at[kind]);
        return *blocks != NULL;
    case PROBE_RELEASE:
        strategy_release(&probe_strategy, probe_kind_at[kind], (GameObject *)*blocks);
        return true;
    case PROBE_PREWARM:
        return strategy_prewarm(&probe_strategy, probe_kind_at[kind], count);
    case PROBE_END_FRAME:
        strategy_end_frame(&probe_strategy);
        return true;
    case PROBE_TRIM:
        strategy_trim(&probe_strategy);
        return true;
    default:
        strategy_destroy(&probe_strategy);
        return true;
    }
}

uint32_t probe_subject_parts(uint32_t kind, void *block, ProbePart *parts) {
    const ObjectKind *described = probe_kind_at[kind];
    ProbePart body = {(unsigned char *)block, (uint32_t)described->body.size,
                      (uint32_t)described->body.align};
    if (described->construct) {
        // The owned pointer is left alone; what follows it is aligned if the body is.
        body.start += sizeof(uint32_t *);
        body.size -= sizeof(uint32_t *);
        body.align = sizeof(uint32_t *);
    }
    parts[0] = body;
    for (uint32_t i = 0; i < described->component_count; ++i) {
        ProbePart part = {(unsigned char *)object_component(described, (GameObject *)block, i),
                          (uint32_t)probe_components[i].size, (uint32_t)probe_components[i].align};
        parts[1 + i] = part;
    }
    return 1 + (uint32_t)described->component_count;
}

bool probe_subject_is_fresh(uint32_t kind, void *block) {
    const ObjectKind *described = probe_kind_at[kind];
    const ProbeBuilt *built = (const ProbeBuilt *)block;
    size_t from = described->construct ? offsetof(ProbeBuilt, age) + sizeof built->age : 0;
    bool fresh = !described->body.prototype ||
                 memcmp((char *)block + from, (const char *)described->body.prototype + from,
                        described->body.size - from) == 0;
    for (size_t i = 0; i < described->component_count; ++i) {
        fresh = fresh && memcmp(object_component(described, (GameObject *)block, i),
                                probe_components[i].prototype, probe_components[i].size) == 0;
    }
    return fresh && (from == 0 || (built->age == 0 && *built->buffer == PROBE_BUFFER_MARK));
}

#endif
