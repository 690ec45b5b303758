#include "report/content/run/own_game.h"

#include "analysis/advice.h"
#include "analysis/own_game.h"
#include "base/files.h"
#include "model/readings.h"
#include "report/content/run/words.h"

enum { WORST_FRAMES_SHOWN = 5, SCENES_PRINTED = 12, EDITS_PRINTED = 2 };

bool run_is_own_game(const Run *run) {
    return run->groups.count == 1 && group_is_own(run, run->groups.items) &&
           !LIST_FIND(kind, run->groups.items->kinds, !scene_of_kind(run, kind));
}

static double frame_ns(const Run *run, MetricId metric) {
    return case_value(run->groups.items->cases.items, metric);
}

static LongFrames worst_frames(const Run *run) {
    LongFrames worst = LIST_SORTED(frame, run->own.frames, -frame->time_ns);
    worst.count = worst.count < WORST_FRAMES_SHOWN ? worst.count : WORST_FRAMES_SHOWN;
    return worst;
}

// "150 enemy.tscn spawned and 3 coin.tscn freed"; null if nothing came or went.
static const char *events_in(const Run *run, const LongFrame *frame) {
    TextList events = {0};
    for (size_t i = 0;
         i < run->own.scenes.count && i < frame->spawns.count && i < frame->frees.count; ++i) {
        const char *name = path_stem(run->own.scenes.items[i].path);
        if (frame->spawns.items[i] > 0) {
            LIST_PUSH(events,
                      text_format("%s %s spawned", show_count(frame->spawns.items[i]), name));
        }
        if (frame->frees.items[i] > 0) {
            LIST_PUSH(events, text_format("%s %s freed", show_count(frame->frees.items[i]), name));
        }
    }
    if (frame->made_in_code > 0) {
        LIST_PUSH(events,
                  text_format("%s made in code", show_counted(frame->made_in_code, "node")));
    }
    return events.count > 0 ? join_some(events) : NULL;
}

static const char *tell_worst_frame(const Run *run) {
    LongFrames worst = worst_frames(run);
    if (worst.count == 0) {
        return NULL;
    }
    const LongFrame *frame = worst.items;
    const char *share = show_time(frame->spawning_ns);
    bool is_unknown = false;
    for (size_t i = 0; i < run->own.scenes.count && i < frame->spawns.count; ++i) {
        is_unknown |= frame->spawns.items[i] > 0 && !run->own.scenes.items[i].build;
    }
    const char *causes[] = {
        [CAUSE_NONE] = "which is too near the usual one to be seen as a stutter",
        [CAUSE_SPAWNING] = text_format("and spawning is %s of that", share),
        [CAUSE_FIRST_LOAD] = "because a scene is loaded in it, which `preload` cures",
        [CAUSE_NEW_LEVEL] = "because the level changes in it, which no pool helps",
        [CAUSE_OTHER] =
            is_unknown ? "and a scene that could not be measured is spawned in it"
            : frame->spawning_ns > 0
                ? text_format("and that stutter is not spawning, which is %s of it", share)
                : "and that stutter is not spawning: no scene comes or goes in it"};
    return text_format("The worst frame takes %s, %s.", show_time(frame->time_ns),
                       causes[cause_of(run, frame)]);
}

static const char *lone_reason(const Run *run) {
    const OwnScene *scene = run->own.scenes.items;
    const SceneCosts *costs = &scene->costs;
    return text_format(
        "One %s costs %s to make, add and free%s. Whether a pool pays rests on how many your game "
        "spawns, which `--game` counts.",
        as_code(path_name(scene->path)), show_time(costs->create_ns + costs->destroy_ns),
        scene->failure ? text_format(", and %s", scene->failure)
                       : text_format(", and %s to put away and bring back with %s",
                                     show_time(costs->acquire_ns + costs->release_ns),
                                     as_code(run->own.pool)));
}

