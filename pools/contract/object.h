// Building, resetting and destroying one object. A body with components is followed by a table of
// pointers to them, so a game reads them the same way wherever a strategy puts them.
#ifndef POOLS_CONTRACT_OBJECT_H
#define POOLS_CONTRACT_OBJECT_H

#include <string.h>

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
        part->copy(to, from);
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

static inline void object_free(const ObjectKind *kind, GameObject *object, size_t components) {
    while (components > 0) {
        POOL_FREE(object_component(kind, object, --components));
    }
    POOL_FREE(object);
}

// As an engine with no pool does it: one heap block for the body and one for each component.
static inline GameObject *object_create(const ObjectKind *kind) {
    GameObject *object =
        (GameObject *)POOL_ALLOCATE(object_block_size(kind), object_block_align(kind));
    if (!object) {
        return NULL;
    }
    for (size_t i = 0; i < kind->component_count; ++i) {
        void *component = POOL_ALLOCATE(kind->components[i].size, kind->components[i].align);
        if (!component) {
            object_free(kind, object, i);
            return NULL;
        }
        object_component_table(kind, object)[i] = component;
    }
    if (kind->construct && !kind->construct(kind, object)) {
        object_free(kind, object, kind->component_count);
        return NULL;
    }
    return object;
}

static inline void object_destroy(const ObjectKind *kind, GameObject *object) {
    if (kind->destruct) {
        kind->destruct(kind, object);
    }
    object_free(kind, object, kind->component_count);
}

#endif
