// A summary holds what was measured for the advice, and what follows from that. Only the first is
// read, and decided again, so that every run is judged by one rule.
#include "analysis/advice.h"
#include "analysis/own_game.h"
#include "formats/run/run_schema.h"

static void codec_measured(Codec codec, Advice *advice) {
    codec_text(codec, "fastest", &advice->fastest);
    codec_text(codec, "best", &advice->best);
    codec_texts(codec, "ties", &advice->ties);
    codec_texts(codec, "too_close", &advice->too_close);
    codec_texts(codec, "slower", &advice->slower);
    codec_text(codec, "allocator", &advice->allocator);
    codec_text(codec, "moving", &advice->moving);
    codec_bool(codec, "prewarmed", &advice->prewarmed);
    codec_number(codec, "extra_bytes", &advice->extra_bytes);
    Codec measured = codec_object(codec, "measured");
    codec_interval(measured, "mean_ns", &advice->measured.mean_ns);
    codec_interval(measured, "worst_ns", &advice->measured.worst_ns);
    codec_interval(measured, "pause_ns", &advice->measured.pause_ns);
    codec_bool(measured, "stops_garbage", &advice->stops_garbage);
    codec_number(codec, "pause_interval_ns", &advice->measured.pause_interval_ns);
}

static void write_flag(Codec entry, const char *key, bool value) {
    codec_bool(entry, key, &value);
}

static double saving_us_of(const Group *group, const char *strategy) {
    const Case *item = group_case(group, strategy);
    return item ? -case_value(item, METRIC_DIFFERENCE_US) * device_slowdown(group) : NAN;
}

static void write_game(Codec entry, Group *group) {
    Advice *advice = &group->advice;
    const Decision *game = &advice->decision;
    json_object *object = entry.object;
    codec_measured(entry, advice);
    json_set_number(object, "game_pays_from_slowdown", game->pays_from_slowdown);
    json_set_number(object, "game_break_even_ns", game->break_even_ns);
    write_flag(entry, "game_close_call", game->close_call);
    for (Gain gain = GAIN_MEAN; gain <= GAIN_WORST; ++gain) {
        const char *frame = gain == GAIN_MEAN ? "mean" : "worst";
        Interval measured =
            gain == GAIN_MEAN ? advice->measured.mean_ns : advice->measured.worst_ns;
        double stated_ns = 0;
        FOR_EACH (kind, group->kinds) {
            bool counts = kind->note.costs.given && is_advised(&kind->decision) == is_advised(game);
            stated_ns += counts ? kind->decision.saves_ns[gain] : 0;
        }
        json_set_number(object, text_format("%s_saving_us", frame), game->saves_ns[gain] / 1000);
        json_set_number(object, text_format("%s_budget_share", frame),
                        game->saves_ns[gain] / group_budget_ns(group));
        json_set_number(object, text_format("measured_%s_saving_us", frame), measured.value / 1000);
        json_set_number(object, text_format("stated_%s_saving_us", frame), stated_ns / 1000);
        write_flag(entry, text_format("%s_is_clear", frame), measured.low > 0 || measured.high < 0);
    }
    json_set_number(object, "pause_ns", advice->measured.pause_ns.value * device_slowdown(group));
    write_flag(entry, "pause_extrapolated", pause_is_extrapolated(group));
    write_flag(entry, "removes_pause", is_advised(game) && game->saves_ns[GAIN_PAUSE] > 0);
    write_flag(entry, "modelled", advice_is_modelled(group));
    write_flag(entry, "lower_bound", group->lower_bound);
    json_set_number(object, "allocator_saving_us", saving_us_of(group, advice->allocator));
    json_set_number(object, "moving_saving_us", saving_us_of(group, advice->moving));
    codec_text(entry, "reason", &advice->reason);
}

static void write_scene(Codec entry, const Group *group, const KindUse *kind, OwnScene scene) {
    json_set_number(entry.object, "spawns", kind->peak_live >= 0 ? kind->acquires : NAN);
    json_set_number(entry.object, "peak_live", kind->peak_live);
    codec_scene_findings(entry, &scene);
    write_flag(entry, "pooled_already", is_pooled_already(kind, &scene));
    json_set_number(entry.object, "pays_from_spawns", spawns_that_pay(group, &scene));
    json_set_number(entry.object, "pays_from_burst", burst_that_pays(group, &scene));
}

static void write_entry(Codec entry, const Run *run, Group *group, KindUse *kind) {
    Decision *decision = &kind->decision;
    codec_name(entry, "scenario", &group->scenario);
    codec_optional_text(entry, "runtime", &group->runtime);
    codec_optional_text(entry, "point", &group->context.point);
    codec_name(entry, "kind", &kind->name);
    codec_optional_text(entry, "site", &kind->note.site);
    write_flag(entry, "pool", is_advised(decision));
    json_set_text(entry.object, "strategy", is_advised(decision) ? group->advice.best : BASELINE);
    codec_number(entry, "prewarm", &kind->prewarm);
    codec_number(entry, "prewarm_p99", &kind->p99_live);
    codec_number(entry, "saves_ns", &decision->saves_ns[GAIN_MEAN]);
    json_set_number(entry.object, "hitch_saved_ns", hitch_saved_ns(decision));
    codec_number(entry, "pays_from_slowdown", &decision->pays_from_slowdown);
    codec_number(entry, "break_even_ns", &decision->break_even_ns);
    codec_bool(entry, "close_call", &decision->close_call);
    write_flag(entry, "in_doubt", decision->answer == ANSWER_UNCLEAR);
    codec_text(entry, "code", &kind->code);
    if (scene_of_kind(run, kind)) {
        write_scene(entry, group, kind, *scene_of_kind(run, kind));
    }
    write_game(entry, group);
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
                group->advice.given = true;
                codec_measured(codec_element(entries, at), &group->advice);
                next = at + 1;
            }
        }
        if (group_is_own(run, group)) {
            advise_own(run, group);
        } else if (group->advice.given) {
            advice_share_out(group);
            advice_decide(group);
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
                write_entry(codec_element(entries, 0), run, group, kind);
            }
        }
    }
}