static void say_verdict(TextList *sentences, const Run *run) {
    const Group *group = run->groups.items;
    const Decision *decision = &group->advice.decision;
    KindUses pooled = LIST_FILTER(kind, group->kinds, is_advised(&kind->decision));
    OwnScenes timed = LIST_FILTER(scene, run->own.scenes, scene->build);
    double spawning_ns = 0;
    FOR_EACH (scene, timed) {
        spawning_ns += scene->spawning_ns;
    }
    bool is_partial = LIST_FIND(scene, run->own.scenes, scene->failure);
    if (pooled.count > 0) {
        const StrategyNote *pool = group_strategy(run, group, run->own.pool);
        say(sentences,
            "Pool %s with %s (%s). That saves %s in the mean frame, and %s where it does most%s.",
            join_code(LIST_MAP(TextList, kind, pooled, path_name(kind->name))),
            as_code(run->own.pool), pool ? pool->summary : "a pool",
            show_time(decision->saves_ns[GAIN_MEAN]), show_time(decision->saves_ns[GAIN_WORST]),
            advice_is_modelled(group) ? ", on your device" : "");
    } else if (!LIST_FIND(scene, run->own.scenes, !scene->failure)) {
        say(sentences,
            "No scene could be timed with a pool, so this run can't tell whether one pays.");
    } else if (decision->answer == ANSWER_UNCLEAR) {
        say(sentences, "This run can't tell whether a pool pays: the saving may be noise.");
    } else {
        say(sentences, "Pooling is not worth it%s.",
            is_partial ? " for the scenes that could be measured" : "");
    }
    if (timed.count > 0) {
        say(sentences, "Making and freeing scenes takes %s of a mean frame of %s.",
            show_time(fmin(spawning_ns, frame_ns(run, METRIC_MEAN_FRAME))),
            show_time(frame_ns(run, METRIC_MEAN_FRAME)));
    }
    if (decision->pays_from_slowdown > 0 && (decision->close_call || pooled.count == 0)) {
        say(sentences, "%sa pool pays on a device that takes at least %s as long as this machine.",
            decision->close_call ? "This is a close call: " : "",
            show_ratio(decision->pays_from_slowdown));
    }
}

const char *own_game_reason(const Run *run) {
    if (!run->own.engine) {
        return lone_reason(run);
    }
    TextList sentences = {0};
    if (run->own.scenes.count == 0) {
        say(&sentences,
            "The game spawned no scene in %s, so there is nothing to pool. If it waits at a "
            "menu or for a player, name a level with `--start`, or play it yourself with "
            "`poolbench record`.",
            show_counted(group_frames(run->groups.items), "frame"));
    } else {
        say_verdict(&sentences, run);
    }
    LIST_PUSH(sentences, tell_worst_frame(run));
    return paragraph_of(sentences);
}

// With its folder only where another has the same name.
static const char *short_name(const Run *run, const OwnScene *scene) {
    bool is_shared =
        LIST_FIND(other, run->own.scenes,
                  other != scene && text_equal(path_stem(other->path), path_stem(scene->path)));
    return is_shared ? text_replace(scene->path, "res://", "") : path_stem(scene->path);
}

static const char *verdict_on(const KindUse *kind, const OwnScene *scene) {
    const Decision *decision = &kind->decision;
    if (scene->failure && !kind->note.costs.given) {
        return "not measured";
    }
    if (is_pooled_already(kind, scene) && !is_advised(decision)) {
        return "pooled already";
    }
    const char *answer = is_advised(decision)            ? "yes"
                         : decision->answer == ANSWER_NO ? "no"
                                                         : "unclear";
    return text_format("%s%s", answer, decision->close_call ? " (close)" : "");
}

