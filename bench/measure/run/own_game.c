#include "measure/run/own_game.h"

#include "base/cleanup.h"
#include "base/progress.h"
#include "base/units.h"
#include "engine/setup.h"
#include "measure/build/origin.h"
#include "measure/build/players.h"
#include "measure/godot/play.h"
#include "measure/godot/scene.h"
#include "measure/godot/tally.h"
#include "measure/plan/costs.h"

enum {
    DEFAULT_SECONDS = 60,
    QUICK_SECONDS = 10,
    IDLE_SECONDS = 5,
    MAX_BATCH = 200,
    LONE_BATCH = 20
};
// Beyond these, a scene gets only its counts; and only so many sorts of error are shown.
enum { MAX_MEASURED_SCENES = 40, MAX_ERRORS = 5 };
static const double TIMING_SECONDS = 0.8, QUICK_TIMING_SECONDS = 0.2;

typedef struct {
    const Request *request;
    Run run;
    Group group;
    Project project;
    Probe probe; // all but the scene
} Inquiry;

bool request_is_own_game(const Request *request) {
    bool has_game = request->selection.scenarios.count + request->studies.count > 0 ||
                    request->map || request->workload || request->trace || request->recording;
    return request->game || (request->scene && !has_game);
}

static void refuse_other_options(const Request *request) {
    const Selection *selection = &request->selection;
    const struct {
        bool given;
        const char *option;
    } options[] = {{selection->scenarios.count > 0, "--scenario"},
                   {selection->settings.count > 0, "--set"},
                   {selection->sweeps.count > 0, "--sweep"},
                   {request->studies.count > 0, "--study"},
                   {request->map != NULL, "--map"},
                   {request->workload != NULL, "--workload"},
                   {request->trace != NULL, "--trace"},
                   {request->player != NULL, "--player"},
                   {request->allocators.count > 0, "--allocator"},
                   {request->shard_count > 1, "--shard"},
                   {request->game && request->scene, "--scene"},
                   {request->recording && request->seconds > 0, "--seconds with --recording"}};
    FOR_EACH (each, AS_LIST(options)) {
        if (each->given) {
            die(STATUS_BAD_INPUT, "%s does not go with %s", each->option,
                request->game ? "--game" : "--scene alone; name a game for it with --scenario");
        }
    }
}

// The user's --pool or --strategy, or else the one that is usually best.
static StrategyInfo pool_to_probe(const Request *request, const Runtime *runtime) {
    StrategyList known = runtime_strategies(runtime, (TextList){0});
    TextList named = LIST_FILTER(name, request->selection.strategies, !is_baseline(*name));
    if (named.count + request->pools.count > 1) {
        die(STATUS_BAD_INPUT, "your scenes are timed with one pool, so name only one with "
                              "--strategy or --pool");
    }
    if (request->pools.count > 0) {
        const char *path = request->pools.items[0];
        if (!runtime_takes_pool(runtime, path)) {
            die(STATUS_BAD_INPUT, "--pool %s: a Godot project needs a pool in a .gd file", path);
        }
        StrategyInfo pool = runtime_strategy_of_pool("--pool", path, known);
        pool.note.runtime = runtime->note.name;
        return pool;
    }
    const char *name = named.count > 0 ? named.items[0] : PROBED_POOL;
    known =
        LIST_FILTER(pool, known, !text_list_has(TEXTS(BASELINE, "dict", "floor"), pool->note.name));
    if (!strategy_find(known, name)) {
        die(STATUS_BAD_INPUT, "--strategy: '%s' is not a pool for one scene; %s", name,
            text_suggest(name, LIST_MAP(TextList, pool, known, pool->note.name)));
    }
    return *strategy_find(known, name);
}

