#include "measure/godot/reset.h"

#include <string.h>

#include "measure/godot/project.h"

#define READY_BODY "^func _ready\\(.*\\n(?:(?:[ \\t#].*)?\\r?\\n)*?[ \\t][^#\\n]*"

// One reset() as it is being written.
typedef struct {
    const Evidence *evidence;
    Snapshot *made, *ready; // a new instance before it is added, and after
    bool runs_ready;
    Reset reset;
    TextList lines;
} Writer;

static bool is_listed(const Evidence *evidence, const char *list, const char *text) {
    return LIST_FIND(item, json_list(evidence->seen, list),
                     text_equal(json_object_get_string(*item), text));
}

// A node in 3D has one transform, and a control four offsets, for what a script sets apart.
static bool is_given(const Evidence *evidence, const char *key) {
    TextList names = text_matches(key, "^:(transform|offset_\\w+)$")
                         ? TEXTS("position", "rotation", "scale")
                         : TEXTS(key_rest(key));
    return *key == ':' && LIST_FIND(name, names, is_listed(evidence, "given", *name));
}

static const char *source_of(const Evidence *evidence, const char *node) {
    const char *source = snapshot_value(
        snapshot_named(snapshot_named(evidence->seen, "scripts"), *node ? node : "."), "source");
    return source ? source : "";
}

bool scripts_match(const Evidence *evidence, const char *pattern) {
    return LIST_FIND(node, snapshot_keys(snapshot_named(evidence->seen, "scripts")),
                     text_matches(source_of(evidence, *node), pattern));
}

static void add_keys(TextList *keys, TextList more) {
    FOR_EACH (key, more) {
        text_list_add_once(keys, *key);
    }
}

// Those that differ from one new instance to the next.
static TextList rolled_keys(const Evidence *evidence, const char *first, const char *others) {
    TextList keys = {0};
    JsonList list = json_list(evidence->seen, others);
    FOR_EACH (other, list) {
        add_keys(&keys, snapshot_differences(snapshot_named(evidence->seen, first), *other));
    }
    return keys;
}

static bool plays_by_itself(Snapshot *ready, const char *key) {
    const char *call = snapshot_value(ready, key);
    return text_ends_with(key, ":is playing") && call && !text_equal(call, "stop()");
}

TextList stale_keys(const Evidence *evidence) {
    Snapshot *ready = snapshot_named(evidence->seen, "ready");
    Snapshot *made = snapshot_named(evidence->seen, "made");
    bool has_reset = json_is_true(evidence->seen, "has_reset");
    TextList rolled = rolled_keys(evidence, "ready", "others");
    TextList keys =
        LIST_FILTER(key, snapshot_keys(ready), !has_reset && plays_by_itself(ready, *key));
    JsonList used = LIST_CONCAT(json_list(evidence->seen, "spent"), evidence->spent);
    LIST_PUSH(used, snapshot_named(evidence->seen, "reused"));
    FOR_EACH (snapshot, used) {
        bool has_left = snapshot != LIST_LAST(used);
        TextList found = snapshot_differences(ready, *snapshot);
        FOR_EACH (key, found) {
            // Leaving the tree stops what plays, so a reset() that ran then could not start it.
            bool is_unknown = has_reset && (text_list_has(rolled, *key) ||
                                            (has_left && text_matches(*key, ":(is|has) play")));
            bool is_as_made =
                is_given(evidence, *key) &&
                text_equal(snapshot_value(made, *key), snapshot_value(*snapshot, *key));
            if (!is_unknown && !is_as_made) {
                text_list_add_once(&keys, *key);
            }
        }
    }
    return keys;
}

bool ready_reads_setup(const Evidence *evidence) {
    TextList keys = snapshot_differences(snapshot_named(evidence->seen, "ready"),
                                         snapshot_named(evidence->seen, "bare"));
    TextList rolled = snapshot_differences(snapshot_named(evidence->seen, "ready"),
                                           snapshot_named(evidence->seen, "ready_again"));
    return evidence->needs_setup ||
           LIST_FIND(key, keys,
                     !is_given(evidence, *key) && !text_list_has(rolled, *key) &&
                         json_list(evidence->seen, "given").count > 0);
}

