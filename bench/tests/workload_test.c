#include "formats/game/workload.h"
#include "formats/ini.h"
#include "tests/inputs.h"

#define KIND "[a]\nsize = 8\n"

static Workload workload_of(const char *text) {
    Workload workload;
    Error error = {0};
    assert_read(workload_read(saved_as("w.ini", text), 0, &workload, &error), error);
    return workload;
}

static void expect_refusals(const Refusal *refusals, size_t count) {
    for (size_t i = 0; i < count; ++i) {
        Workload workload;
        Error error = {0};
        assert_false(workload_read(saved_as("w.ini", refusals[i].text), 0, &workload, &error));
        assert_contains(error.message, refusals[i].message);
    }
}

TEST(a_workload_reads_the_same_however_it_was_saved) {
    static const char *const spellings[] = {
        "[workload]\nfps = 90\nseconds = 2\n[spark]\nsize = 96 ; bytes\nalign = 32\nrate = 400\n"
        "lifetime = 0.5..2\nburst = 20\nburst_every = 1\n"
        "components = transform:48, physics:6:4\npool = together\n",
        "\xEF\xBB\xBF; note\r\n\r\n[ spark ] ; note\r\n\tSIZE\t=\t96\r\n  Align: 32 # note\r\n\r\n"
        "RATE=4e2\r\nLifetime = .5 .. 2.0\r\nburst =\xC2\xA0"
        "20\r\nBurst_Every = 1\r\ncomponents = transform : 48,\xC2\xA0physics:6:4,\r\n"
        "Pool = TOGETHER\r\n[Workload]\r# note\rFPS = 90\rseconds = 2"};
    for (size_t i = 0; i < COUNT_OF(spellings); ++i) {
        Workload workload = workload_of(spellings[i]);
        assert_true(workload.fps == 90 && workload.frames == 180 && workload.kinds.count == 1);
        const WorkloadKind *kind = workload.kinds.items;
        assert_string_equal(kind->name, "spark");
        assert_true(kind->size == 96 && kind->align == 32 && kind->rate == 400);
        assert_true(kind->shortest_life == 0.5 && kind->longest_life == 2);
        assert_true(kind->pooling == POOLING_TOGETHER && kind->component_count == 2);
        assert_string_equal(kind->components[1].name, "physics");
        assert_true(kind->components[0].align == 16 && kind->components[1].align == 4);
        assert_near(workload_spawns_in(kind, 90, 180), 800 + 2 * 20, 0);
    }
}

TEST(what_is_left_out_has_a_default_and_a_guess_is_noted) {
    Workload workload = workload_of("[a]\nsize = 24\nrate = 1\n");
    assert_true(workload.fps == 60 && workload.frames == 600 && workload.kinds.items->align == 8);
    assert_contains(workload.notes.items[0], "no lifetime, so 1 s was assumed");
}

TEST(costs_and_buffers_are_read_as_people_type_them) {
    static const char *const spellings[][2] = {{"25us", "4 x 1KiB"},
                                               {"25 \u00B5s", "4x1024"},
                                               {"25\u03BCs", "4 \u00D7 1 kib"},
                                               {"0.025ms", "4 X 1024 B"},
                                               {"25000 NS", "4 * 1KiB"}};
    for (size_t i = 0; i < COUNT_OF(spellings); ++i) {
        Workload workload = workload_of(text_format("[workload]\nslowdown = 4\n" KIND
                                                    "rate = 1\nreuse_cost = %s\nbuffers = %s\n",
                                                    spellings[i][0], spellings[i][1]));
        assert_near(workload.kind_notes.items->costs.reuse_ns, 25000, 1e-6);
        const WorkloadKind *kind = workload.kinds.items;
        assert_true(kind->buffer_count == 4 && kind->buffer_size == 1024 && workload.slowdown == 4);
    }
}

TEST(a_game_that_ends_before_its_steady_state_notes_the_steady_peak) {
    static const struct {
        const char *schedule;
        double peak;
    } games[] = {{"rate = 100\nlifetime = 30\n", 3000},
                 {"rate = 100\nlifetime = 3\n", 0},
                 {"burst = 50\nlifetime = 30\n", 0},
                 {"burst = 50\nburst_every = 10\nlifetime = 30\n", 150},
                 {"burst = 400\nburst_every = 20\nlifetime = 10..30\n", 600 + 3 * 10}};
    for (size_t i = 0; i < COUNT_OF(games); ++i) {
        Workload workload = workload_of(text_format(KIND "%s", games[i].schedule));
        assert_near(workload.kind_notes.items->full_peak, games[i].peak, 0);
    }
}

TEST(long_names_and_lines_are_read_whole) {
    const char *name = repeated("n", 300);
    Workload workload = workload_of(text_format("; %s\n[%s]\nsize = 8\nrate = 1\ncomponents = %s\n",
                                                repeated("-", 9000), name,
                                                repeated("a_long_component_name:16, ", 32)));
    assert_string_equal(workload.kinds.items->name, name);
    assert_int_equal(workload.kinds.items->component_count, 32);
}

