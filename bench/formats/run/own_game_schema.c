#include "formats/run/run_schema.h"

static void codec_costs(Codec codec, SceneCosts *costs) {
    codec_number(codec, "make_ns", &costs->make_ns);
    codec_number(codec, "create_ns", &costs->create_ns);
    codec_number(codec, "destroy_ns", &costs->destroy_ns);
    codec_number(codec, "acquire_ns", &costs->acquire_ns);
    codec_number(codec, "release_ns", &costs->release_ns);
    codec_interval(codec, "saved_ns", &costs->saved_ns);
    codec_number(codec, "load_ns", &costs->load_ns);
    codec_number(codec, "first_ns", &costs->first_ns);
    codec_number(codec, "prewarm_ns", &costs->prewarm_ns);
}

void codec_scene_findings(Codec codec, OwnScene *scene) {
    codec_text(codec, "failure", &scene->failure);
    codec_texts(codec, "stale", &scene->reuse.stale);
    codec_text(codec, "reset", &scene->reuse.reset);
    codec_texts(codec, "unrestored", &scene->reuse.unrestored);
}

static void codec_scene(Codec codec, OwnScene *scene) {
    codec_name(codec, "path", &scene->path);
    codec_text(codec, "build", &scene->build);
    codec_text(codec, "script", &scene->script);
    codec_text(codec, "parent", &scene->parent);
    codec_costs(codec_object(codec, "costs"), &scene->costs);
    codec_scene_findings(codec, scene);
    codec_text(codec, "why_ready", &scene->reuse.why_ready);
    codec_bool(codec, "extends_reset", &scene->reuse.extends_reset);
    codec_texts(codec, "cautions", &scene->reuse.cautions);
    codec_texts(codec, "spawn_lines", &scene->spawn_lines);
    codec_texts(codec, "free_lines", &scene->free_lines);
    codec_number(codec, "frees", &scene->frees);
    codec_number(codec, "reuses", &scene->reuses);
    codec_bool(codec, "unloaded", &scene->unloaded);
    codec_number(codec, "first_frame", &scene->first_frame);
    codec_number(codec, "first_frame_ns", &scene->first_frame_ns);
    codec_number(codec, "spawning_ns", &scene->spawning_ns);
    codec_interval(codec, "saves_ns", &scene->saves_ns);
    codec_interval(codec, "hitch_saved_ns", &scene->hitch_saved_ns);
    codec_number(codec, "hitch_frame", &scene->hitch_frame);
}

static void codec_frame(Codec codec, LongFrame *frame) {
    codec_number(codec, "frame", &frame->frame);
    codec_number(codec, "time_ns", &frame->time_ns);
    codec_number(codec, "spawning_ns", &frame->spawning_ns);
    codec_samples(codec, "spawns", &frame->spawns);
    codec_samples(codec, "frees", &frame->frees);
    codec_optional_number(codec, "made_in_code", &frame->made_in_code);
    codec_bool(codec, "new_level", &frame->new_level);
}

void codec_own_game(Codec run, OwnGame *game) {
    if (run.writing ? !game->project : !json_member(run.object, "project", json_type_object)) {
        return;
    }
    Codec codec = codec_object(run, "project");
    codec_name(codec, "name", &game->project);
    codec_text(codec, "pool", &game->pool);
    codec_text(codec, "engine", &game->engine);
    codec_bool(codec, "real_clock", &game->real_clock);
    codec_number(codec, "made_in_code", &game->made_in_code);
    codec_number(codec, "script_errors", &game->error_count);
    codec_texts(codec, "first_errors", &game->errors);
    CODEC_LIST(codec, "scenes", game->scenes, codec_scene);
    CODEC_LIST(codec, "long_frames", game->frames, codec_frame);
}
