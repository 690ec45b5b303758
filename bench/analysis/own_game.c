#include "analysis/own_game.h"

#include "analysis/advice.h"

// Fewer may be an item that was dropped and picked up again.
enum { MIN_REUSES = 5 };

bool group_is_own(const Run *run, const Group *group) {
    return run->own.pool && text_list_has(TEXTS(GAME_SCENARIO, SCENE_SCENARIO), group_game(group));
}

const OwnScene *scene_of_kind(const Run *run, const KindUse *kind) {
    const char *path = kind->note.scene ? kind->note.scene : kind->name;
    return LIST_FIND(scene, run->own.scenes, text_equal(scene->path, path));
}

void advise_own(const Run *run, Group *group) {
    Interval unknown = exactly(NAN);
    group->advice = (Advice){.given = true,
                             .fastest = run->own.pool,
                             .best = run->own.pool,
                             .measured = {.mean_ns = unknown,
                                          .worst_ns = unknown,
                                          .pause_ns = unknown,
                                          .pause_interval_ns = NAN},
                             .prewarmed = true,
                             .extra_bytes = NAN};
    FOR_EACH (kind, group->kinds) {
        const OwnScene *scene = scene_of_kind(run, kind);
        // Each hitch comes often enough, and equal intervals mark those that share a frame.
        kind->measured = scene ? (Saving){.mean_ns = scene->saves_ns,
                                          .worst_ns = scene->hitch_saved_ns,
                                          .worst_interval_ns = scene->hitch_frame}
                               : (Saving){0};
    }
    advice_decide(group);
    FOR_EACH (kind, group->kinds) {
        if (isnan(kind->measured.mean_ns.value) && !kind->note.costs.given) {
            kind->prewarm = kind->peak_live;
            kind->decision = (Decision){.answer = ANSWER_UNCLEAR,
                                        .saves_ns = {NAN, NAN, 0},
                                        .pays_from_slowdown = NAN,
                                        .break_even_ns = kind->decision.break_even_ns};
        }
    }
}

bool is_pooled_already(const KindUse *kind, const OwnScene *scene) {
    return scene->reuses >= MIN_REUSES &&
           (scene->reuses > 2 * scene->frees || scene->reuses > kind->acquires);
}

static double count_that_saves(const Group *group, double budget_share, double each_ns) {
    return each_ns > 0 ? budget_share * group_budget_ns(group) / (each_ns * device_slowdown(group))
                       : NAN;
}

double spawns_that_pay(const Group *group, const OwnScene *scene) {
    return count_that_saves(group, WORTHWHILE_BUDGET_SHARE, scene->costs.saved_ns.value);
}

double burst_that_pays(const Group *group, const OwnScene *scene) {
    const SceneCosts *costs = &scene->costs;
    double each_ns = costs->create_ns - costs->acquire_ns;
    bool is_clear = each_ns > costs->saved_ns.high - costs->saved_ns.value;
    return is_clear ? ceil(count_that_saves(group, WORTHWHILE_HITCH_SHARE, each_ns)) : NAN;
}

static double beyond_usual_ns(const Run *run, double time_ns) {
    return time_ns - case_value(run->groups.items->cases.items, METRIC_MEDIAN_FRAME);
}

bool loads_in_play(const Run *run, const OwnScene *scene) {
    return scene->costs.load_ns > 0 && scene->first_frame > 0 &&
           beyond_usual_ns(run, scene->first_frame_ns) >= scene->costs.load_ns / 3;
}

Cause cause_of(const Run *run, const LongFrame *frame) {
    const Group *group = run->groups.items;
    // A recording of real play has the times of its own device, and the costs are this machine's.
    double slowdown = device_slowdown(group);
    double beyond_ns = beyond_usual_ns(run, frame->time_ns) * (run->own.real_clock ? 1 : slowdown);
    double loading_ns = 0;
    for (size_t i = 0; i < run->own.scenes.count && i < frame->spawns.count; ++i) {
        const OwnScene *scene = &run->own.scenes.items[i];
        bool loads =
            scene->first_frame == frame->frame || (scene->unloaded && frame->spawns.items[i] > 0);
        loading_ns += loads && loads_in_play(run, scene) ? scene->costs.load_ns : 0;
    }
    if (beyond_ns < WORTHWHILE_HITCH_SHARE * group_budget_ns(group)) {
        return CAUSE_NONE;
    }
    if (frame->new_level) {
        return CAUSE_NEW_LEVEL;
    }
    if ((loading_ns + frame->spawning_ns) * slowdown < beyond_ns / 3) {
        return CAUSE_OTHER;
    }
    return loading_ns > frame->spawning_ns ? CAUSE_FIRST_LOAD : CAUSE_SPAWNING;
}
