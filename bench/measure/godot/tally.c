#include "measure/godot/tally.h"

#include "analysis/summary.h"
#include "analysis/worth.h"

enum { MAX_STRETCHES = 400 };

typedef struct {
    size_t frame;
    double spawns, frees;
} Activity;
typedef LIST_OF(Activity) Activities;

// A level's load is no play: a pool would be filled in that very frame.
static bool is_play(const GameRecording *recording, size_t frame) {
    return frame > 0 && !recording->frames.items[frame].new_level;
}

static Activity activity_in(const GameRecording *recording, const RecordedScene *scene,
                            size_t frame) {
    const RecordedFrame *within = &recording->frames.items[frame];
    Activity activity = {.frame = frame};
    for (uint32_t i = within->first_event; i < within->end_event; ++i) {
        RecordedEvent event = recording->events.items[i];
        if (event.scene == scene - recording->scenes.items) {
            activity.spawns += event.change > 0;
            activity.frees += event.change < 0;
        }
    }
    return activity;
}

// The frames of play in which the scene comes or goes.
static Activities activities_of(const GameRecording *recording, const RecordedScene *scene) {
    Activities all = {0};
    for (size_t frame = 0; frame < recording->frames.count; ++frame) {
        Activity activity = activity_in(recording, scene, frame);
        if (is_play(recording, frame) && activity.spawns + activity.frees > 0) {
            LIST_PUSH(all, activity);
        }
    }
    return all;
}

double usual_batch(const GameRecording *recording, const RecordedScene *scene) {
    Activities all = activities_of(recording, scene);
    double spawns = 0;
    double squares = 0;
    FOR_EACH (activity, all) {
        spawns += activity->spawns;
        squares += activity->spawns * activity->spawns;
    }
    memory_free(all.items);
    return spawns > 0 ? round(squares / spawns) : 1;
}

static double spawning_ns(const SceneCosts *costs, Activity activity) {
    return activity.spawns * costs->create_ns + activity.frees * costs->destroy_ns;
}

// No pool saves more than the frame took, as it would seem to where a thread makes the instances.
static double saved_ns(const GameRecording *recording, const SceneCosts *costs, Activity activity) {
    double time_ns = recording->frames.items[activity.frame].time_ns;
    double plain_ns = spawning_ns(costs, activity);
    double saved =
        plain_ns - activity.spawns * costs->acquire_ns - activity.frees * costs->release_ns;
    return plain_ns > time_ns ? saved * time_ns / plain_ns : saved;
}

// As uncertain as the saving on one instance is.
static Interval with_margin(double value, double instances, Interval each) {
    double margin = instances * (each.high - each.value);
    return (Interval){.value = value, .low = value - margin, .high = value + margin};
}

static void find_savings(const GameRecording *recording, Activities all, OwnScene *scene) {
    const SceneCosts *costs = &scene->costs;
    double frames = (double)recording_play_frames(recording);
    double saved = 0 * costs->saved_ns.value;
    double spawns = 0;
    scene->spawning_ns = 0 * costs->create_ns;
    FOR_EACH (activity, all) {
        double time_ns = recording->frames.items[activity->frame].time_ns;
        double cost_ns = spawning_ns(costs, *activity);
        scene->spawning_ns += (cost_ns > time_ns ? time_ns : cost_ns) / frames;
        saved += saved_ns(recording, costs, *activity) / frames;
        spawns += activity->spawns / frames;
    }
    scene->saves_ns = with_margin(saved, spawns, costs->saved_ns);
    scene->hitch_saved_ns = scene->saves_ns;
    // A frame counts if one as bad comes often enough. Where a pool loses, it is the busiest.
    size_t rank = (size_t)(frames / recording->fps * 1e9 / WORTHWHILE_HITCH_INTERVAL_NS);
    rank -= rank > 0;
    Activities worst =
        LIST_SORTED(each, all, saved > 0 ? -saved_ns(recording, costs, *each) : -each->spawns);
    if (rank < worst.count) {
        Activity hitch = worst.items[rank];
        scene->hitch_frame = (double)hitch.frame;
        scene->hitch_saved_ns = with_margin(saved_ns(recording, costs, hitch),
                                            fmax(hitch.spawns, hitch.frees), costs->saved_ns);
    }
    memory_free(worst.items);
}

