#include "measure/godot/probe.h"

#include <stdio.h>
#include <string.h>

#include "analysis/statistics.h"
#include "base/files.h"
#include "measure/godot/reset.h"

#define ADDON "res://" PROJECT_ADDON "/"
enum { MIN_LIFE = 4, MAX_LIFE = 120, MAX_PREWARM = 300 };

// What one start of a probe gave.
typedef struct {
    json_object *seen;
    const char *failure;
    const char *output;
} Finding;

static void release_json(void *object) {
    json_object_put(object);
}

static void write_job(const Probe *probe, const char *results) {
    const RecordedScene *scene = probe->scene;
    json_object *job = json_object_new_object();
    json_set_text(job, "results", results);
    json_set_text(job, "scene", scene->path);
    json_set_text(job, "parent", scene->parent ? scene->parent : "");
    json_set_texts(job, "setup", scene->setup);
    json_set_number(job, "life", fmax(MIN_LIFE, fmin(scene->mean_life, MAX_LIFE)));
    json_set_number(job, "batch", probe->batch);
    json_set_number(job, "prewarm", fmax(probe->batch, fmin(scene->peak_live, MAX_PREWARM)));
    json_set_number(job, "seconds", probe->seconds);
    file_write_text(project_addon(probe->project, "job.json"), json_finish(job));
    file_copy(probe->pool, project_addon(probe->project, "pool.gd"));
}

// What was printed from one of the probe's marks to the next.
static const char *stage_of(const Finding *finding, const char *stage) {
    const char *start = strstr(finding->output, text_format("poolbench: %s\n", stage));
    const char *end = start ? strstr(start + 1, "poolbench: ") : NULL;
    return !start ? "" : end ? text_copy(start, (size_t)(end - start)) : start;
}

static Finding run_probe(const Probe *probe, const char *script, bool release) {
    const Project *project = probe->project;
    const char *path = project_addon(project, "results.json");
    remove(path);
    write_job(probe, path);
    Launch launch =
        project_launch(project, (ProjectStart){.level = probe->scene->level ? probe->scene->level
                                                                            : ADDON "empty.tscn",
                                               .autoloads = TEXTS(script),
                                               .release = release,
                                               .fps = probe->fps});
    launch.timeout = 3 * probe->timeout;
    Outcome outcome = process_run(&launch);
    Finding finding = {.output = buffer_text(&outcome.errors)};
    TextList errors = godot_errors(stage_of(&finding, "new"), false);
    if (json_read(path, &finding.seen, &(Error){0})) {
        memory_adopt(finding.seen, release_json);
        finding.failure = json_text(finding.seen, "failure");
    } else {
        outcome.errors = (Buffer){0};
        finding.failure = outcome.ok ? "the game quit while it was being measured"
                                     : text_format("Godot %s", outcome_describe(&outcome));
    }
    TextList all =
        godot_errors(*stage_of(&finding, "new") ? stage_of(&finding, "new") : finding.output, true);
    if (errors.count > 0) {
        finding.failure = text_format("it has a script error: %s", errors.items[0]);
    } else if (finding.failure && all.count > 0) {
        finding.failure = text_format("%s: %s", finding.failure, all.items[0]);
    }
    return finding;
}

// One that a new instance does not have too; or null.
static const char *error_of_reuse(const Finding *finding) {
    TextList usual = godot_errors(stage_of(finding, "new"), true);
    const char **error = LIST_FIND(each, godot_errors(stage_of(finding, "pooled"), true),
                                   !text_list_has(usual, *each));
    return error ? *error : finding->failure;
}

static void use_reset(const Probe *probe, const char *code) {
    file_write_text(project_addon(probe->project, "reset.txt"), code ? code : "");
}

// A reset(), and how an instance fared with it.
typedef struct {
    Reset reset;
    const char *error;
    TextList strays;
} Attempt;

static Attempt attempt(const Probe *probe, const Finding *without, Reset reset) {
    use_reset(probe, reset.code);
    Finding with = reset.code ? run_probe(probe, "reuse.gd", false) : *without;
    return (Attempt){
        .reset = reset, .error = error_of_reuse(&with), .strays = keys_that_stray(with.seen)};
}

static double faults_of(Attempt tried) {
    return tried.error ? INFINITY : (double)(tried.strays.count + tried.reset.left_out.count);
}

static TextList names_of(TextList keys) {
    TextList names = {0};
    FOR_EACH (key, keys) {
        text_list_add_once(&names, text_format("%s", key_name(*key)));
    }
    return names;
}