// Once the project has been copied.
static void begin(Inquiry *inquiry, const char *scenario, uint32_t fps) {
    const Request *request = inquiry->request;
    const Runtime *runtime = inquiry->project.runtime;
    const char *name = runtime->note.name;
    FOR_EACH (named, request->selection.runtimes) {
        if (!text_list_has(TEXTS(name, "all", "common"), *named)) {
            die(STATUS_BAD_INPUT, "--runtime %s: this project plays in %s", *named, name);
        }
    }
    StrategyInfo pool = pool_to_probe(request, runtime);
    Run *run = &inquiry->run;
    origin_describe(run);
    LIST_PUSH(run->runtimes, player_note(runtime));
    LIST_PUSH(run->strategies, runtime_strategies(runtime, (TextList){0}).items->note);
    LIST_PUSH(run->strategies, pool.note);
    run->own = (OwnGame){.project = inquiry->project.name, .pool = pool.note.name};
    inquiry->group = (Group){.scenario = text_format("%s@%s", scenario, name),
                             .runtime = name,
                             .context = {.alpha = 0.05},
                             .fps = fps,
                             .slowdown = request->slowdown,
                             .prewarmed = true};
    params_set(&inquiry->group.params, "input", inquiry->project.name);
    LIST_PUSH(inquiry->group.cases, case_new(BASELINE));
    LIST_PUSH(inquiry->group.cases, case_new(pool.note.name));
    Sources *sources = NEW(Sources, 1);
    *sources = sources_read(&inquiry->project);
    inquiry->probe = (Probe){.project = &inquiry->project,
                             .sources = sources,
                             .pool = pool.path,
                             .fps = fps,
                             .release = true,
                             .seconds = request->quick ? QUICK_TIMING_SECONDS : TIMING_SECONDS,
                             .timeout = request->timeout};
}

static OwnScene measure_scene(Probe probe, const RecordedScene *recorded, double batch) {
    probe.scene = recorded;
    probe.batch = fmin(batch, MAX_BATCH);
    OwnScene scene = own_scene_new(recorded->path);
    scene.parent = recorded->parent;
    if (probe_reuse(&probe, &scene)) {
        probe_costs(&probe, &scene);
    }
    return scene;
}

static void measure_lone_scene(Inquiry *inquiry) {
    const Request *request = inquiry->request;
    RecordedScene wanted;
    inquiry->project = project_of_scene(request->scene, &wanted);
    wanted.level =
        request->start ? project_scene(&inquiry->project, "--start", request->start) : NULL;
    begin(inquiry, SCENE_SCENARIO, request->fps ? request->fps : DEFAULT_FPS);
    progress_stage(text_format("measuring %s", wanted.path), 3, 0);
    OwnScene scene = measure_scene(inquiry->probe, &wanted, LONE_BATCH);
    if (!(scene.costs.create_ns >= 0)) {
        die(STATUS_BAD_INPUT, "%s: the scene can't be played %s; %s", inquiry->project.option,
            wanted.level ? "in that level" : "on its own (--start names its level)", scene.failure);
    }
    LIST_PUSH(inquiry->run.own.scenes, scene);
    LIST_PUSH(inquiry->group.kinds, (KindUse){.name = wanted.path,
                                              .size = NAN,
                                              .align = NAN,
                                              .bytes = NAN,
                                              .peak_live = NAN,
                                              .p99_live = NAN});
    Case *cases = inquiry->group.cases.items;
    case_record(&cases[0], METRIC_CREATE_COST, scene.costs.create_ns);
    case_record(&cases[0], METRIC_DESTROY_COST, scene.costs.destroy_ns);
    case_record(&cases[1], METRIC_REUSE_COST, scene.costs.acquire_ns + scene.costs.release_ns);
}

// Null if it played to the end.
static const char *early_end(const Played *played, const GameRecording *recording, double frames) {
    double reached = recording->frames.count > 0 ? (double)recording_play_frames(recording) : 0;
    Outcome outcome = played->outcome;
    outcome.errors = (Buffer){0};
    const char *how = outcome.timed_out ? "hung"
                      : outcome.signal  ? outcome_describe(&outcome)
                                        : "quit";
    return reached >= frames ? NULL
                             : text_format("The game %s after %s of %s frames. What was recorded "
                                           "until then is kept.",
                                           how, show_count(reached), show_count(frames));
}