const char *why_run_ready(const Evidence *evidence) {
    json_object *seen = evidence->seen;
    TextList at_making = rolled_keys(evidence, "made", "others_made");
    const char **rolled =
        LIST_FIND(key, rolled_keys(evidence, "ready", "others"), !text_list_has(at_making, *key));
    TextList outside = snapshot_differences(snapshot_named(seen, "surroundings"),
                                            snapshot_named(seen, "surroundings_then"));
    if (ready_reads_setup(evidence)) {
        return "reads what the game sets before `add_child()`";
    }
    if (outside.count > 0) {
        return text_format("changes `%s`", outside.items[0]);
    }
    if (rolled) {
        return text_format("gives each instance another `%s`", key_name(*rolled));
    }
    if (json_is_true(seen, "starts_tween") ||
        scripts_match(evidence, READY_BODY "\\b(await|yield|create_timer)\\b")) {
        return "starts a tween or waits for something";
    }
    return NULL;
}

// "" for the root, else `get_node("Body").get_child(2).`.
static const char *access_to(const char *node) {
    const char *calls = text_substitute(node, "(?:^|/)#(\\d+)", "\n.get_child(\\1)\n");
    TextList parts =
        LIST_MAP(TextList, part, text_split(calls, "\n"),
                 text_starts_with(*part, ".get_child(")
                     ? text_format("%s.", *part + 1)
                     : text_format("get_node(%s).", godot_quoted(*part + (**part == '/'))));
    return text_join(parts, "");
}

static void add_line(Writer *writer, const char *line) {
    text_list_add_once(&writer->lines, line);
}

// What its declaration gives a variable of the root; or null.
static const char *initializer_of(const Writer *writer, const char *key) {
    return *key != ':'
               ? NULL
               : text_capture(
                     source_of(writer->evidence, ""),
                     text_format("^var %s\\b[^=\\n]*= *([^#\\n]*[^-+*/#\\s:,\\\\(\\[{]) *(?:#.*)?$",
                                 text_as_pattern(key_rest(key))));
}

static bool write_property(Writer *writer, const char *key, const char *value) {
    const char *rest = key_rest(key);
    const char *last = strrchr(key, ':') + 1;
    const char *owner = text_format("%s%s", access_to(key_node(key)),
                                    text_replace(text_copy(rest, (size_t)(last - rest)), ":", "."));
    bool is_rolled = text_list_has(rolled_keys(writer->evidence, "made", "others_made"), key);
    if (is_rolled ||
        (value && *value == '<' && text_equal(value, snapshot_value(writer->made, key)))) {
        value = initializer_of(writer, key);
    }
    if (!value && text_starts_with(last, "metadata/")) {
        value = "null";
    }
    if (!value || *value == '<') {
        return false;
    }
    if (text_equal(value, "null") &&
        text_matches(source_of(writer->evidence, key_node(key)),
                     text_format("\\b%s *= *.*create_tween\\(", text_as_pattern(last)))) {
        add_line(writer, text_format("if %s%s:\n\t%s%s.kill()", owner, last, owner, last));
    }
    if (strchr(last, '/')) {
        add_line(writer, text_format("%sset(%s, %s)", owner, godot_quoted(last), value));
    } else if (*owner && *value == '[' && writer->evidence->version == 4) {
        add_line(writer, text_format("%s%s.assign(%s)", owner, last, value)); // it may be typed
    } else {
        add_line(writer, text_format("%s%s = %s", owner, last, value));
    }
    return true;
}

