#include "formats/run/upgrade.h"

#include "analysis/worth.h"
#include "formats/runtime/runtime_file.h"
#include "model/selection.h"

// A member that `to` has already is kept.
static void copy_member(json_object *from, const char *key, json_object *to, const char *new_key) {
    json_object *value = json_object_object_get(from, key);
    if (value && json_object_is_type(to, json_type_object) &&
        !json_object_object_get(to, new_key)) {
        json_object_object_add(to, new_key, json_object_get(value));
    }
}

static void upgrade_cases(json_object *group, const char *key) {
    JsonList cases = json_list(group, key);
    FOR_EACH (item, cases) {
        copy_member(*item, "worst_ns", *item, METRICS[METRIC_RAW_MAX].name);
        copy_member(*item, "resident_bytes", *item, METRICS[METRIC_RESIDENT_BYTES].name);
        copy_member(*item, "pair_ns", *item, METRICS[METRIC_TOTAL].name);
    }
}

static void upgrade_group(json_object *group) {
    upgrade_cases(group, "cases");
    upgrade_cases(group, "warmed");
    // The first release knew only the bytes of all of a kind's parts together, and no bursts.
    double frames = json_number(json_member(group, "params", json_type_object), "frames");
    JsonList kinds = json_list(group, "kinds");
    FOR_EACH (kind, kinds) {
        if (json_number(*kind, "bytes") > 0 && !json_member(*kind, "components", json_type_array)) {
            json_set_number(*kind, "size", json_number(*kind, "bytes"));
            json_set_number(*kind, "peak_acquires", json_number(*kind, "acquires") / frames);
        }
    }
}

// Micro tests were a list apart.
static void add_micro_group(json_object *groups, json_object *cell) {
    json_set_text(cell, "scenario", MICRO_SCENARIO);
    json_object *params = json_add_object(cell, "params");
    TextList keys = TEXTS("pattern", "live", "size");
    FOR_EACH (key, keys) {
        copy_member(cell, *key, params, *key);
    }
    json_object_array_add(groups, json_object_get(cell));
}

// The first release kept the frames' tails only in the summary and in the files of frames, which
// may be gone.
static void copy_tails(JsonList groups, JsonList rows) {
    FOR_EACH (row, rows) {
        double index = json_number(*row, "group");
        if (index >= 0 && index < (double)groups.count) {
            json_object **item =
                LIST_FIND(each, json_list(groups.items[(size_t)index], "cases"),
                          text_equal(json_text(*each, "strategy"), json_text(*row, "strategy")));
            copy_member(*row, "frame_ns", item ? *item : NULL, "frame_ns");
            copy_member(*row, "frames_over_budget", item ? *item : NULL, "frames_over_budget");
        }
    }
}

void upgrade_samples(json_object *samples, json_object *summary) {
    copy_tails(json_list(samples, "groups"), json_list(summary, "cases"));
    json_object *groups = json_member(samples, "groups", json_type_array);
    JsonList cells = json_list(samples, "micro");
    FOR_EACH (cell, cells) {
        if (groups && json_object_is_type(*cell, json_type_object)) {
            add_micro_group(groups, *cell);
        } else if (groups) {
            json_append_object(groups); // which is then refused as damaged
        }
    }
    JsonList all = json_list(samples, "groups");
    FOR_EACH (group, all) {
        upgrade_group(*group);
    }
}

// The second release says only whether a saving is clear, and the first not even that.
static void add_saving(json_object *entry, json_object *measured, const char *frame) {
    double unscaled_us = json_number(entry, text_format("measured_%s_saving_us", frame));
    double saved_us = json_number(entry, text_format("%s_saving_us", frame));
    json_object *clear = json_member(entry, text_format("%s_is_clear", frame), json_type_boolean);
    json_object *saving = json_add_object(measured, text_format("%s_ns", frame));
    json_set_number(saving, "value", 1000 * (isnan(unscaled_us) ? saved_us : unscaled_us));
    json_set_number(saving, "low", clear && !json_object_get_boolean(clear) ? 0 : NAN);
    copy_member(saving, "low", saving, "high");
}

void upgrade_summary(json_object *summary) {
    JsonList entries = json_list(summary, "advice");
    JsonList rows = json_list(summary, "cases");
    FOR_EACH (entry, entries) {
        if (json_text(*entry, "fastest") && !json_object_object_get(*entry, "measured")) {
            json_object **baseline =
                LIST_FIND(row, json_number(*entry, "pause_ns") > 0 ? rows : (JsonList){0},
                          text_equal(json_text(*row, "scenario"), json_text(*entry, "scenario")) &&
                              text_equal(json_text(*row, "point"), json_text(*entry, "point")));
            json_object *measured = json_add_object(*entry, "measured");
            add_saving(*entry, measured, "mean");
            add_saving(*entry, measured, "worst");
            copy_member(baseline ? *baseline : NULL, "pause_ns",
                        json_add_object(measured, "pause_ns"), "value");
            // It is silent on a pause too rare to count, which any pre-warmed pool stops.
            bool is_rare = json_number(*entry, "pause_interval_ns") > WORTHWHILE_HITCH_INTERVAL_NS;
            copy_member(*entry, is_rare ? "prewarmed" : "removes_pause", measured, "stops_garbage");
            copy_member(*entry, "fastest", *entry, "best");
        }
    }
}

// Early runs lack what a runtime's folder and its pools' comments now say.
static void describe_runtime(Run *run, RuntimeNote *note) {
    const Runtime *today =
        LIST_FIND(each, runtimes_built_in(), text_equal(each->note.name, note->name));
    const char *title = note->title;
    *note = today ? today->note : (RuntimeNote){.name = note->name, .label = note->name};
    note->title = title;
    StrategyNotes pools = today ? runtime_pools(today) : (StrategyNotes){0};
    FOR_EACH (old, run->strategies) {
        const StrategyNote *pool = LIST_FIND(each, pools, text_equal(each->header, old->header));
        if (pool && text_equal(old->runtime, note->name)) {
            old->usage = pool->usage;
            old->colour = pool->colour;
            old->rank = pool->rank;
        }
    }
}

void upgrade_run(Run *run) {
    run->build.method = fmax(run->build.method, 1);
    FOR_EACH (note, run->runtimes) {
        if (!note->label) {
            describe_runtime(run, note);
        }
    }
}