// Only the editor build reports script errors, and only a release build has the right times.
static GameRecording record(Inquiry *inquiry, Play play) {
    Project *project = &inquiry->project;
    Played played = game_play(project, play, scratch_path("editor.recording"));
    OwnGame *own = &inquiry->run.own;
    own->error_count = (double)played.errors.count;
    for (size_t i = 0; i < played.errors.count && own->errors.count < MAX_ERRORS; ++i) {
        text_list_add_once(&own->errors, played.errors.items[i]);
    }
    GameRecording recording = {0};
    if (inquiry->request->recording) {
        return recording;
    }
    play.watch_lives = false;
    bool has_frames = recording_read(played.recording, &recording, &(Error){0});
    if (!has_frames) {
        die(STATUS_BAD_INPUT, "%s: the game ended before its first frame; Godot %s%s",
            project->option, outcome_describe(&played.outcome),
            outcome_last_lines(&played.outcome));
    }
    // Short of a frame in which it is known to hang.
    Play again = play;
    again.frames =
        played.outcome.timed_out ? (double)recording_play_frames(&recording) : play.frames;
    for (again.release = project->has_release;; again.release = false) {
        progress_stage("recording the game", 10, 0);
        Played timed = game_play(project, again, scratch_path("game.recording"));
        GameRecording found = {0};
        bool is_read = recording_read(timed.recording, &found, &(Error){0});
        if (is_read && (!found.cut_off || played.outcome.signal || !again.release)) {
            recording = found;
            played = played.outcome.timed_out ? played : timed;
            break;
        }
        if (!again.release) {
            break;
        }
        LIST_PUSH(inquiry->group.notes,
                  "The game does not run in the release build, so it was measured "
                  "in the editor's, whose checks make nodes dearer.");
    }
    inquiry->probe.release = again.release;
    const char *ending = early_end(&played, &recording, play.frames);
    if (ending) {
        LIST_PUSH(inquiry->group.notes, ending);
    }
    return recording;
}

typedef LIST_OF(RecordedScene *) Scenes;

// A scene that only another's _ready() makes would be counted twice.
static void leave_to_its_maker(const OwnGame *own, Scenes recorded, const RecordedScene *part,
                               OwnScene *scene) {
    double made = 0;
    FOR_EACH (maker, own->scenes) {
        made += (double)LIST_FILTER(path, maker->parts, text_equal(*path, part->path)).count *
                recorded.items[maker - own->scenes.items]->spawns;
        if (made >= part->spawns) {
            TextList parts = scene->parts;
            *scene = own_scene_new(part->path);
            scene->parts = parts;
            scene->failure =
                text_format("the _ready() of %s makes it, and is timed with it", maker->path);
            return;
        }
    }
}

// A game that is over, or waits for a choice, waters down every mean.
static void note_if_idle(const GameRecording *recording, Group *group) {
    size_t frames = recording_play_frames(recording);
    size_t last = frames;
    while (last > 0 &&
           recording->frames.items[last].first_event == recording->frames.items[last].end_event) {
        --last;
    }
    if (group->kinds.count > 0 &&
        frames - last > fmax((double)frames / 4, IDLE_SECONDS * group->fps)) {
        LIST_PUSH(group->notes,
                  text_format(
                      "No scene came or went after frame %s of %s. If the game ended or waited for "
                      "a player there, its means are too low: `poolbench record` lets you play.",
                      show_count((double)last), show_count((double)frames)));
    }
}

