#include "measure/godot/snapshots.h"

#include <string.h>

Snapshot *snapshot_named(json_object *seen, const char *name) {
    return json_member(seen, name, json_type_object);
}

const char *snapshot_value(Snapshot *snapshot, const char *key) {
    return json_object_get_string(json_member(snapshot, key, json_type_string));
}

TextList snapshot_keys(Snapshot *snapshot) {
    TextList keys = {0};
    for (struct lh_entry *entry = snapshot ? lh_table_head(json_object_get_object(snapshot)) : NULL;
         entry; entry = lh_entry_next(entry)) {
        LIST_PUSH(keys, (const char *)lh_entry_k(entry));
    }
    return keys;
}

static bool is_worth_naming(Snapshot *other, const char *key) {
    return text_ends_with(key, ":is a") ||
           snapshot_value(other, text_format("%s:is a", key_node(key))) ||
           !snapshot_value(other, ":is a");
}

TextList snapshot_differences(Snapshot *a, Snapshot *b) {
    if (!a || !b) {
        return (TextList){0};
    }
    TextList changed = LIST_FILTER(key, snapshot_keys(a),
                                   !text_equal(snapshot_value(a, *key), snapshot_value(b, *key)) &&
                                       is_worth_naming(b, *key));
    return LIST_CONCAT(changed, LIST_FILTER(key, snapshot_keys(b),
                                            !snapshot_value(a, *key) && is_worth_naming(a, *key)));
}

const char *key_node(const char *key) {
    return text_copy(key, strcspn(key, ":"));
}

const char *key_rest(const char *key) {
    const char *colon = strchr(key, ':');
    return colon ? colon + 1 : "";
}

const char *key_name(const char *key) {
    static const char *const WORDS[][2] = {{":is playing", ":playing"},
                                           {":has played", ":playing"},
                                           {":has children", ":children"},
                                           {":runs process", ":_process"},
                                           {":is a", ""},
                                           {":runs physics_process", ":_physics_process"}};
    FOR_EACH (words, AS_LIST(WORDS)) {
        key = text_replace(key, (*words)[0], (*words)[1]);
    }
    return key + (*key == ':');
}