static Table scenes_table(const Run *run, size_t most) {
    Table table = {.headers = TEXTS("scene", "pool?", "pre-warm", "spawns", "peak", "each", "share",
                                    "saves", "at most", "pays from")};
    FOR_EACH (kind, run->groups.items->kinds) {
        const OwnScene *scene = scene_of_kind(run, kind);
        const Decision *decision = &kind->decision;
        if (table.rows.count >= most && !is_advised(decision)) {
            table.title = "The scenes that are spawned most; the report has all";
            continue;
        }
        table_row(&table, NULL);
        LIST_LAST(table.rows)->link = kind->name;
        table_text(&table, short_name(run, scene));
        table_text(&table, verdict_on(kind, scene));
        table_tone(&table, is_advised(decision) ? TONE_GOOD : TONE_PLAIN);
        table_figure(&table, UNIT_COUNT, is_advised(decision) ? kind->prewarm : NAN);
        table_figure(&table, UNIT_COUNT, kind->acquires);
        table_figure(&table, UNIT_COUNT, kind->peak_live);
        table_figure(&table, UNIT_NANOSECONDS, scene->costs.create_ns + scene->costs.destroy_ns);
        table_figure(&table, UNIT_SHARE, scene->spawning_ns / frame_ns(run, METRIC_MEAN_FRAME));
        table_figure(&table, UNIT_NANOSECONDS, decision->saves_ns[GAIN_MEAN]);
        table_figure(&table, UNIT_NANOSECONDS, decision->saves_ns[GAIN_WORST]);
        double from = decision->pays_from_slowdown;
        table_shown(&table, from > 0 ? show_ratio(from) : scene->failure ? "" : "never", from);
    }
    return table_pruned(table);
}

static Table worst_frames_table(const Run *run) {
    static const char *const CAUSES[] = {[CAUSE_NONE] = "no stutter",
                                         [CAUSE_SPAWNING] = "spawning",
                                         [CAUSE_FIRST_LOAD] = "loading a scene",
                                         [CAUSE_NEW_LEVEL] = "a new level",
                                         [CAUSE_OTHER] = "something else"};
    Table table = {.title = text_format("The worst frames; the median one takes %s",
                                        show_time(frame_ns(run, METRIC_MEDIAN_FRAME))),
                   .headers = TEXTS("frame", "takes", "spawning", "cause", "in it")};
    LongFrames worst = worst_frames(run);
    FOR_EACH (frame, worst) {
        const char *events = events_in(run, frame);
        table_row(&table, NULL);
        table_figure(&table, UNIT_COUNT, frame->frame);
        table_figure(&table, UNIT_NANOSECONDS, frame->time_ns);
        table_figure(&table, UNIT_NANOSECONDS, events ? frame->spawning_ns : NAN);
        table_text(&table, CAUSES[cause_of(run, frame)]);
        table_text(&table, events ? events : "no spawn");
    }
    return table;
}

static Chart frames_chart(const Run *run) {
    const Group *group = run->groups.items;
    Chart chart = {.name = "game-frames",
                   .title = "The game's frames, and the spawning in them",
                   .subtitle = group_frames(group) > (double)run->own.frames.count
                                   ? "Each point is the longest of a few frames in a row."
                                   : NULL,
                   .alt = without_code_marks(tell_worst_frame(run)),
                   .alt_only = true,
                   .caption = text_format("Frames as recorded in Godot %s. Spawning is their "
                                          "spawns and frees times the costs on %s.",
                                          run->own.engine, machine_show(&run->machine)),
                   .palette = TEXTS("whole frame", "spawning")};
    Panel *panel = chart_panel(
        &chart, (Panel){.shape = SHAPE_LINES,
                        .x = {.label = "frame", .unit = UNIT_COUNT, .scale = SCALE_LINEAR},
                        .y = {.label = "time", .unit = UNIT_NANOSECONDS, .scale = SCALE_LINEAR}});
    FOR_EACH (frame, run->own.frames) {
        panel_add_point(panel, "whole frame",
                        (Point){.x = frame->frame,
                                .y = exactly(frame->time_ns),
                                .note = events_in(run, frame)});
        panel_add_point(panel, "spawning",
                        (Point){.x = frame->frame, .y = exactly(frame->spawning_ns)});
    }
    if (frame_ns(run, METRIC_WORST_FRAME) > group_budget_ns(group) / 2) {
        LIST_PUSH(panel->levels, (Guide){.at = group_budget_ns(group), .label = "frame budget"});
    }
    return chart;
}

