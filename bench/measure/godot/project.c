#include "measure/godot/project.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "base/home.h"
#include "base/progress.h"
#include "base/units.h"
#include "measure/build/players.h"

static const double MAX_PROJECT_BYTES = 4096.0 * MIB;
enum { MAX_PROJECT_DEPTH = 32, IMPORT_SECONDS = 1800, MAX_SETTINGS_MIB = 16 };

static const char *settings_in(const char *option, const char *path) {
    Buffer text = {0};
    Error error = {0};
    if (!file_read_text(path, MAX_SETTINGS_MIB * MIB, &text, &error)) {
        die(STATUS_BAD_INPUT, "%s: %s", option, error.message);
    }
    // Also the forms for one platform or build, such as disable_stderr.release, which win.
    return text_substitute(buffer_text(&text),
                           "^[ \\t]*(\\w+/)*(disable_std(err|out)(\\.\\w+)*|main_scene\\.\\w+|"
                           "warnings/\\w+|use_hidden_project_data_directory)[ \\t]*=.*$",
                           "");
}

Project project_find(const char *option, const char *path) {
    if (!path_exists(path)) {
        die(STATUS_BAD_INPUT, "%s: No such file or directory", option);
    }
    const char *folder =
        path_is_folder(path) ? path_absolute(path) : path_folder(path_absolute(path));
    for (; !path_exists(path_join(folder, "project.godot")); folder = path_folder(folder)) {
        if (text_equal(folder, "/") || path_is_folder(path)) {
            die(STATUS_BAD_INPUT, "%s: no project.godot is in its folder%s", option,
                path_is_folder(path) ? "" : " or above it");
        }
    }
    const char *settings = settings_in(option, path_join(folder, "project.godot"));
    const char *name = text_capture(settings, "^config/name *= *\"(.+)\"");
    const char *format = text_capture(settings, "^config_version *= *(\\d+)");
    if (format && strtod(format, NULL) > 5) {
        die(STATUS_BAD_INPUT, "%s: this project is from a Godot newer than Godot 4", option);
    }
    if (text_matches(settings, "^config/features *=.*\"C#\"") ||
        LIST_FIND(file, folder_list(folder), text_ends_with(*file, ".csproj"))) {
        die(STATUS_BAD_INPUT, "%s: this is a C# project, and poolbench plays only GDScript",
            option);
    }
    const char *override = path_join(folder, "override.cfg");
    Project project = {.option = option,
                       .folder = folder,
                       .name = name ? name : path_name(folder),
                       .settings =
                           text_format("%s\n%s\n", settings,
                                       path_exists(override) ? settings_in(option, override) : ""),
                       .version = format && !text_equal(format, "5") ? 3 : 4};
    project.runtime = runtime_find(project.version == 3 ? "godot" : "godot4");
    return project;
}

// Returns the bytes in the folder; with a null `to` it only counts them. Links are followed. Godot
// reads nothing from a folder with a .gdignore, nor from a hidden one but that of its imports.
static double copy_folder(const char *option, const char *from, const char *to, int depth) {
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
        bool is_imports = text_equal(*name, ".import") || text_equal(*name, ".godot");
        struct stat status;
        if (stat(path, &status) != 0 || (**name == '.' && !is_imports)) {
            continue;
        }
        if (S_ISDIR(status.st_mode) && (is_imports || !path_exists(path_join(path, ".gdignore")))) {
            bytes += copy_folder(option, path, to ? path_join(to, *name) : NULL, depth + 1);
        } else if (S_ISREG(status.st_mode)) {
            bytes += (double)status.st_size;
            if (to) {
                file_copy(path, path_join(to, *name));
                chmod(path_join(to, *name), status.st_mode | S_IWUSR);
            }
        }
    }
    return bytes;
}

static const char *launcher(const Project *project) {
    return path_join(project->runtime->folder, "godot");
}

// Also learns whether there is a release build.
static void refuse_if_newer(Project *project) {
    Outcome outcome = process_run(&(Launch){.arguments = TEXTS(launcher(project), "version")});
    const char *version = buffer_text(&outcome.output);
    const char *ours = text_capture(version, "^4\\.(\\d+)");
    const char *its = text_capture(project->settings, "^config/features *=.*\"4\\.(\\d+)\"");
    if (its && ours && strtod(its, NULL) > strtod(ours, NULL)) {
        die(STATUS_BAD_INPUT,
            "%s: this project is from Godot 4.%s, which is newer than the 4.%s here; name yours "
            "with --godot",
            project->option, its, ours);
    }
    project->has_release = strstr(version, "release") != NULL;
}

static void import(const Project *project) {
    progress_stage("importing a copy of the project", 10, 0);
    Outcome outcome = process_run(&(Launch){
        .arguments = TEXTS(launcher(project), "editor", project->copy, "--headless", "--import"),
        .environment = TEXTS("LC_ALL=C.UTF-8"),
        .timeout = IMPORT_SECONDS});
    const char *extension = text_capture(
        buffer_text(&outcome.errors), "^ERROR: .*(?:xtension|library).*?(res://.*\\.gdextension)");
    if (extension) {
        die(STATUS_BAD_INPUT, "%s: the extension %s is missing, or is not built for this machine",
            project->option, extension);
    }
    // The editor may crash as it closes, with its work done.
    if (!path_exists(path_join(project->copy, ".godot/global_script_class_cache.cfg"))) {
        die(STATUS_CANNOT_TELL, "%s: Godot could not import the project; it %s%s", project->option,
            outcome_describe(&outcome), outcome_last_lines(&outcome));
    }
}

