#include "formats/input.h"
#include "formats/trace/replay.h"
#include "tests/inputs.h"

#define RAW "v 10400 3\n"
#define CHURN "+ 18 1 a0\n- a0\n+ 18 1 a0\n- a0\n"

static TraceSurvey survey_of(const char *path, const char *window) {
    TraceSurvey survey;
    Error error = {0};
    assert_read(trace_survey(path, window, 0, &survey, &error), error);
    return survey;
}

static const TraceInput *replay_of(const char *text, const char *window) {
    ScenarioInput input;
    Error error = {0};
    assert_read(trace_input_read(saved_as("t", text), window, 100, &input, &error), error);
    return (const TraceInput *)input.bytes.chars;
}

static const char *totals_of(const char *path) {
    TraceTotals totals = survey_of(path, NULL).totals;
    return text_format("%ju allocations, %ju frees, %ju unknown, peak %ju of %ju bytes",
                       totals.allocations, totals.frees, totals.unknown_frees, totals.peak_live,
                       totals.peak_bytes);
}

static const char *notes_of(const char *path) {
    TraceSurvey survey = survey_of(path, NULL);
    return text_join(replay_notes(&survey), " ");
}

TEST(each_format_gives_its_counts_and_skips_unknown_frees) {
    assert_string_equal(totals_of(fixture("traces/raw.txt")),
                        "7 allocations, 5 frees, 1 unknown, peak 5 of 4232 bytes");
    assert_string_equal(totals_of(fixture("traces/interpreted.txt")),
                        "5 allocations, 5 frees, 1 unknown, peak 3 of 4160 bytes");
    assert_string_equal(totals_of(fixture("traces/mtrace.txt")),
                        "6 allocations, 4 frees, 1 unknown, peak 4 of 1120 bytes");
}

TEST(a_trace_reads_the_same_however_it_was_saved) {
    const char *edited = "\xEF\xBB\xBF\r\nv 10400 3\r\n+\t18\t1\tA0 \r\n\r\n  - a0\r\n" CHURN;
    assert_string_equal(totals_of(saved_as("t", edited)),
                        "3 allocations, 3 frees, 0 unknown, peak 1 of 24 bytes");
}

TEST(half_a_last_line_is_not_taken_for_an_event) {
    const char *path = saved_as("t", RAW CHURN "+ 18 1 b");
    assert_int_equal(survey_of(path, NULL).totals.allocations, 2);
    assert_contains(notes_of(path), "cut off after line 5");
}

TEST(an_address_that_is_handed_out_twice_was_freed_in_between) {
    TraceTotals totals = survey_of(saved_as("t", RAW "+ 18 1 a0\n+ 20 1 a0\n"), NULL).totals;
    assert_true(totals.missed_frees == 1 && totals.frees == 0 && totals.peak_bytes == 32);
}

TEST(the_notes_say_what_was_assumed_and_what_a_trace_cannot_tell) {
    assert_contains(notes_of(fixture("traces/interpreted.txt")), "last in, first out");
    assert_contains(notes_of(fixture("traces/mtrace.txt")), "no clock");
    assert_contains(notes_of(fixture("traces/raw.txt")),
                    "cost of construction, the access pattern, or which thread");
}

// One second of loading, eight of play, and a shutdown. Play churns 24 bytes in each tick, 64 bytes
// in every tenth, and 100 bytes twice in all; loading churns 512 bytes.
static const char *recorded_game(void) {
    Buffer text = {0};
    buffer_add(&text, RAW);
    for (int tick = 0; tick < 900; ++tick) {
        buffer_printf(&text, "c %x\n", 10 * tick);
        for (int block = 0; tick < 100 && block < 20; ++block) {
            buffer_printf(&text, "+ 200 1 50\n+ 30 1 %x\n- 50\n", 0x1000 + 20 * tick + block);
        }
        buffer_add(&text, tick >= 100 ? "+ 18 1 10\n+ 18 1 20\n- 10\n- 20\n" : "");
        buffer_add(&text, tick >= 100 && tick % 10 == 0 ? "+ 40 1 30\n- 30\n" : "");
        buffer_add(&text, tick == 400 || tick == 500 ? "+ 64 1 40\n- 40\n" : "");
    }
    buffer_printf(&text, "c %x\n", 9000);
    for (int block = 0; block < 2000; ++block) {
        buffer_printf(&text, "- %x\n", 0x1000 + block);
    }
    return text.chars;
}

