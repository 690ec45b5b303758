// Building, resetting and destroying one object. A body with components is followed by a table of
// pointers to them, so a game reads them the same way wherever a strategy puts them.
#ifndef POOLS_CONTRACT_OBJECT_H
#define POOLS_CONTRACT_OBJECT_H

#include <string.h>

#include "checks.h"
#include "kind.h"
#include "memory.h"

static inline void **object_component_table(const ObjectKind *kind, GameObject *object) {
    return (void **)((char *)object + pool_round_up(kind->body.size, sizeof(void *)));
}

static inline void *object_component(const ObjectKind *kind, GameObject *object, size_t index) {
    return object_component_table(kind, object)[index];
}

// The block that holds a body and its table.
static inline size_t object_block_size(const ObjectKind *kind) {
    return kind->component_count == 0 ? kind->body.size
                                      : pool_round_up(kind->body.size, sizeof(void *)) +
                                            kind->component_count * sizeof(void *);
}

static inline size_t object_block_align(const ObjectKind *kind) {
    bool table_needs_more = kind->component_count > 0 && kind->body.align < sizeof(void *);
    return table_needs_more ? sizeof(void *) : kind->body.align;
}

static inline void object_clone_part(const ObjectPart *part, void *target) {
    char *to = (char *)target;
    const char *from = (const char *)part->prototype;
    if (!from) {
        return;
    }
    if (part->copy) {
        pool_check_copy(part, to);
    }
    size_t done = 0;
    for (size_t i = 0; i < part->field_count; ++i) {
        const PartField *field = &part->fields[i];
        if (field->role == FIELD_CLONED) {
            continue;
        }
        if (!part->copy) {
            memcpy(to + done, from + done, field->offset - done);
        }
        if (field->role == FIELD_NOT_CLONED) {
            memset(to + field->offset, 0, field->size);
        }
        done = field->offset + field->size;
    }
    if (!part->copy) {
        memcpy(to + done, from + done, part->size - done);
    }
}

static inline GameObject *object_reset(const ObjectKind *kind, GameObject *object) {
    object_clone_part(&kind->body, object);
    for (size_t i = 0; i < kind->component_count; ++i) {
        object_clone_part(&kind->components[i], object_component(kind, object, i));
    }
    if (kind->reset) {
        kind->reset(kind, object);
    }
    return object;
}

static inline void object_poison(const ObjectKind *kind, GameObject *object) {
    for (size_t i = 0; i < kind->component_count; ++i) {
        POOL_POISON(object_component(kind, object, i), kind->components[i].size);
    }
    POOL_POISON(object, object_block_size(kind));
}

static inline void object_unpoison(const ObjectKind *kind, GameObject *object) {
    POOL_UNPOISON(object, object_block_size(kind));
    for (size_t i = 0; i < kind->component_count; ++i) {
        POOL_UNPOISON(object_component(kind, object, i), kind->components[i].size);
    }
}

// The last step of an acquire: a reset, and what a checked build adds to it.
POOL_FAST_PATH GameObject *object_hand_out(const void *pool, const ObjectKind *kind,
                                           GameObject *object) {
    pool_check_acquire(pool, kind, object);
    object_unpoison(kind, object);
    return object_reset(kind, object);
}

// The first step of a release. False only when a checked build refuses it.
POOL_FAST_PATH bool object_take_back(const void *pool, const ObjectKind *kind, GameObject *object) {
    if (!pool_check_release(pool, kind, object)) {
        return false;
    }
    object_poison(kind, object);
    return true;
}

static inline void object_free_components(const ObjectKind *kind, GameObject *object,
                                          size_t count) {
    while (count > 0) {
        POOL_FREE(object_component(kind, object, --count));
    }
}

static inline void object_free(const ObjectKind *kind, GameObject *object, size_t components) {
    object_free_components(kind, object, components);
    POOL_FREE(object);
}

// Gives a bare block its components and constructs it. On failure it is bare again.
static inline bool object_build(const ObjectKind *kind, GameObject *object) {
    for (size_t i = 0; i < kind->component_count; ++i) {
        void *component = POOL_ALLOCATE(kind->components[i].size, kind->components[i].align);
        if (!component) {
            object_free_components(kind, object, i);
            return false;
        }
        object_component_table(kind, object)[i] = component;
    }
    if (kind->construct && !kind->construct(kind, object)) {
        object_free_components(kind, object, kind->component_count);
        return false;
    }
    return true;
}

// An object with `header` bytes just before it for the pool's own use, aligned like a pointer.
static inline GameObject *object_create_with_header(const ObjectKind *kind, size_t header) {
    size_t align = object_block_align(kind);
    size_t lead = pool_round_up(header, align);
    char *block = (char *)POOL_ALLOCATE(lead + object_block_size(kind),
                                        header && align < sizeof(void *) ? sizeof(void *) : align);
    if (!block) {
        return NULL;
    }
    if (!object_build(kind, (GameObject *)(block + lead))) {
        POOL_FREE(block);
        return NULL;
    }
    return (GameObject *)(block + lead);
}

static inline void object_destroy_with_header(const ObjectKind *kind, GameObject *object,
                                              size_t header) {
    object_unpoison(kind, object);
    if (kind->destruct) {
        kind->destruct(kind, object);
    }
    object_free_components(kind, object, kind->component_count);
    POOL_FREE((char *)object - pool_round_up(header, object_block_align(kind)));
}

// As an engine with no pool does it: one heap block for the body and one for each component.
static inline GameObject *object_create(const ObjectKind *kind) {
    return object_create_with_header(kind, 0);
}

static inline void object_destroy(const ObjectKind *kind, GameObject *object) {
    object_destroy_with_header(kind, object, 0);
}

#endif
