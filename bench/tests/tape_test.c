// Tapes, the C player, and the results of other players.
#include "formats/tape/player_results.h"
#include "measure/build/runtimes.h"
#include "tests/inputs.h"

#define KINDS "kind 64 100 0 0 0 shot\nkind 96 0 4 1024 2 48 96 enemies/big slime.scene\n"
#define TAPE_START TAPE_HEADER "\nlevel_objects 300000\nfps 60\nframes 3\n" KINDS
#define RESULTS_START "poolbench-results 1\n"

static const Tape THREE_FRAMES = {.fps = 60, .frames = 3};

static double folded(const uint32_t *values, size_t count) {
    uint32_t digest = 0;
    for (size_t i = 0; i < count; ++i) {
        digest = digest * 31 + values[i];
    }
    return digest;
}

TEST(the_c_player_follows_the_manual) {
    Tape tape;
    Error error = {0};
    assert_true(tape_read(
        saved_as("file", TAPE_START "load 2\nframe 1 1\nframe\nframe -1 1\nend\n"), &tape, &error));
    assert_true(tape.spawns == 4 && tape.peak_live == 3 && tape.steps == 9 &&
                tape.prewarmed == 100);
    // Kind, x, y, age, and each component's ticks.
    const uint32_t first[] = {2, 1, 1, 1, 1, 1, 1, 1239, 2733, 1, 1, 2477, 5465, 1};
    const uint32_t last[] = {1, 2483, 5471, 3, 1, 1243, 2737, 3, 1, 3715, 6, 1};
    Samples digests = tape_digests(&tape);
    assert_int_equal(digests.count, 3);
    assert_true(digests.items[0] == folded(first, COUNT_OF(first)));
    assert_true(digests.items[2] == folded(last, COUNT_OF(last)));
}

TEST(a_broken_tape_is_refused) {
    TextList tapes =
        TEXTS("", TAPE_START "load 3\nframe\nframe\nframe\nend\n",
              TAPE_START "load 1\nframe -2\nframe\nframe\nend\n",
              TAPE_START "load\nframe\nframe\nend\n", TAPE_START "load\nframe\nframe\nframe 1");
    FOR_EACH (text, tapes) {
        Tape tape;
        Error error = {0};
        assert_false(tape_read(saved_as("file", *text), &tape, &error));
    }
}

TEST(results_are_summed_however_they_were_saved) {
    TextList files =
        TEXTS(RESULTS_START "frame_ns 1000 20000000 3000\ndigest 7\nload_ns 5\nend\n",
              "\xEF\xBB\xBFpoolbench-results 1\r\n\r\nFrame_NS\t1e3  20000000 3000.0 \r\n"
              " load_ns 5\r\ndigest 7\r\ntotal_ns 1\r\nEND");
    FOR_EACH (text, files) {
        PlayerResults results;
        Error error = {0};
        assert_true(player_results_read(saved_as("file", *text), &THREE_FRAMES, PASS_TIME, &results,
                                        &error));
        assert_true(player_figure(&results, "total_ns") == 20004000);
        assert_true(player_figure(&results, "raw_max_ns") == 20000000);
        assert_true(player_figure(&results, "late_frames") == 1);
        assert_true(player_figure(&results, "load_ns") == 5);
        assert_true(isnan(player_figure(&results, "play_bytes")));
    }
}

static const char *refusal_of(const char *text) {
    PlayerResults results;
    Error error = {0};
    assert_false(
        player_results_read(saved_as("file", text), &THREE_FRAMES, PASS_TIME, &results, &error));
    return error.message;
}

TEST(results_cut_off_anywhere_are_refused) {
    const char *whole = RESULTS_START "frame_ns 10 20 30\ndigest 7\nend";
    for (size_t length = 1; length < strlen(whole); ++length) {
        assert_contains(refusal_of(text_copy(whole, length)), "not whole");
    }
}

TEST(bad_results_name_the_line_and_the_cause) {
    const Refusal cases[] = {
        {"poolbench-results 2\nend\n", ":1: results start with"},
        {RESULTS_START "frame_ns 1 2\nend\n", ":2: frame_ns has 2 numbers, and should have 3"},
        {RESULTS_START "frame_ns 1 -2 3\nend\n", ":2: '-2' is not a number"},
        {RESULTS_START "load_ns nan\nend\n", ":2: 'nan' is not a number"},
        {RESULTS_START "load_ns 1,5\nend\n", ":2: '1,5' is not a number"},
        {RESULTS_START "digest 1\ndigest 1\nend\n", ":3: digest is given twice"},
        {RESULTS_START "frame_ns 0 0 0\ndigest 1\nend\n", "a time above 0"},
        {RESULTS_START "frame_ns 1 2 3\nend\n", "no line digest"}};
    for (size_t i = 0; i < COUNT_OF(cases); ++i) {
        assert_contains(refusal_of(cases[i].text), cases[i].message);
    }
}

TEST(a_game_too_large_gets_a_size_that_fits) {
    const Runtime *godot = runtime_find("godot");
    Params params = {0};
    params_set(&params, "bullets", "20000");
    Tape tape = {.frames = 10, .peak_live = 20000, .steps = 200000};
    assert_contains(runtime_refusal(godot, &tape, params), "--set bullets=2500");
    assert_null(runtime_refusal(runtime_find("mono"), &tape, params));
    tape = (Tape){.frames = 100000, .peak_live = 1000, .steps = 1e8};
    assert_contains(runtime_refusal(godot, &tape, params), "--set frames=");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_c_player_follows_the_manual),
                                       cmocka_unit_test(a_broken_tape_is_refused),
                                       cmocka_unit_test(results_are_summed_however_they_were_saved),
                                       cmocka_unit_test(results_cut_off_anywhere_are_refused),
                                       cmocka_unit_test(bad_results_name_the_line_and_the_cause),
                                       cmocka_unit_test(a_game_too_large_gets_a_size_that_fits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
