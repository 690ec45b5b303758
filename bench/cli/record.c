#include <stdio.h>

#include "base/files.h"
#include "base/progress.h"
#include "base/units.h"
#include "cli/selection_options.h"
#include "formats/game/recording.h"
#include "measure/godot/play.h"

static void check_output(const char *out) {
    if (path_exists(out)) {
        die(STATUS_BAD_INPUT, "--out %s: it exists; name a new file", out);
    }
    if (!path_is_folder(path_folder(out))) {
        die(STATUS_BAD_INPUT, "--out %s: there is no folder %s", out, path_folder(out));
    }
}

static Status record_command(const Arguments *arguments) {
    const char *path = arguments->operands.items[0];
    const char *out = argument_required(arguments, "--out");
    check_output(out);
    use_godot(argument(arguments, "--godot"));
    Project project = game_find(path, path);
    Play play = {.level = game_level(&project, argument(arguments, "--start")), .release = true};
    project_copy(&project);
    progress_clear();
    fputs("Play, and close the window when you are done.\n", stderr);
    Played played = game_play(&project, play, out);
    GameRecording recording;
    if (project.has_release && !recording_read(out, &recording, &(Error){0})) {
        play.release = false;
        played = game_play(&project, play, out);
    }
    if (!recording_read(out, &recording, &(Error){0})) {
        remove(out);
        die(STATUS_CANNOT_TELL,
            "the game did not start. With no screen here, use `run --game`, or add "
            "scenarios/godot/recorder.gd to the project where you play. Godot %s%s",
            outcome_describe(&played.outcome), outcome_last_lines(&played.outcome));
    }
    printf("%s: %s, %s%s\nNext: poolbench run --game %s --recording %s\n", out,
           show_counted((double)recording_play_frames(&recording), "frame"),
           show_counted(recording.instance_count, "spawn"),
           recording.cut_off ? ", until the game crashed" : "", text_shell_quote(path),
           text_shell_quote(out));
    return STATUS_OK;
}

static const Option OPTIONS[] = {
    {"--start", "SCENE", "the level to open (default: the main scene)", false},
    {"--out", "FILE", "where to write the recording", false},
    {"--godot", "PROGRAM", "your own Godot 4", false},
    {0}};

const Command command_record = {
    .name = "record",
    .summary = "open a copy of your Godot 4 game, and record its spawns as you play",
    .usage = "PROJECT [--start SCENE] --out FILE",
    .details = "The project and its saved games are left alone, so the game starts with none.\n\n"
               "Example:\n"
               "  poolbench record my-game --out boss-fight.recording\n"
               "  poolbench run --game my-game --recording boss-fight.recording",
    .options = {OPTIONS},
    .min_operands = 1,
    .max_operands = 1,
    .run = record_command};