KindUse tally_scene(const GameRecording *recording, const RecordedScene *recorded,
                    OwnScene *scene) {
    KindUse kind = {.name = recorded->path,
                    .size = NAN,
                    .align = NAN,
                    .bytes = NAN,
                    .acquires = recorded->spawns,
                    .peak_live = recorded->peak_live,
                    .p99_live = NAN};
    Activities all = activities_of(recording, recorded);
    FOR_EACH (activity, all) {
        kind.peak_acquires = fmax(kind.peak_acquires, activity->spawns);
        kind.peak_releases = fmax(kind.peak_releases, activity->frees);
    }
    scene->frees = recorded->frees;
    scene->reuses = recorded->reuses;
    scene->unloaded = recorded->unloaded;
    if (recorded->first_frame < recording->frames.count &&
        is_play(recording, recorded->first_frame)) {
        scene->first_frame = recorded->first_frame;
        scene->first_frame_ns = recording->frames.items[recorded->first_frame].time_ns;
    }
    find_savings(recording, all, scene);
    memory_free(all.items);
    return kind;
}

static LongFrame long_frame(const GameRecording *recording, const OwnGame *game, size_t index) {
    const RecordedFrame *recorded = &recording->frames.items[index];
    LongFrame frame = {.frame = (double)index,
                       .time_ns = recorded->time_ns,
                       .made_in_code = recorded->made_in_code,
                       .new_level = recorded->new_level};
    FOR_EACH (scene, game->scenes) {
        Activity activity = activity_in(
            recording, LIST_FIND(each, recording->scenes, text_equal(each->path, scene->path)),
            index);
        LIST_PUSH(frame.spawns, activity.spawns);
        LIST_PUSH(frame.frees, activity.frees);
        frame.spawning_ns += fmax(0, spawning_ns(&scene->costs, activity));
    }
    frame.spawning_ns = fmin(frame.spawning_ns, frame.time_ns);
    return frame;
}

static double most_alive(const GameRecording *recording) {
    double live = 0;
    double peak = 0;
    FOR_EACH (event, recording->events) {
        live += event->change;
        peak = fmax(peak, live);
    }
    return peak;
}

void tally_frames(const GameRecording *recording, const Group *group, Case *baseline,
                  OwnGame *game) {
    size_t count = recording_play_frames(recording);
    size_t stretch = (count + MAX_STRETCHES - 1) / MAX_STRETCHES;
    const RecordedFrame *frames = recording->frames.items;
    FrameSeries series = {0};
    double total_ns = 0;
    for (size_t i = 1, longest = 1; i <= count; ++i) {
        LIST_PUSH(series, (Frame){.time_ns = frames[i].time_ns});
        total_ns += frames[i].time_ns;
        game->made_in_code += frames[i].made_in_code;
        longest = frames[i].time_ns > frames[longest].time_ns ? i : longest;
        if (i % stretch == 0 || i == count) {
            LIST_PUSH(game->frames, long_frame(recording, game, longest));
            longest = i + 1;
        }
    }
    summarize_frames(group, baseline, series);
    memory_free(series.items);
    case_record(baseline, METRIC_TOTAL, total_ns);
    case_record(baseline, METRIC_PEAK_LIVE, most_alive(recording));
    double spawns = 0;
    double frees = 0;
    FOR_EACH (scene, recording->scenes) {
        spawns += scene->spawns;
        frees += scene->frees;
    }
    case_record(baseline, METRIC_ACQUIRES, spawns);
    case_record(baseline, METRIC_RELEASES, frees);
}
