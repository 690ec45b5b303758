// The dict designs' hash map, from a kind's name to an array of its idle objects. It probes
// linearly, and has room for every kind from the start. A key is there only while it has objects.
#ifndef POOLS_CONTRACT_NAME_TABLE_H
#define POOLS_CONTRACT_NAME_TABLE_H

#include "array.h"
#include "object.h"

enum { NAME_TABLE_DEFAULT_BATCH = 10 };

typedef struct {
    const char *name;
    size_t length;
    uint32_t hash;
    uint32_t kind_id; // keeps two kinds of one name apart
} NameKey;

typedef struct {
    NameKey key;
    PoolArray idle; // empty in a vacant entry
} NameEntry;

typedef struct {
    NameEntry *entries;
    size_t mask;
    const ObjectKind *kinds;
    size_t batch;
    size_t header; // bytes kept before each object
} NameTable;

static inline bool name_table_init(NameTable *table, const ObjectKind *kinds, size_t kind_count,
                                   const StrategySettings *settings, size_t header) {
    size_t length = pool_capacity_for(2 * kind_count);
    table->entries = POOL_ALLOCATE_ARRAY(NameEntry, length);
    if (!table->entries) {
        return false;
    }
    memset(table->entries, 0, length * sizeof(NameEntry));
    table->mask = length - 1;
    table->kinds = kinds;
    table->batch = settings && settings->batch ? settings->batch : (size_t)NAME_TABLE_DEFAULT_BATCH;
    table->header = header;
    return true;
}

static inline uint64_t name_hash_mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 32);
}

// Hashes eight bytes at a time.
static inline NameKey name_table_key(const NameTable *table, uint32_t kind_id) {
    const char *name = table->kinds[kind_id].name;
    size_t length = strlen(name);
    uint64_t hash = length;
    uint64_t word = 0;
    if (length < sizeof word) {
        for (size_t i = 0; i < length; ++i) {
            word = word << 8 | (unsigned char)name[i];
        }
    } else {
        for (size_t i = 0; i + sizeof word < length; i += sizeof word) {
            memcpy(&word, name + i, sizeof word);
            hash = name_hash_mix(hash, word);
        }
        memcpy(&word, name + length - sizeof word, sizeof word);
    }
    NameKey key = {name, length, (uint32_t)name_hash_mix(name_hash_mix(hash, word), 0), kind_id};
    return key;
}

// The key's entry, or the vacant one where it belongs.
static inline NameEntry *name_table_find(const NameTable *table, NameKey key) {
    for (size_t at = key.hash & table->mask;; at = (at + 1) & table->mask) {
        NameEntry *entry = &table->entries[at];
        if (entry->idle.count == 0 ||
            (entry->key.hash == key.hash && entry->key.kind_id == key.kind_id &&
             memcmp(entry->key.name, key.name, key.length) == 0)) {
            return entry;
        }
    }
}

// Closes the gap that an emptied entry leaves, so that no probe stops short of its key.
POOL_SLOW_PATH void name_table_erase(NameTable *table, NameEntry *entry) {
    pool_array_fit(&entry->idle, 0);
    size_t gap = (size_t)(entry - table->entries);
    for (size_t at = (gap + 1) & table->mask; table->entries[at].idle.count > 0;
         at = (at + 1) & table->mask) {
        size_t from_home = (at - table->entries[at].key.hash) & table->mask;
        if (from_home >= ((at - gap) & table->mask)) {
            table->entries[gap] = table->entries[at];
            gap = at;
        }
    }
    memset(&table->entries[gap], 0, sizeof(NameEntry));
}

POOL_SLOW_PATH bool name_table_grow(NameTable *table, NameEntry *entry, NameKey key,
                                    GameObject *object) {
    if (!pool_array_reserve(&entry->idle, entry->idle.count + 1)) {
        object_destroy_with_header(&table->kinds[key.kind_id], object, table->header);
        return false;
    }
    entry->key = key;
    pool_array_push(&entry->idle, object);
    return true;
}

POOL_SLOW_PATH bool name_table_fill(NameTable *table, NameEntry *entry, NameKey key, size_t count) {
    while (entry->idle.count < count) {
        GameObject *object = object_create_with_header(&table->kinds[key.kind_id], table->header);
        if (!object || !name_table_grow(table, entry, key, object)) {
            return false;
        }
    }
    return true;
}

static inline bool name_table_prewarm(NameTable *table, uint32_t kind_id, size_t count) {
    NameKey key = name_table_key(table, kind_id);
    return name_table_fill(table, name_table_find(table, key), key, count);
}

// Null when out of memory. The object is as it was left.
static inline GameObject *name_table_take(NameTable *table, uint32_t kind_id) {
    NameKey key = name_table_key(table, kind_id);
    NameEntry *entry = name_table_find(table, key);
    if (POOL_UNLIKELY(entry->idle.count == 0)) {
        // The last of the batch goes straight to the caller.
        bool filled = name_table_fill(table, entry, key, table->batch - 1);
        return filled ? object_create_with_header(&table->kinds[kind_id], table->header) : NULL;
    }
    GameObject *object = (GameObject *)pool_array_pop(&entry->idle);
    if (POOL_UNLIKELY(entry->idle.count == 0)) {
        name_table_erase(table, entry);
    }
    return object;
}

// An object for which no room can be made is destroyed.
static inline void name_table_put(NameTable *table, uint32_t kind_id, GameObject *object) {
    NameKey key = name_table_key(table, kind_id);
    NameEntry *entry = name_table_find(table, key);
    if (POOL_UNLIKELY(entry->idle.count == entry->idle.capacity)) {
        name_table_grow(table, entry, key, object);
    } else {
        pool_array_push(&entry->idle, object);
    }
}

static inline size_t name_table_idle_count(const NameTable *table, uint32_t kind_id) {
    return name_table_find(table, name_table_key(table, kind_id))->idle.count;
}

static inline void name_table_trim(NameTable *table) {
    for (size_t i = 0; i <= table->mask; ++i) {
        NameEntry *entry = &table->entries[i];
        while (entry->idle.count > 0) {
            object_destroy_with_header(&table->kinds[entry->key.kind_id],
                                       (GameObject *)pool_array_pop(&entry->idle), table->header);
        }
        pool_array_fit(&entry->idle, 0);
    }
}

static inline void name_table_destroy(NameTable *table) {
    name_table_trim(table);
    POOL_FREE(table->entries);
}

#endif