// `words` are "signal" or "hears", the signal and the method.
static void write_disconnection(Writer *writer, const char *node, const char *rest) {
    TextList words = text_all_matches(rest, "^(\\S+) (\\S*) (.*)$").items[0];
    bool hears = text_equal(words.items[1], "hears");
    const char *signal = godot_quoted(words.items[2]);
    const char *method = godot_quoted(words.items[3]);
    const char *list = hears ? text_format("%sget_incoming_connections()", node)
                             : text_format("%sget_signal_connection_list(%s)", node, signal);
    const char *test = text_format("link.callable.get_method() == %s", method);
    const char *cut = "link.signal.disconnect(link.callable)";
    if (writer->evidence->version == 3) {
        test = text_format("link.method%s == %s", hears ? "_name" : "", method);
        cut = hears ? text_format("link.source.disconnect(link.signal_name, %s, %s)",
                                  *node ? text_copy(node, strlen(node) - 1) : "self", method)
                    : text_format("link.source.disconnect(%s, link.target, %s)", signal, method);
    }
    add_line(writer,
             text_format("for link%s in %s:\n\tif %s:\n\t\t%s",
                         writer->evidence->version == 4 ? ": Dictionary" : "", list, test, cut));
}

static void write_playing(Writer *writer, const char *path) {
    const char *call = snapshot_value(writer->ready, text_format("%s:is playing", path));
    const char *node = access_to(path);
    // play() goes on from where an animation is, and particles have no stop().
    if (call && text_starts_with(call, "play(")) {
        add_line(writer, text_format("%sstop()", node));
    }
    if (call) {
        add_line(writer, text_format("%s%s", node, call));
    }
    // Autoplay shows the first pose at once, and so is a frame ahead of play().
    const char *autoplay = snapshot_value(writer->ready, text_format("%s:autoplay", path));
    if (call && text_starts_with(call, "play(\"") && autoplay && text_matches(autoplay, "\".+\"")) {
        add_line(writer, text_format("%sadvance(0)", node));
    }
}

// False if no line can restore it.
static bool write_key(Writer *writer, const char *key) {
    const char *rest = key_rest(key);
    const char *node = access_to(key_node(key));
    const char *name = strchr(rest, ' ') ? strchr(rest, ' ') + 1 : "";
    Snapshot *goal =
        writer->runs_ready || is_given(writer->evidence, key) ? writer->made : writer->ready;
    const char *value = snapshot_value(goal, key);
    if (!snapshot_value(goal, text_format("%s:is a", key_node(key)))) {
        return true; // it goes with the children that were added
    }
    if (text_equal(rest, "is playing") || text_equal(rest, "has played")) {
        write_playing(writer, key_node(key));
    } else if (text_starts_with(rest, "runs ")) {
        add_line(writer,
                 text_format("%sset_%s(%s)", node, name, snapshot_value(writer->ready, key)));
    } else if (text_starts_with(rest, "group ")) {
        const char *group = godot_quoted(name);
        add_line(writer, value ? text_format("%sadd_to_group(%s)", node, group)
                               : text_format("if %sis_in_group(%s):\n\t%sremove_from_group(%s)",
                                             node, group, node, group));
    } else if (text_equal(rest, "has children")) {
        add_line(writer,
                 text_format("for index%s in range(%s, %sget_child_count()):\n"
                             "\t%sget_child(index).queue_free()",
                             writer->evidence->version == 4 ? ": int" : "", value, node, node));
    } else if (text_matches(rest, "^(signal|hears) ") && !value) {
        write_disconnection(writer, node, rest);
    } else {
        return !*name && write_property(writer, key, value);
    }
    return true;
}

// What _ready() changed, but for the nodes that it looked up and the layout that the engine did.
static TextList keys_of_ready(const Writer *writer, TextList stale) {
    TextList keys = LIST_COPY(stale);
    add_keys(&keys, LIST_FILTER(key, snapshot_differences(writer->made, writer->ready),
                                snapshot_value(writer->ready, *key) &&
                                    !text_matches(*key, ":(offset_|margin_|anchor_|grow_|runs )")));
    return LIST_FILTER(key, keys, ({
                           const char *value = snapshot_value(writer->ready, *key);
                           is_given(writer->evidence, *key) || !value ||
                               !text_matches(value, "^(get_node\\(|<a child)");
                       }));
}

