#include "formats/game/recording.h"
#include "formats/input.h"
#include "fuzz/fuzz.h"

void fuzz_input(FuzzInput input) {
    const char *path = fuzz_file("game.recording", input.whole);
    GameRecording recording;
    Error error = {0};
    if (!recording_read(path, &recording, &error)) {
        fuzz_require(text_starts_with(error.message, path), "an error names the file");
        return;
    }
    FOR_EACH (scene, recording.scenes) {
        fuzz_require(scene->frees <= scene->spawns && scene->peak_live <= scene->spawns,
                     "only what was spawned is alive or freed");
    }
    recording_input_read(path, &(ScenarioInput){0}, &error);
}
