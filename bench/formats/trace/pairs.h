// Numbers pairs of numbers from 0, in the order in which they are first seen.
#ifndef FORMATS_TRACE_PAIRS_H
#define FORMATS_TRACE_PAIRS_H

#include <glib.h>
#include <stdint.h>

_Static_assert(sizeof(gpointer) == sizeof(uint64_t), "a pair is kept in place of a pointer");

// GLib's own hash of a pointer drops the upper half.
static inline guint pair_hash(gconstpointer pair) {
    return (guint)(GPOINTER_TO_SIZE(pair) * 0x9E3779B97F4A7C15U >> 32);
}

static inline GHashTable *pair_numbers_new(void) {
    return g_hash_table_new(pair_hash, NULL);
}

static inline uint32_t pair_number(GHashTable *numbers, uint32_t first, uint32_t second) {
    gpointer pair = GSIZE_TO_POINTER((uint64_t)first << 32 | second);
    uint32_t from_one = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, pair));
    if (!from_one) {
        from_one = g_hash_table_size(numbers) + 1;
        g_hash_table_insert(numbers, pair, GUINT_TO_POINTER(from_one));
    }
    return from_one - 1;
}

#endif