static void write_ready_calls(Writer *writer) {
    const Evidence *evidence = writer->evidence;
    bool is_later = ready_reads_setup(evidence);
    // In Godot 3, a plain call would leave out the _ready() of the scripts that it extends.
    const char *call = evidence->version == 4
                           ? (is_later ? "_ready.call_deferred()" : "_ready()")
                           : (is_later ? "call_deferred(\"notification\", NOTIFICATION_READY)"
                                       : "notification(NOTIFICATION_READY)");
    TextList nodes = snapshot_keys(snapshot_named(evidence->seen, "scripts"));
    FOR_EACH (node, nodes) {
        if (text_matches(source_of(evidence, *node), "^func _ready\\(")) {
            add_line(writer,
                     text_format("%s%s", text_equal(*node, ".") ? "" : access_to(*node), call));
        }
    }
}

// Play that was not watched may change these. Those that _ready() gives a value are not guessed at.
static void write_precautions(Writer *writer, TextList written) {
    size_t start = writer->lines.count;
    add_line(writer, "# Not seen to change, but a script assigns to them:");
    JsonList variables = json_list(writer->evidence->seen, "variables");
    FOR_EACH (variable, variables) {
        const char *key = json_object_get_string(*variable);
        const char *value = snapshot_value(writer->ready, key);
        if (!text_list_has(written, key) && value &&
            !text_matches(value, "^(get_node\\(|<|[[{]..)") &&
            text_list_has(writer->evidence->assigned, strrchr(key, ':') + 1)) {
            write_key(writer, key);
        }
    }
    writer->lines.count -= writer->lines.count == start + 1;
}

static bool is_under(const char *key, const char *node) {
    return text_starts_with(key, text_format("%s:", node)) ||
           text_starts_with(key, text_format("%s/", node));
}

Reset reset_write(const Evidence *evidence, bool runs_ready) {
    Writer writer = {.evidence = evidence,
                     .made = snapshot_named(evidence->seen, "made"),
                     .ready = snapshot_named(evidence->seen, "ready"),
                     .runs_ready = runs_ready};
    TextList keys = stale_keys(evidence);
    keys = runs_ready ? keys_of_ready(&writer, keys) : keys;
    Snapshot *goal = runs_ready ? writer.made : writer.ready;
    TextList lost =
        LIST_FILTER(key, keys, text_ends_with(*key, ":is a") && snapshot_value(goal, *key));
    // In the order of the scene, but what plays is started once all else is in place.
    TextList order = snapshot_keys(writer.ready);
    keys = LIST_SORTED(key, keys,
                       text_matches(*key, ":(is|has) play") ? INFINITY
                                                            : (double)text_list_index(order, *key));
    FOR_EACH (key, keys) {
        if (!LIST_FIND(node, lost, is_under(*key, key_node(*node))) && !write_key(&writer, *key)) {
            LIST_PUSH(writer.reset.left_out, *key);
        }
    }
    LIST_APPEND(writer.reset.left_out, lost);
    if (!json_is_true(evidence->seen, "has_reset")) {
        write_precautions(&writer, keys);
    }
    if (runs_ready) {
        write_ready_calls(&writer);
    }
    if (writer.lines.count > 0) {
        const char *body = text_substitute(text_join(writer.lines, "\n"), "^", "\t");
        writer.reset.code = text_replace(text_format("func reset() -> void:\n%s\n", body), "\t",
                                         snapshot_value(evidence->seen, "indent"));
    }
    return writer.reset;
}

TextList keys_that_stray(json_object *seen) {
    TextList keys = {0};
    TextList ages = TEXTS("young", "old");
    FOR_EACH (age, ages) {
        Snapshot *fresh = snapshot_named(seen, text_format("new_%s", *age));
        Snapshot *reused = snapshot_named(seen, text_format("reused_%s", *age));
        TextList noise =
            snapshot_differences(fresh, snapshot_named(seen, text_format("twin_%s", *age)));
        add_keys(&keys, LIST_FILTER(key, snapshot_differences(fresh, reused),
                                    !text_list_has(noise, *key)));
        if (fresh && !reused) {
            text_list_add_once(&keys, ":how long it lives");
        }
    }
    return keys;
}
