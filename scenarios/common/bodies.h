// Kinds whose bodies are padded to `object_size`.
#ifndef SCENARIOS_COMMON_BODIES_H
#define SCENARIOS_COMMON_BODIES_H

#include "../engine/world.h"
#include "checksum.h"
#include "costs.h"

// A kind whose body is `prototype` followed by zeros. Give it to kind_drop_padded at the end.
static inline ObjectKind kind_padded(const GameSetup *setup, uint32_t id, const char *name,
                                     const void *prototype, size_t size) {
    ObjectKind kind;
    memset(&kind, 0, sizeof kind);
    kind.id = id;
    kind.name = name;
    kind.body.name = "body";
    kind.body.size = size > setup->object_size ? size : setup->object_size;
    kind.body.align = 8;
    kind.body.prototype = memcpy(game_allocate(1, kind.body.size), prototype, size);
    return kind;
}

static inline void kind_drop_padded(const ObjectKind *kind) {
    POOL_FREE((void *)kind->body.prototype);
}

#endif
