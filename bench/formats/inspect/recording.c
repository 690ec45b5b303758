#include "formats/inspect/inspection.h"

void inspect_recording(json_object *object, const GameRecording *recording) {
    json_set_text(object, "type", "recording");
    json_set_text(object, "engine", recording->engine);
    json_set_number(object, "fps", recording->fps);
    json_set_text(object, "clock", recording->real_clock ? "real" : "fixed");
    json_set_number(object, "frames", (double)recording_play_frames(recording));
    json_set_bool(object, "cut_off", recording->cut_off);
    json_object *kinds = json_add_array(object, "kinds");
    FOR_EACH (scene, recording->scenes) {
        if (scene->spawns > 0) {
            json_object *entry = json_append_object(kinds);
            json_set_text(entry, "name", scene->path);
            json_set_text(entry, "level", scene->level);
            json_set_number(entry, "spawns", scene->spawns);
            json_set_number(entry, "despawns", scene->frees);
            json_set_number(entry, "reuses", scene->reuses);
            json_set_number(entry, "peak_live", scene->peak_live);
        }
    }
}
