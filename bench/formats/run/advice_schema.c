#include "formats/run/run_schema.h"

static void codec_microseconds(Codec codec, const char *key, double *nanoseconds) {
    double microseconds = *nanoseconds / 1000;
    codec_number(codec, key, &microseconds);
    if (!codec.writing) {
        *nanoseconds = microseconds * 1000;
    }
}

static void codec_entry(Codec codec, Advice *advice, KindUse *kind) {
    codec_bool(codec, "pool", &kind->pool);
    codec_number(codec, "prewarm", &kind->prewarm);
    codec_number(codec, "break_even_ns", &kind->break_even_ns);
    codec_text(codec, "code", &kind->code);
    if (!codec.writing) {
        *advice = (Advice){.given = true, .pool = advice->pool || kind->pool};
    }
    codec_text(codec, "fastest", &advice->fastest);
    codec_texts(codec, "ties", &advice->ties);
    codec_texts(codec, "too_close", &advice->too_close);
    codec_texts(codec, "slower", &advice->slower);
    codec_bool(codec, "close_call", &advice->close_call);
    codec_bool(codec, "in_doubt", &advice->in_doubt);
    codec_bool(codec, "prewarmed", &advice->prewarmed);
    codec_microseconds(codec, "mean_saving_us", &advice->mean_saving_ns);
    codec_microseconds(codec, "worst_saving_us", &advice->worst_saving_ns);
    codec_bool(codec, "mean_is_clear", &advice->mean_is_clear);
    codec_bool(codec, "worst_is_clear", &advice->worst_is_clear);
    codec_number(codec, "extra_bytes", &advice->extra_bytes);
    codec_number(codec, "game_break_even_ns", &advice->break_even_ns);
    codec_bool(codec, "modelled", &advice->modelled);
    codec_microseconds(codec, "measured_mean_saving_us", &advice->measured_mean_ns);
    codec_microseconds(codec, "measured_worst_saving_us", &advice->measured_worst_ns);
    codec_microseconds(codec, "stated_mean_saving_us", &advice->stated_mean_ns);
    codec_microseconds(codec, "stated_worst_saving_us", &advice->stated_worst_ns);
    codec_number(codec, "pause_ns", &advice->pause_ns);
    codec_number(codec, "pause_interval_ns", &advice->pause_interval_ns);
    codec_bool(codec, "removes_pause", &advice->removes_pause);
    codec_text(codec, "allocator", &advice->allocator);
    codec_microseconds(codec, "allocator_saving_us", &advice->allocator_saving_ns);
    codec_text(codec, "moving", &advice->moving);
    codec_microseconds(codec, "moving_saving_us", &advice->moving_saving_ns);
    codec_text(codec, "reason", &advice->reason);
}

static void write_entry(Codec entry, Group *group, KindUse *kind) {
    Advice *advice = &group->advice;
    codec_name(entry, "scenario", &group->scenario);
    codec_optional_text(entry, "runtime", &group->runtime);
    codec_optional_text(entry, "point", &group->context.point);
    codec_name(entry, "kind", &kind->name);
    codec_optional_text(entry, "site", &kind->note.site);
    json_set_text(entry.object, "strategy", kind->pool ? advice->fastest : BASELINE);
    codec_entry(entry, advice, kind);
    codec_number(entry, "prewarm_p99", &kind->p99_live);
    codec_bool(entry, "lower_bound", &group->lower_bound);
    double budget_ns = group_budget_ns(group);
    json_set_number(entry.object, "mean_budget_share", advice->mean_saving_ns / budget_ns);
    json_set_number(entry.object, "worst_budget_share", advice->worst_saving_ns / budget_ns);
}

static bool is_entry_of(json_object *entry, const Group *group, const KindUse *kind) {
    return text_equal(json_text(entry, "kind"), kind->name) &&
           text_equal(json_text(entry, "scenario"), group->scenario) &&
           text_equal(json_text(entry, "point"), group->context.point);
}

// Entries are in the order of the groups and their kinds. A script may have filtered either list.
static void read_entries(Codec entries, Run *run) {
    size_t next = 0;
    FOR_EACH (group, run->groups) {
        FOR_EACH (kind, group->kinds) {
            size_t at = group->context.study ? SIZE_MAX : next;
            while (at < json_length(entries.object) &&
                   !is_entry_of(codec_element(entries, at).object, group, kind)) {
                ++at;
            }
            if (at < json_length(entries.object)) {
                codec_entry(codec_element(entries, at), &group->advice, kind);
                next = at + 1;
            }
        }
    }
}

void codec_advice(Codec codec, Run *run) {
    Codec entries = codec_array(codec, "advice");
    if (!codec.writing) {
        read_entries(entries, run);
        return;
    }
    FOR_EACH (group, run->groups) {
        FOR_EACH (kind, group->kinds) {
            if (group->advice.given) {
                write_entry(codec_element(entries, 0), group, kind);
            }
        }
    }
}