TEST(a_mistake_is_refused_by_file_line_and_cause) {
    static const Refusal refusals[] = {
        {"", "w.ini: the file is empty"},
        {"{\"a\": 1}", "w.ini: this is JSON, not a workload"},
        {"[workload]\nfps = 60\n", "w.ini: no kinds of object"},
        {"size = 8\n[a]\n", "w.ini:1: 'size' comes before the first [section]"},
        {"[a\n", "w.ini:1: a section starts with [name]"},
        {KIND "rate\n", "w.ini:3: expected `key = value`"},
        {KIND "rtae = 1\n", "w.ini:3: unknown key 'rtae' in [a]; did you mean 'rate'"},
        {"[workload]\nsize = 1\n", "w.ini:2: unknown key 'size' in [workload]"},
        {KIND "[b]\n[A]\n", "w.ini:4: duplicate section [A]; the first is on line 1"},
        {KIND "Size = 9\n", "w.ini:3: duplicate key 'size'; the first is on line 2"},
        {KIND "rate = -4\n", "w.ini:3: rate = -4: it can't be negative"},
        {KIND "rate = nan\n", "w.ini:3: rate = nan: expected a plain number"},
        {KIND "rate = 4/s\n", "w.ini:3: rate = 4/s: expected a plain number"},
        {KIND "align = 24\n", "w.ini:3: align = 24: an alignment is a power of two"},
        {KIND "align = 0\n", "w.ini:3: align = 0: it must be from 1"},
        {KIND "lifetime = 0,5\n", "w.ini:3: lifetime = 0,5: a comma may mark decimals or"},
        {KIND "lifetime = 1-2\n", "w.ini:3: lifetime = 1-2: write a range with two dots"},
        {KIND "lifetime = 1...2\n", "w.ini:3: lifetime = 1...2: write a range with two dots"},
        {KIND "lifetime = 2..1\n", "w.ini:3: lifetime = 2..1: the shorter time comes first"},
        {KIND "burst = 1.5\n", "w.ini:3: burst = 1.5: it must be a whole number"},
        {KIND "burst_every = 1\n", "w.ini:1: [a] has burst_every but no burst"},
        {KIND "components = body\n", "w.ini:3: components = body: 'body' is not name:size"},
        {KIND "pool = togehter\n", "w.ini:3: pool = togehter: did you mean 'together'"},
        {KIND "create_cost = 25\n", "w.ini:3: create_cost = 25: a number alone is ambiguous"},
        {KIND "create_cost = 0,6ms\n", "w.ini:3: create_cost = 0,6ms: a comma may mark"},
        {KIND "destroy_cost = 2 min\n", "w.ini:3: destroy_cost = 2 min: the unit is unknown"},
        {KIND "reuse_cost = -1us\n", "w.ini:3: reuse_cost = -1us: expected a number from 0 up"},
        {KIND "buffers = 4\n", "w.ini:3: buffers = 4: expected a count and a size"},
        {KIND "buffers = 4 x 1KB\n", "the unit is unknown; write one of B, KiB"},
        {KIND "buffers = 33 x 8\n", "w.ini:3: buffers = 33 x 8: it must be from 0 to the limit"},
        {"[workload]\nslowdown = 0\n", "w.ini:2: slowdown = 0: it must be from 0.01"},
        {"[a]\nrate = 1\n", "w.ini:1: [a] needs a size"},
        {KIND, "w.ini: nothing is spawned"}};
    expect_refusals(refusals, COUNT_OF(refusals));
}

static const char *many_kinds(int count) {
    Buffer text = {0};
    for (int i = 0; i < count; ++i) {
        buffer_printf(&text, "[k%d]\nsize = 8\nrate = 1\n", i);
    }
    return text.chars;
}

TEST(each_limit_is_stated_where_it_is_passed) {
    assert_int_equal(workload_of(many_kinds(GAME_MAX_KINDS)).kinds.count, GAME_MAX_KINDS);
    const Refusal refusals[] = {
        {many_kinds(GAME_MAX_KINDS + 1), "w.ini:769: more than the limit of 256 kinds"},
        {many_kinds(INI_MAX_SECTIONS + 1), "more than the limit of 1024 sections"},
        {"[a]\nsize = 1e9\n", "w.ini:2: size = 1e9: it must be from 1 to the limit of 16,777,216"},
        {"[a]\nsize = 1e6\nburst = 1000\n", "at once, above the limit of 512 MiB"},
        {KIND "rate = 2e7\nlifetime = 0.01\n", "spawns 200,000,000 objects, above the limit"},
        {KIND "burst = 1e6\nlifetime = 600\n[workload]\nseconds = 600\n", "updates, above the"},
        {KIND "rate = 1\n[workload]\nseconds = 3601\n", "w.ini:4: 3601 seconds at 60 fps is more"},
        {text_format(KIND "components = %s\n", repeated("c:8,", 33)), "limit of 32 components"},
        {text_format("[%s]\n", repeated("n", 512)), "a name longer than the limit of 511 bytes"},
        {text_format(KIND "rate = %s1\n", repeated("0", 5000)), "w.ini:3: the line is longer"},
        {text_format(KIND "%s", repeated("; padding\n", 110000)), "than the limit of 1 MiB"}};
    expect_refusals(refusals, COUNT_OF(refusals));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_workload_reads_the_same_however_it_was_saved),
        cmocka_unit_test(what_is_left_out_has_a_default_and_a_guess_is_noted),
        cmocka_unit_test(costs_and_buffers_are_read_as_people_type_them),
        cmocka_unit_test(a_game_that_ends_before_its_steady_state_notes_the_steady_peak),
        cmocka_unit_test(long_names_and_lines_are_read_whole),
        cmocka_unit_test(a_mistake_is_refused_by_file_line_and_cause),
        cmocka_unit_test(each_limit_is_stated_where_it_is_passed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
