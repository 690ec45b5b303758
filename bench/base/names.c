#include "base/names.h"

size_t name_number(NameIndex *index, const char *name) {
    if (!index->numbers) {
        index->numbers = g_hash_table_new(g_str_hash, g_str_equal);
        memory_adopt(index->numbers, (GDestroyNotify)g_hash_table_unref);
    }
    gpointer number = NULL;
    if (g_hash_table_lookup_extended(index->numbers, name, NULL, &number)) {
        return GPOINTER_TO_SIZE(number);
    }
    // NOLINTNEXTLINE(performance-no-int-to-ptr): how GLib stores a number
    g_hash_table_insert(index->numbers, (gpointer)name, GSIZE_TO_POINTER(index->names.count));
    LIST_PUSH(index->names, name);
    LIST_PUSH(index->uses, 0);
    return index->names.count - 1;
}

size_t name_count(NameIndex *index, const char *name) {
    size_t number = name_number(index, name);
    return ++index->uses.items[number];
}
