// Recordings of Godot games, and what measured costs come to over one.
#include "analysis/own_game.h"
#include "formats/input.h"
#include "inputs/trace_input.h"
#include "measure/godot/probe.h"
#include "measure/godot/tally.h"
#include "tests/inputs.h"

#define START RECORDING_HEADER " 1\nscene res://a.tscn\n"

static const char *sample(void) {
    return file_read_own(home_source("bench/fuzz/seeds/recording/game.recording")).chars;
}

static GameRecording read_text(const char *text) {
    GameRecording recording;
    Error error = {0};
    assert_read(recording_read(saved_as("file", text), &recording, &error), error);
    return recording;
}

TEST(moves_and_returns_are_no_spawns) {
    const char *windows = text_format("\xEF\xBB\xBF%s", text_replace(sample(), "\n", " \r\n\r\n"));
    TextList forms = TEXTS(sample(), windows, text_replace(sample(), "frame ", "FRAME\t"));
    FOR_EACH (form, forms) {
        GameRecording recording = read_text(*form);
        const RecordedScene *slime = &recording.scenes.items[0];
        const RecordedScene *shot = &recording.scenes.items[1];
        assert_string_equal(slime->path, "res://enemies/big slime.tscn");
        assert_string_equal(slime->level, "res://main.tscn");
        assert_true(slime->spawns == 1 && slime->frees == 0 && slime->reuses == 1);
        assert_true(shot->spawns == 4 && shot->frees == 2 && shot->reuses == 1);
        assert_true(shot->peak_live == 2 && shot->unloaded && !recording.cut_off);
        assert_int_equal(recording_play_frames(&recording), 3);
    }
}

TEST(a_cut_off_recording_is_read_to_its_last_whole_line) {
    GameRecording recording = read_text(START "load 5\nframe 7 1 1\nframe 7 1 -");
    assert_true(recording.cut_off && recording.scenes.items->spawns == 2);
    assert_int_equal(recording_play_frames(&recording), 1);
}

TEST(a_level_that_a_script_adds_is_no_spawn) {
    assert_true(read_text(START "load 5\nlevel res://a.tscn\nframe 7 1\n").scenes.items->spawns ==
                0);
}

TEST(a_wrong_line_is_named) {
    static const Refusal refusals[] = {
        {RECORDING_HEADER " 2\n", "file:1: this poolbench reads recordings of version 1"},
        {START "load 5\nframe 7 2\n", "file:4: '2' is not the number of an earlier scene"},
        {START "load 5 1\nframe 7 -2\n", "file:4: '2' is not the number of an instance"},
        {START "load 5 1\nframe 7 -1 -1\n", "file:4: -1: that instance is not in the tree"},
        {START "load 5\nframe 7.5\n", "file:4: '7.5' is not a time"},
        {RECORDING_HEADER " 1\rload 5\rframe 7\r", "end in a carriage return alone"},
        {START "frame 7\n", "file:3: there must be one load line"},
        {START "load 5\n", "ends before its first frame"}};
    FOR_EACH (refusal, AS_LIST(refusals)) {
        Error error = {0};
        assert_false(recording_read(saved_as("file", refusal->text), &(GameRecording){0}, &error));
        assert_contains(error.message, refusal->message);
    }
}

TEST(as_a_game_its_kinds_keep_their_paths) {
    ScenarioInput input;
    Error error = {0};
    assert_read(recording_input_read(saved_as("file", sample()), &input, &error), error);
    const TraceInput *replay = (const TraceInput *)input.bytes.chars;
    assert_string_equal(trace_name(replay, 0), "res://shot.tscn");
    assert_string_equal(trace_name(replay, 1), "res://enemies/big slime.tscn");
    assert_true(replay->load_steps == 1 && replay->step_count == 7 && replay->slot_count == 3);
}

// Each instance costs 1 ms to make and 0.1 ms to bring back, and its file 20 ms to load.
static Run run_over(const char *text) {
    GameRecording recording = read_text(text);
    OwnScene scene = own_scene_new("res://a.tscn");
    scene.costs = (SceneCosts){
        .create_ns = 1e6, .acquire_ns = 1e5, .saved_ns = exactly(9e5), .load_ns = 20e6};
    Group group = {.scenario = GAME_SCENARIO "@godot4", .runtime = "godot4", .fps = 60};
    params_set(&group.params, "frames", text_format("%zu", recording_play_frames(&recording)));
    LIST_PUSH(group.cases, case_new(BASELINE));
    LIST_PUSH(group.kinds, tally_scene(&recording, recording.scenes.items, &scene));
    Run run = {.own = {.pool = "hidden"}};
    LIST_PUSH(run.own.scenes, scene);
    tally_frames(&recording, &group, group.cases.items, &run.own);
    advise_own(&run, &group);
    LIST_PUSH(run.groups, group);
    return run;
}

TEST(each_stutter_is_put_down_to_its_cause) {
    Run run = run_over(text_format(RECORDING_HEADER
                                   " 1\nload 5\nscene res://a.tscn\nframe 22000 1\n"
                                   "frame 9000 1 1 1 1 1 1 1 1\nframe 30000 1\nlevel res://b.tscn\n"
                                   "frame 50000 1 1 1 1 1 1 1 1 1 1\n%s",
                                   repeated("frame 100\n", 96)));
    const Cause causes[] = {CAUSE_FIRST_LOAD, CAUSE_SPAWNING, CAUSE_OTHER, CAUSE_NEW_LEVEL,
                            CAUSE_NONE};
    for (size_t i = 0; i < COUNT_OF(causes); ++i) {
        assert_int_equal(cause_of(&run, &run.own.frames.items[i]), causes[i]);
    }
    // The level's ten are no part of the saving.
    const Decision *decision = &run.groups.items->kinds.items->decision;
    assert_true(is_advised(decision));
    assert_near(decision->saves_ns[GAIN_MEAN], 10 * 9e5 / 100, 1);
    assert_near(decision->saves_ns[GAIN_WORST], 8 * 9e5, 1);
}

TEST(a_pool_saves_no_more_than_a_frame_took) {
    Run run = run_over(START "load 5\nframe 100 1 1 1 1 1 1 1 1\n");
    assert_near(run.own.scenes.items->hitch_saved_ns.value, 9e4, 1);
    assert_false(is_advised(&run.groups.items->advice.decision));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moves_and_returns_are_no_spawns),
        cmocka_unit_test(a_cut_off_recording_is_read_to_its_last_whole_line),
        cmocka_unit_test(a_level_that_a_script_adds_is_no_spawn),
        cmocka_unit_test(a_wrong_line_is_named),
        cmocka_unit_test(as_a_game_its_kinds_keep_their_paths),
        cmocka_unit_test(each_stutter_is_put_down_to_its_cause),
        cmocka_unit_test(a_pool_saves_no_more_than_a_frame_took)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