// To put values back is cheaper than to run _ready() again, so it is preferred where it is enough.
static void find_reset(const Probe *probe, const Finding *first, const Evidence *evidence,
                       OwnScene *scene) {
    SceneReuse *reuse = &scene->reuse;
    bool has_ready = scripts_match(evidence, "^func _ready\\(");
    reuse->extends_reset = json_is_true(first->seen, "has_reset");
    reuse->stale = names_of(stale_keys(evidence));
    reuse->why_ready = has_ready && !reuse->extends_reset ? why_run_ready(evidence) : NULL;
    Attempt best = attempt(probe, first, reset_write(evidence, reuse->why_ready != NULL));
    if (faults_of(best) > 0 && has_ready && !reuse->why_ready) {
        Attempt other = attempt(probe, first, reset_write(evidence, true));
        if (faults_of(other) < faults_of(best)) {
            best = other;
            reuse->why_ready = "does more than set values";
        }
    }
    if (best.error) {
        scene->failure = text_format(
            "no reset() that poolbench can write makes it fit for reuse: %s", best.error);
        best = (Attempt){0};
        reuse->why_ready = NULL;
    }
    reuse->reset = best.reset.code;
    reuse->unrestored = names_of(LIST_CONCAT(best.reset.left_out, best.strays));
    use_reset(probe, reuse->reset);
}

// What no comparison of values shows.
static TextList cautions_on(const Probe *probe, const Evidence *evidence) {
    json_object *seen = evidence->seen;
    TextList keys = snapshot_keys(snapshot_named(seen, "ready"));
    const char *signals = text_join(LIST_CONCAT(keys, stale_keys(evidence)), "\n");
    const struct {
        bool applies;
        const char *sentence;
    } rows[] = {
        {evidence->needs_setup,
         "Its `_ready()` fails unless the game has set something first, and a "
         "pool makes instances with nothing set. Let it return early then."},
        {json_is_true(seen, "leaves_tween") && !scripts_match(evidence, "^var \\w*tween"),
         "A tween was still running when it was put away, and goes on in its next life. Keep the "
         "tween in a variable, and `kill()` it in `reset()`."},
        {scripts_match(evidence, "^[^#\\n]*\\b(await|yield|create_timer)\\b"),
         "It waits for a timer or a signal. No `reset()` can cancel that, so the wait may end in "
         "its next life."},
        {scripts_match(evidence, "^func _(enter|exit)_tree\\(") ||
             text_matches(signals, ":signal tree_exit"),
         "It acts on entering or leaving the tree, which a pool does at other times or not at "
         "all."},
        {text_matches(signals, ":hears "),
         "It listens to signals from outside, and an idle instance "
         "still gets them."},
        {json_text(seen, "missing_node") ||
             (probe->scene->parent && !json_is_true(seen, "found_parent")),
         "A node that the game gave it, or put it under, is not there when its level starts, so it "
         "was measured without."},
        {probe->scene->level && evidence->spent.count == 0,
         "None was seen to end its life in the game, so what a hit or the player changes in it may "
         "be missing here."}};
    TextList sentences = {0};
    FOR_EACH (row, AS_LIST(rows)) {
        if (row->applies) {
            LIST_PUSH(sentences, row->sentence);
        }
    }
    return sentences;
}

static void find_lines(const Probe *probe, json_object *seen, OwnScene *scene) {
    json_object *scripts = snapshot_named(seen, "scripts");
    TextList nodes = snapshot_keys(scripts);
    TextList own = {0};
    TextList parts = {0};
    FOR_EACH (node, nodes) {
        TextList paths =
            LIST_MAP(TextList, path, json_list(snapshot_named(scripts, *node), "paths"),
                     text_format("%s", json_object_get_string(*path)));
        if (text_equal(*node, ".")) {
            own = paths;
        } else {
            LIST_APPEND(parts, paths);
        }
    }
    scene->script = own.count > 0 ? own.items[0] : NULL;
    const char *keys = text_join(snapshot_keys(snapshot_named(seen, "ready")), "\n");
    sources_find_lines(probe->sources, own, parts, text_captures(keys, "^:group (.*)$"), scene);
}