static TextList findings_of(const Run *run) {
    const OwnGame *own = &run->own;
    TextList findings = LIST_COPY(run->groups.items->notes);
    if (own->error_count > 0) {
        say(&findings, "The game itself printed %s: %s.",
            show_counted(own->error_count, "script error"),
            text_join(LIST_MAP(TextList, error, own->errors, as_code(*error)), "; "));
    }
    FOR_EACH (kind, run->groups.items->kinds) {
        LIST_APPEND(findings, scene_findings(run, kind));
    }
    if (own->made_in_code > 0) {
        say(&findings,
            "It also added %s made in code. They belong to no scene file, and were not measured.",
            show_counted(own->made_in_code, "node"));
    }
    return findings;
}

static const char *method_of(const Run *run) {
    const OwnGame *own = &run->own;
    OwnScenes timed = LIST_FILTER(scene, own->scenes, scene->build);
    OwnScenes slow = LIST_FILTER(scene, timed, text_equal(scene->build, "editor"));
    const char *build = slow.count == timed.count ? "the editor build" : "the release build";
    TextList sentences = {0};
    if (own->engine) {
        say(&sentences, "%s were recorded in Godot %s, %s.",
            show_counted(group_frames(run->groups.items), "frame"), own->engine,
            own->real_clock
                ? "as a person played, so they include drawing and the wait for the screen"
                : "headless, with nobody playing and nothing drawn");
    }
    if (timed.count > 0 && run->runtimes.count > 0) {
        say(&sentences, "%s timed headless, in %s of %s.",
            own->engine ? "Each scene was put in its own level and" : "It was", build,
            run->runtimes.items->label);
    }
    if (slow.count > 0 && slow.count < timed.count) {
        say(&sentences, "The editor build was needed for %s.",
            join_code(LIST_MAP(TextList, scene, slow, path_name(scene->path))));
    }
    return paragraph_of(sentences);
}

void add_own_game(Document *document, const Run *run, bool whole) {
    const Group *group = run->groups.items;
    document->title = whole ? text_format("What to pool in %s", run->own.project) : NULL;
    document_named_paragraph(document, "summary", own_game_reason(run));
    if (!run->own.engine) {
        document_named_table(document, "costs", scene_costs_table(run));
        add_own_scene(document, run, group->kinds.items);
        document_paragraph(document, method_of(run));
        return;
    }
    document_named_table(document, "scenes", scenes_table(run, whole ? SIZE_MAX : SCENES_PRINTED));
    if (group->kinds.count > 0) {
        document_named_paragraph(document, "summary-note",
                                 "Each: to make, add and free one. Share: of the game's frames. "
                                 "Saves: with a pool, in the "
                                 "mean frame, and at most in one. Pays from: a device that many "
                                 "times slower than this.");
    }
    document_named_list(document, "findings", findings_of(run));
    if (whole && run->own.frames.count > 0) {
        document_chart(document, frames_chart(run));
    }
    document_named_table(document, "worst-frames", worst_frames_table(run));
    document_named_paragraph(document, "method", method_of(run));
    document->folded = true;
    size_t shown = 0;
    FOR_EACH (kind, group->kinds) {
        if (whole || (is_advised(&kind->decision) && shown++ < EDITS_PRINTED)) {
            document_linked_heading(document, 2, kind->name, TEXTS(kind->name));
            add_own_scene(document, run, kind);
        }
    }
    if (whole && scene_costs_table(run).rows.count > 0) {
        document_heading(document, 2, "Costs");
        document_named_table(document, "costs", scene_costs_table(run));
    }
}