void project_copy(Project *project) {
    if (runtime_missing(project->runtime)) {
        die(STATUS_CANNOT_TELL, "%s: install %s", project->option,
            runtime_missing(project->runtime));
    }
    if (project->version == 4) {
        refuse_if_newer(project);
    }
    double bytes = copy_folder(project->option, project->folder, NULL, 0);
    if (bytes > MAX_PROJECT_BYTES) {
        die(STATUS_BAD_INPUT,
            "%s: the project has %s, and at most %s is copied; put a .gdignore in "
            "folders that the game does not need",
            project->option, show_bytes(bytes), show_bytes(MAX_PROJECT_BYTES));
    }
    project->copy = scratch_path("project");
    copy_folder(project->option, project->folder, project->copy, 0);
    remove(path_join(project->copy, "override.cfg"));
    project_launch(project, (ProjectStart){0});
    if (project->version == 4) {
        import(project);
    }
    const char *addon = path_join(project->copy, PROJECT_ADDON);
    copy_folder(project->option, home_source("scenarios/godot/probe"), addon, 0);
    file_copy(home_source("scenarios/godot/recorder.gd"), path_join(addon, "recorder.gd"));
    file_copy(path_join(addon, text_format("godot%d.gd", project->version)),
              path_join(addon, "engine.gd"));
}

const char *project_scene(const Project *project, const char *option, const char *path) {
    const char *inside = text_starts_with(path, "res://") ? path + strlen("res://") : path;
    const char *from_here = path_absolute(path);
    if (text_starts_with(from_here, path_join(project->folder, "")) && path_exists(from_here)) {
        inside = from_here + strlen(project->folder);
    }
    inside += *inside == '/';
    const char *file = path_join(project->folder, inside);
    if (!path_exists(file) || path_is_folder(file) || !text_matches(inside, "\\.t?scn$")) {
        die(STATUS_BAD_INPUT, "%s %s: the project has no such scene", option, path);
    }
    return text_format("res://%s", inside);
}

const char *project_addon(const Project *project, const char *name) {
    return path_join(path_join(project->copy, PROJECT_ADDON), name);
}

const char *godot_quoted(const char *text) {
    return text_format("\"%s\"", text_replace(text_replace(text, "\\", "\\\\"), "\"", "\\\""));
}

// Of two settings with one name, the later counts.
static void write_settings(const Project *project, ProjectStart start) {
    Buffer text = {0};
    buffer_printf(&text, "%s[debug]\ngdscript/warnings/enable=false\n[autoload]\n",
                  project->settings);
    FOR_EACH (name, start.autoloads) {
        buffer_printf(&text, "Poolbench_%s=\"*res://" PROJECT_ADDON "/%s\"\n", path_stem(*name),
                      *name);
    }
    // The user may have added the recorder too.
    buffer_printf(&text, "[poolbench]\nrecorder=\"Poolbench_%s\"\n",
                  start.autoloads.count > 0 ? path_stem(start.autoloads.items[0]) : "");
    if (start.level) {
        buffer_printf(&text, "[application]\nrun/main_scene=%s\n", godot_quoted(start.level));
    }
    buffer_add(&text, start.settings ? start.settings : "");
    file_write_text(path_join(project->copy, "project.godot"), text.chars);
}

Launch project_launch(const Project *project, ProjectStart start) {
    write_settings(project, start);
    // Each start has an empty user:// of its own.
    const char *home = path_join(project->copy, ".poolbench-home");
    tree_remove(home);
    Launch launch = {
        .arguments = TEXTS(launcher(project), start.release ? "release" : "editor", project->copy),
        .environment = TEXTS("LC_ALL=C.UTF-8"),
        .discard_output = true};
    if (project->version == 3) {
        folder_make(home);
        launch.arguments = TEXTS(project->runtime->programs.items[0], "--path", project->copy);
        LIST_APPEND(launch.environment, TEXTS("LANG=en", "XDG_", text_format("HOME=%s", home)));
    } else if (start.fps > 0) {
        LIST_PUSH(launch.arguments, "--headless");
    }
    if (start.fps > 0) {
        LIST_APPEND(launch.arguments, TEXTS("--fixed-fps", text_format("%u", start.fps)));
    }
    return launch;
}

TextList godot_errors(const char *output, bool with_engines) {
    const char *plain = text_substitute(output, "\\e\\[[0-9;]*m", "");
    Matches found = text_all_matches(
        plain, text_format("^(?:SCRIPT %s)ERROR: *(.*)\\n(?: *[Aa]t: (?:.*\\()?(res://.*?:\\d+))?",
                           with_engines ? "|" : ""));
    return LIST_MAP(TextList, match, found,
                    *match->items[2] ? text_format("%s (%s)", match->items[1], match->items[2])
                                     : match->items[1]);
}