static void measure_scenes(Inquiry *inquiry, const GameRecording *recording, const char *level) {
    json_object *lives = json_read_or_null(project_addon(&inquiry->project, "lives.json"));
    Scenes scenes = LIST_MAP(Scenes, scene, recording->scenes, scene);
    scenes = LIST_SORTED(scene, LIST_FILTER(each, scenes, (*each)->spawns > 0), -(*scene)->spawns);
    FOR_EACH (each, scenes) {
        RecordedScene *recorded = *each;
        recorded->level = recorded->level ? recorded->level : level;
        OwnScene scene = own_scene_new(recorded->path);
        if (each - scenes.items < MAX_MEASURED_SCENES) {
            progress_stage(text_format("measuring %s", recorded->path), 3,
                           3 * (double)(LIST_LAST(scenes) - each));
            inquiry->probe.spent = json_list(lives, recorded->path);
            scene = measure_scene(inquiry->probe, recorded, usual_batch(recording, recorded));
        } else {
            scene.failure = text_format("only the %d scenes that are spawned most are measured",
                                        MAX_MEASURED_SCENES);
        }
        LIST_PUSH(inquiry->run.own.scenes, scene);
    }
    FOR_EACH (scene, inquiry->run.own.scenes) {
        const RecordedScene *recorded = scenes.items[scene - inquiry->run.own.scenes.items];
        leave_to_its_maker(&inquiry->run.own, scenes, recorded, scene);
        LIST_PUSH(inquiry->group.kinds, tally_scene(recording, recorded, scene));
    }
    json_object_put(lives);
}

static void measure_game(Inquiry *inquiry) {
    const Request *request = inquiry->request;
    GameRecording recording = {.fps = DEFAULT_FPS};
    Error error = {0};
    inquiry->project = game_find(text_format("--game %s", request->game), request->game);
    die_unless(!request->recording || recording_read(request->recording, &recording, &error),
               STATUS_BAD_INPUT, &error);
    const RecordedScene *first =
        LIST_FIND(scene, recording.scenes, scene->spawns > 0 && scene->level);
    const char *level = first && !request->start
                            ? project_scene(&inquiry->project, "--recording", first->level)
                            : game_level(&inquiry->project, request->start);
    project_copy(&inquiry->project);
    uint32_t fps = request->fps ? request->fps : recording.fps;
    begin(inquiry, GAME_SCENARIO, fps);
    double seconds = request->quick || request->recording ? QUICK_SECONDS : DEFAULT_SECONDS;
    Play play = {.level = level,
                 .fps = fps,
                 .frames = ceil(fps * (request->seconds > 0 ? request->seconds : seconds)),
                 .timeout = request->timeout,
                 .watch_lives = true};
    progress_stage("watching the game", 20, 10);
    GameRecording made = record(inquiry, play);
    recording = request->recording ? recording : made;
    if (request->recording && recording.cut_off) {
        LIST_PUSH(inquiry->group.notes, "The recording was cut off, and is read up to there.");
    }
    params_set(&inquiry->group.params, "frames",
               text_format("%zu", recording_play_frames(&recording)));
    measure_scenes(inquiry, &recording, level);
    note_if_idle(&recording, &inquiry->group);
    OwnGame *own = &inquiry->run.own;
    own->engine = recording.engine;
    own->real_clock = recording.real_clock;
    tally_frames(&recording, &inquiry->group, inquiry->group.cases.items, own);
}

Run own_game_measure(const Request *request) {
    refuse_other_options(request);
    gnuplot_require();
    double started = seconds_now();
    Inquiry inquiry = {.request = request,
                       .run = {.complete = true,
                               .quick = request->quick,
                               .tolerance = request->tolerance,
                               .shard = 1,
                               .shard_count = 1}};
    (request->game ? measure_game : measure_lone_scene)(&inquiry);
    progress_clear();
    costs_apply(request->costs, LIST_MAP(KindPointers, kind, inquiry.group.kinds, kind));
    LIST_PUSH(inquiry.run.groups, inquiry.group);
    inquiry.run.seconds = seconds_now() - started;
    return inquiry.run;
}