bool probe_reuse(const Probe *probe, OwnScene *scene) {
    use_reset(probe, NULL);
    Finding first = run_probe(probe, "reuse.gd", false);
    find_lines(probe, first.seen, scene);
    if (godot_errors(stage_of(&first, "new"), false).count > 0 ||
        !snapshot_named(first.seen, "bare")) {
        scene->failure = first.failure;
        return false;
    }
    Evidence evidence = {.version = probe->project->version,
                         .seen = first.seen,
                         .spent = probe->spent,
                         .needs_setup = godot_errors(stage_of(&first, "bare"), false).count > 0,
                         .assigned = probe->sources->assigned};
    Snapshot *ready = snapshot_named(first.seen, "ready");
    TextList added = snapshot_differences(snapshot_named(first.seen, "made"), ready);
    FOR_EACH (key, added) {
        if (text_ends_with(*key, ":is a") && snapshot_value(ready, *key)) {
            LIST_PUSH(scene->parts, snapshot_value(ready, *key));
        }
    }
    find_reset(probe, &first, &evidence, scene);
    scene->reuse.cautions = cautions_on(probe, &evidence);
    return true;
}

// Of one instance, for each cycle of costs.gd.
typedef struct {
    Samples making, coming, going;
} Cycles;

static Cycles cycles_of(const Probe *probe, json_object *seen, bool pooled) {
    enum { COMES, SETTLES, LIVES, GOES, HAS_GONE, EMPTY, FRAMES };
    Cycles cycles = {0};
    JsonList list = json_list(seen, "cycles");
    FOR_EACH (cycle, list) {
        JsonList stamps = json_list(*cycle, "stamps_us");
        if (json_is_true(*cycle, "pooled") != pooled || stamps.count != FRAMES + 1) {
            continue;
        }
        double ns[FRAMES];
        for (size_t i = 0; i < FRAMES; ++i) {
            ns[i] = 1e3 * (json_as_number(stamps.items[i + 1]) - json_as_number(stamps.items[i])) /
                    probe->batch;
        }
        LIST_PUSH(cycles.making, 1e3 * json_number(*cycle, "making_us") / probe->batch);
        LIST_PUSH(cycles.coming, ns[COMES] + ns[SETTLES] - 2 * ns[LIVES]);
        LIST_PUSH(cycles.going, ns[GOES] + ns[HAS_GONE] - 2 * ns[EMPTY]);
    }
    return cycles;
}

static double cost_of(Samples samples) {
    return fmax(0, trimmed_mean(samples, PLAIN_ALPHA).value);
}

void probe_costs(const Probe *probe, OwnScene *scene) {
    bool release = probe->release && probe->project->has_release;
    Finding found = run_probe(probe, "costs.gd", release);
    if (found.failure && release) {
        release = false;
        found = run_probe(probe, "costs.gd", release);
    }
    Cycles plain = cycles_of(probe, found.seen, false);
    Cycles pooled = cycles_of(probe, found.seen, true);
    scene->failure = scene->failure ? scene->failure : found.failure;
    if (found.failure) {
        return;
    }
    SceneCosts *costs = &scene->costs;
    scene->build = release ? "release" : "editor";
    costs->make_ns = cost_of(plain.making);
    costs->create_ns = fmax(costs->make_ns, cost_of(plain.coming));
    costs->destroy_ns = cost_of(plain.going);
    costs->load_ns =
        json_is_true(found.seen, "was_loaded") ? 0 : json_number(found.seen, "load_ns");
    costs->first_ns = json_number(found.seen, "first_ns");
    if (scene->failure) {
        return; // a reused instance skips work
    }
    costs->acquire_ns = cost_of(pooled.coming);
    costs->release_ns = cost_of(pooled.going);
    costs->prewarm_ns = json_number(found.seen, "prewarm_ns");
    Samples saved = {0};
    for (size_t i = 0; i < plain.coming.count && i < pooled.coming.count; ++i) {
        LIST_PUSH(saved, plain.coming.items[i] + plain.going.items[i] - pooled.coming.items[i] -
                             pooled.going.items[i]);
    }
    // About the difference of the figures that are shown, so that they add up.
    Interval spread = trimmed_mean(saved, PLAIN_ALPHA);
    double value = costs->create_ns + costs->destroy_ns - costs->acquire_ns - costs->release_ns;
    double margin = spread.high - spread.value;
    costs->saved_ns = (Interval){.value = value, .low = value - margin, .high = value + margin};
}

OwnScene own_scene_new(const char *path) {
    return (OwnScene){.path = path,
                      .costs = {.make_ns = NAN,
                                .create_ns = NAN,
                                .destroy_ns = NAN,
                                .acquire_ns = NAN,
                                .release_ns = NAN,
                                .saved_ns = exactly(NAN),
                                .load_ns = NAN,
                                .first_ns = NAN,
                                .prewarm_ns = NAN},
                      .spawning_ns = NAN,
                      .saves_ns = exactly(NAN),
                      .hitch_saved_ns = exactly(NAN)};
}
