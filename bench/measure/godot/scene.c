#include "measure/godot/scene.h"

#include "base/files.h"
#include "engine/setup.h"
#include "measure/build/players.h"

enum { MAX_SCENE_MIB = 256 };

Project project_of_scene(const char *path, RecordedScene *scene) {
    Project project = project_find(text_format("--scene %s", path), path);
    *scene = (RecordedScene){.path = project_scene(&project, "--scene", path), .mean_life = NAN};
    if (project.version == 3 && text_matches(file_text_or_empty(path, MAX_SCENE_MIB * MIB),
                                             "^\\[gd_scene .*format=[3-9]")) {
        die(STATUS_BAD_INPUT, "%s: this is a Godot 4 scene in a Godot 3 project", project.option);
    }
    project_copy(&project);
    return project;
}

// The tape says how long an object lives. In Godot 4 no script can override queue_free(), so the
// scene's own calls are given to a method that scene_game.gd adds.
static void rename_frees(const Project *project, const Sources *sources, const OwnScene *scene) {
    FOR_EACH (file, sources->scenes) {
        if (text_equal(file->path, scene->path)) {
            file_write_text(path_join(project->copy, file->path + sizeof "res://" - 1),
                            text_substitute(file->text,
                                            "(to=\"\\.\" method=\"|\"method\": &\")queue_free\"",
                                            "\\1poolbench_stay\""));
        }
    }
}

const Runtime *scene_runtime(const char *path, double timeout, OwnGame *found) {
    RecordedScene wanted;
    Project project = project_of_scene(path, &wanted);
    Runtime *runtime = NEW(Runtime, 1);
    *runtime = *project.runtime;
    runtime->project = project.copy;
    runtime->scene = wanted.path;
    StrategyList pools = runtime_strategies(runtime, (TextList){0});
    Sources sources = sources_read(&project);
    OwnScene scene = own_scene_new(wanted.path);
    Probe probe = {.project = &project,
                   .sources = &sources,
                   .scene = &wanted,
                   .pool = strategy_find(pools, PROBED_POOL)->path,
                   .fps = DEFAULT_FPS,
                   .timeout = timeout};
    probe_reuse(&probe, &scene);
    project_launch(&project, (ProjectStart){0});
    if (project.version == 4) {
        rename_frees(&project, &sources, &scene);
    }
    Error error = {.message = scene.failure};
    if (player_try(runtime, pools.items, &error) != PLAYED || scene.failure) {
        die(STATUS_BAD_INPUT, "%s: the scene can't be played on its own; %s", project.option,
            error.message);
    }
    *found = (OwnGame){.project = project.name};
    LIST_PUSH(found->scenes, scene);
    return runtime;
}
