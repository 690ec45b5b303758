// --scene: plays in a copy of the user's project, so that nothing can write to the real one.
#include <string.h>
#include <sys/stat.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "base/units.h"
#include "measure/build/players.h"

static const double MAX_PROJECT_BYTES = 4096.0 * MIB;
enum { MAX_PROJECT_DEPTH = 32 };

static const char *project_of(const char *option, const char *scene) {
    const char *folder = path_folder(scene);
    for (; !path_exists(path_join(folder, "project.godot")); folder = path_folder(folder)) {
        if (text_equal(folder, "/")) {
            die(STATUS_BAD_INPUT, "%s: no project.godot is in its folder or above it", option);
        }
    }
    return folder;
}

static bool file_matches(const char *option, const char *path, const char *pattern) {
    Buffer text = {0};
    Error error = {0};
    if (!file_read(path, 256 * MIB, &text, &error)) {
        die(STATUS_BAD_INPUT, "%s: %s", option, error.message);
    }
    bool found = text_matches(text.chars, pattern);
    memory_free(text.chars);
    return found;
}

// Returns the bytes in the folder; with a null `to` it only counts them. Links are followed. Godot
// reads nothing from a hidden folder but .import, nor from one with a .gdignore.
static double copy_project(const char *option, const char *from, const char *to, int depth) {
    if (depth > MAX_PROJECT_DEPTH) {
        die(STATUS_BAD_INPUT, "%s: the project's folders are over %d deep at %s; is a link a loop?",
            option, MAX_PROJECT_DEPTH, from);
    }
    if (to) {
        folder_make(to);
    }
    double bytes = 0;
    TextList names = folder_list(from);
    FOR_EACH (name, names) {
        const char *path = path_join(from, *name);
        struct stat status;
        if (stat(path, &status) != 0 || (**name == '.' && !text_equal(*name, ".import"))) {
            continue;
        }
        if (S_ISDIR(status.st_mode) &&
            (**name == '.' || !path_exists(path_join(path, ".gdignore")))) {
            bytes += copy_project(option, path, to ? path_join(to, *name) : NULL, depth + 1);
        } else if (S_ISREG(status.st_mode)) {
            bytes += (double)status.st_size;
            if (to) {
                file_copy(path, path_join(to, *name));
            }
        }
    }
    return bytes;
}

const Runtime *runtime_of_scene(const char *path) {
    const char *option = text_format("--scene %s", path);
    if (file_matches(option, path, "^\\[gd_scene .*format=[3-9]")) {
        die(STATUS_BAD_INPUT, "%s: this is a Godot 4 scene, and poolbench plays Godot 3", option);
    }
    const char *scene = path_absolute(path);
    const char *project = project_of(option, scene);
    if (file_matches(option, path_join(project, "project.godot"), "^config_version *= *[5-9]")) {
        die(STATUS_BAD_INPUT, "%s: %s is a Godot 4 project, and poolbench plays Godot 3", option,
            project);
    }
    Runtime *runtime = NEW(Runtime, 1);
    *runtime = *runtime_find("godot");
    if (runtime_missing(runtime)) {
        die(STATUS_CANNOT_TELL, "%s: install %s", option, runtime_missing(runtime));
    }
    double bytes = copy_project(option, project, NULL, 0);
    if (bytes > MAX_PROJECT_BYTES) {
        die(STATUS_BAD_INPUT,
            "%s: the project has %s, and at most %s is copied; put a .gdignore in "
            "folders that the scene does not need",
            option, show_bytes(bytes), show_bytes(MAX_PROJECT_BYTES));
    }
    runtime->project = path_join(scratch_folder(), "project");
    const char *inside = scene + strlen(project);
    runtime->scene = text_format("res://%s", inside + (*inside == '/'));
    copy_project(option, project, runtime->project, 0);
    Error error = {0};
    if (player_try(runtime, runtime_strategies(runtime, (TextList){0}).items, &error) != PLAYED) {
        die(STATUS_BAD_INPUT, "%s: the scene can't be played on its own; %s", option,
            error.message);
    }
    return runtime;
}