TEST(play_is_told_from_start_up_and_shutdown_and_its_busy_sizes_become_kinds) {
    TraceSurvey survey = survey_of(saved_as("t", recorded_game()), NULL);
    assert_near((double)survey.window.from, 1000, 20);
    assert_near((double)survey.window.to, 9000, 20);
    assert_int_equal(survey.in_window.live_before, 2000);
    assert_int_equal(survey.kinds.count, 2);
    assert_string_equal(survey.kinds.items[0].layout.name, "block_24");
    assert_int_equal(survey.kinds.items[0].body->counts.peak_live, 2);
    assert_string_equal(survey.kinds.items[1].layout.name, "block_64");
}

TEST(a_window_is_in_seconds_or_percent_and_either_end_may_be_open) {
    const char *path = saved_as("t", recorded_game());
    assert_int_equal(survey_of(path, "2..3.5s").kinds.items[0].body->counts.play_allocations, 300);
    assert_int_equal(survey_of(path, "8..").kinds.items[0].body->counts.play_allocations, 200);
    assert_int_equal(survey_of(path, "..10%").kinds.items[0].layout.size, 512);
}

TEST(a_replay_loads_what_is_alive_and_pools_only_the_kinds) {
    const TraceInput *replay =
        replay_of(RAW "+ 18 1 10\nc a\n" CHURN "c 1e\n+ 7 1 20\n- 10\n", "0.01..");
    const TraceStep steps[] = {{0, TRACE_SPAWN}, {1, TRACE_SPAWN}, {1, TRACE_FREE},
                               {1, TRACE_SPAWN}, {1, TRACE_FREE},  {1, 7},
                               {0, TRACE_FREE}};
    const uint32_t frame_ends[] = {5, 5, 7};
    assert_true(replay->load_steps == 1 && replay->step_count == 7 && replay->frame_count == 3);
    assert_memory_equal(trace_steps(replay), steps, sizeof steps);
    assert_memory_equal(trace_frame_ends(replay), frame_ends, sizeof frame_ends);
}

TEST(of_a_recording_that_is_too_long_the_busiest_part_is_replayed) {
    // Three hours, with a crowd in the first and the most events in the last.
    const char *path =
        saved_as("t", text_format(RAW "+ 18 1 10\n+ 18 1 20\n- 10\n- 20\nc %x\n%sc %x\n" CHURN,
                                  9000000, repeated(CHURN, 50), 10800000));
    TraceSurvey survey = survey_of(path, "0..");
    assert_true(survey.replayed.from <= 9000000 && survey.replayed.to > 9000000);
    assert_in_range(trace_frames(&survey, survey.replayed), 200000, 216000);
    assert_int_equal(survey.in_replay.events_before, 4);
    ScenarioInput input;
    Error error = {0};
    assert_read(trace_input_read(path, "0..", 0, &input, &error), error);
    assert_near(input.kinds.items[0].full_peak, 2, 0);
    assert_contains(text_join(input.notes, " "), "its busiest part: seconds");
}

TEST(a_recording_within_the_limits_is_replayed_whole) {
    const char *log = text_format("= Start\n%s", repeated("+ 0x10 0x18\n- 0x10\n", 5001));
    assert_int_equal(survey_of(saved_as("t", log), NULL).in_replay.events, 10002);
}

