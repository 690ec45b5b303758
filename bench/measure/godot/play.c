#include "measure/godot/play.h"

#include <stdio.h>
#include <sys/stat.h>

#include "base/files.h"

Project game_find(const char *option, const char *path) {
    Project project = project_find(option, path);
    if (project.version == 3) {
        die(STATUS_BAD_INPUT,
            "%s: this is a Godot 3 project, and only Godot 4 games are recorded; --scene measures "
            "one of its scenes",
            option);
    }
    return project;
}

const char *game_level(const Project *project, const char *start) {
    if (!start && !text_matches(project->settings, "^run/main_scene *= *\"[^\"]")) {
        die(STATUS_BAD_INPUT, "%s: the project has no main scene; name a level with --start",
            project->option);
    }
    return start ? project_scene(project, "--start", start) : NULL;
}

// A game may be slow for minutes. It has hung once its recording stops growing.
static Outcome run_while_growing(Launch launch, const char *recording, double timeout) {
    launch.channel = true; // which closes when it ends
    Process process = process_start(&launch);
    struct stat file = {0};
    ChannelResult waited = CHANNEL_SILENT;
    for (off_t size = -1; waited == CHANNEL_SILENT && size < file.st_size; stat(recording, &file)) {
        size = file.st_size;
        waited = channel_await(&process, EOF, timeout > 0 ? timeout : INFINITY);
    }
    return process_finish(&process, waited == CHANNEL_SILENT ? 0.01 : timeout);
}

Played game_play(const Project *project, Play play, const char *recording) {
    file_write_text(recording, "");
    const char *recorder = play.fps > 0 ? "headless.gd" : "recorder.gd";
    Launch launch = project_launch(
        project, (ProjectStart){
                     .level = play.level,
                     .autoloads = play.watch_lives ? TEXTS(recorder, "lives.gd") : TEXTS(recorder),
                     .settings = text_format("[poolbench]\nrecording=%s\nframes=%.0f\nfps=%u\n",
                                             godot_quoted(path_absolute(recording)),
                                             play.frames > 0 ? play.frames : -1, play.fps),
                     .release = play.release,
                     .fps = play.fps});
    Played played = {.recording = recording,
                     .outcome = run_while_growing(launch, recording, play.timeout)};
    // What a reset() prints when lives.gd calls it is not the game's doing.
    const char *output = text_substitute(buffer_text(&played.outcome.errors),
                                         "^poolbench: reset\\n(?:.*\\n)*?poolbench: play$", "");
    played.errors = godot_errors(output, false);
    return played;
}