TEST(the_busiest_part_is_as_long_as_the_limit_of_events_allows) {
    static Timeline timeline;
    for (uint64_t position = 0; position < 1000; ++position) {
        for (int i = 0; i < (position >= 600 && position < 700 ? 10 : 1); ++i) {
            timeline_add(&timeline, position, false);
        }
    }
    Span busiest = timeline_busiest(&timeline, (Span){.from = 5, .to = 1000}, 500, 1000);
    assert_true(busiest.from == 600 && busiest.to == 650);
    Span whole = timeline_busiest(&timeline, (Span){.from = 5, .to = 1000}, 1895, 1000);
    assert_true(whole.from == 5 && whole.to == 1000);
}

static const char *refusal_of(const char *text, const char *window) {
    ScenarioInput input;
    Error error = {0};
    assert_false(trace_input_read(saved_as("t", text), window, 0, &input, &error));
    return error.message;
}

TEST(what_cannot_be_replayed_is_refused_by_name_and_cause) {
    const Refusal refusals[] = {
        {"", "/t: the file is empty"},
        {"[spark]\n", "/t: not a heaptrack or mtrace recording; it is a workload"},
        {"hello\n", "/t: not a heaptrack or mtrace recording"},
        {"\x28\xB5\x2F\xFD\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF",
         "/t: cannot unpack the zstd data"},
        {"v 10400 3\r+ 18 1 a0\r", "/t: its lines end in a carriage return alone"},
        {RAW, "/t: the trace holds no allocations"},
        {RAW "+ 18 1\n", "/t:2: expected `+ size trace pointer`"},
        {RAW "a 18 1\n+ 1\n", "/t:3: an allocation of an entry that no `a` line defines"},
        {"= Start\n? 1\n", "/t:2: not a line of an mtrace log"},
        {RAW "+ 18 1 a0\n- a0\n", "so there is nothing to pool"},
        {RAW "+ 200000000 1 a0\n", "/t:2: a block of 8.00 GiB, above the limit"},
        {RAW "+ 30000000 1 b0\n" CHURN, "holds 768 MiB at once, above the limit of 512 MiB"},

        {RAW "c ffffffffffff\n", "/t:2: the clock is past the limit of 30 days"},
        {text_format(RAW "%s\n", repeated("0123456789", 200000)), "/t:2: the line is longer"}};
    for (size_t i = 0; i < COUNT_OF(refusals); ++i) {
        assert_contains(refusal_of(refusals[i].text, NULL), refusals[i].message);
    }
}

TEST(a_window_that_makes_no_sense_is_refused) {
    static const Refusal refusals[] = {{"2", "--window 2: expected A..B"},
                                       {"0,5..1", "--window 0,5..1: expected A..B"},
                                       {"0.5..0.2", "must end after it starts"},
                                       {"5..6", "ends after 1.001 seconds"},
                                       {"0.5..1", "within the --window"}};
    for (size_t i = 0; i < COUNT_OF(refusals); ++i) {
        assert_contains(refusal_of(RAW CHURN "c 3e8\n", refusals[i].text), refusals[i].message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_gives_its_counts_and_skips_unknown_frees),
        cmocka_unit_test(a_trace_reads_the_same_however_it_was_saved),
        cmocka_unit_test(half_a_last_line_is_not_taken_for_an_event),
        cmocka_unit_test(an_address_that_is_handed_out_twice_was_freed_in_between),
        cmocka_unit_test(the_notes_say_what_was_assumed_and_what_a_trace_cannot_tell),
        cmocka_unit_test(play_is_told_from_start_up_and_shutdown_and_its_busy_sizes_become_kinds),
        cmocka_unit_test(a_window_is_in_seconds_or_percent_and_either_end_may_be_open),
        cmocka_unit_test(a_replay_loads_what_is_alive_and_pools_only_the_kinds),
        cmocka_unit_test(of_a_recording_that_is_too_long_the_busiest_part_is_replayed),
        cmocka_unit_test(a_recording_within_the_limits_is_replayed_whole),
        cmocka_unit_test(the_busiest_part_is_as_long_as_the_limit_of_events_allows),
        cmocka_unit_test(what_cannot_be_replayed_is_refused_by_name_and_cause),
        cmocka_unit_test(a_window_that_makes_no_sense_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
