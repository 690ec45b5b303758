// Sites, objects and kinds, from made-up recordings in heaptrack's interpreted format.
#include "formats/input.h"
#include "formats/trace/replay.h"
#include "tests/inputs.h"

typedef struct {
    Buffer text;
    TextList strings, places, nodes;
    unsigned entries, milliseconds;
} Recording;

// Writes a line unless it is there already, and returns its number among those like it.
static size_t number_of(Recording *recording, TextList *lines, const char *line) {
    for (size_t i = 0; i < lines->count; ++i) {
        if (text_equal(lines->items[i], line)) {
            return i + 1;
        }
    }
    buffer_printf(&recording->text, "%s%s\n", recording->text.length ? "" : "v 10400 3\n", line);
    LIST_PUSH(*lines, line);
    return lines->count;
}

static size_t string_of(Recording *recording, const char *text) {
    return number_of(recording, &recording->strings, text_format("s %zx %s", strlen(text), text));
}

// `stack` is "FUNCTION@LINE; ...", outermost first. With no function, the place has no symbols.
static unsigned entry(Recording *recording, unsigned size, const char *stack) {
    size_t module = string_of(recording, "/nowhere/game");
    size_t file = string_of(recording, "/nowhere/game.c");
    size_t node = 0;
    TextList levels = text_split(stack, ";");
    FOR_EACH (level, levels) {
        const char *line = strrchr(*level, '@') + 1;
        const char *place = text_format("i %s %zx", line, module);
        if (line - 1 > *level) {
            size_t function = string_of(recording, text_copy(*level, (size_t)(line - 1 - *level)));
            place = text_format("%s %zx %zx %s", place, function, file, line);
        }
        size_t number = number_of(recording, &recording->places, place);
        node = number_of(recording, &recording->nodes, text_format("t %zx %zx", number, node));
    }
    buffer_printf(&recording->text, "a %x %zx\n", size, node);
    return recording->entries++;
}

static void make(Recording *recording, unsigned number) {
    buffer_printf(&recording->text, "+ %x\n", number);
}

static void end(Recording *recording, unsigned number) {
    buffer_printf(&recording->text, "- %x\n", number);
}

static void tick(Recording *recording) {
    buffer_printf(&recording->text, "c %x\n", recording->milliseconds += 10);
}

static void make_and_end(Recording *recording, unsigned number, int times) {
    for (int i = 0; i < times; ++i) {
        make(recording, number);
        end(recording, number);
    }
}

static TraceSurvey survey_of(const Recording *recording) {
    TraceSurvey survey;
    Error error = {0};
    assert_read(trace_survey(saved_as("t", recording->text.chars), NULL, 0, &survey, &error),
                error);
    return survey;
}

static const char *kinds_of(const Recording *recording) {
    TraceSurvey survey = survey_of(recording);
    TextList kinds = {0};
    FOR_EACH (kind, survey.kinds) {
        LIST_PUSH(kinds, text_format("%u %s: %s", kind->body->counts.peak_live, kind->layout.name,
                                     kind->site));
    }
    return text_join(kinds, "\n");
}

// Makes `rate` of each entry in turn a frame, and keeps `peak` alive.
static void play(Recording *recording, unsigned first, unsigned count, int rate, int peak,
                 int frame) {
    for (int made = frame * rate; made < (frame + 1) * rate; ++made) {
        for (unsigned i = count; made >= peak && i-- > 0;) {
            end(recording, first + i);
        }
        for (unsigned i = 0; i < count; ++i) {
            make(recording, first + i);
        }
    }
}

TEST(the_peak_counts_the_blocks_that_are_alive_when_play_starts) {
    Recording recording = {0};
    unsigned bullet = entry(&recording, 48, "main@1; spawn_bullet@2");
    for (int frame = 0; frame < 600; ++frame, tick(&recording)) {
        play(&recording, bullet, 1, 20, 1200, frame);
    }
    assert_string_equal(kinds_of(&recording), "1200 block_48: spawn_bullet (game.c:2)");
    assert_int_equal(survey_of(&recording).in_replay.live_before, 1200);
}

TEST(a_site_lies_past_the_allocator_and_the_wrappers_with_or_without_names) {
    static const char *const wrappers[] = {
        "operator new(unsigned long)@9",
        "xmalloc@9",
        "Memory::get(int)@9",
        "@9",
        "@8; @9",
        "Object::operator new(unsigned long)@7; Memory::get(int)@8; raw_get@9",
        "b2BlockAllocator::Allocate(int)@8; b2Alloc_Default(int)@9"};
    for (size_t i = 0; i < COUNT_OF(wrappers); ++i) {
        Recording recording = {0};
        unsigned shot =
            entry(&recording, 48,
                  text_format("main@1; Gun::fire(std::allocator<int>) const@2; %s", wrappers[i]));
        unsigned spark = entry(&recording, 96, text_format("main@3; emit@4; %s", wrappers[i]));
        make_and_end(&recording, shot, 9);
        make_and_end(&recording, spark, 5);
        assert_string_equal(kinds_of(&recording),
                            "1 block_48: Gun::fire (game.c:2)\n1 block_96: emit (game.c:4)");
    }
}

TEST(a_function_that_makes_one_thing_is_one_site_whoever_calls_it) {
    Recording recording = {0};
    for (int caller = 1; caller <= 5; ++caller) {
        entry(&recording, 48, text_format("main@%d; alloc_bullet@9", caller));
    }
    for (int frame = 0; frame < 100; ++frame, tick(&recording)) {
        play(&recording, 0, 5, 1, 10, frame);
    }
    assert_string_equal(kinds_of(&recording), "50 block_48: alloc_bullet (game.c:9)");
}

TEST(code_without_symbols_is_told_by_its_module_and_its_nearest_named_caller) {
    Recording recording = {0};
    make_and_end(&recording, entry(&recording, 48, "@1; step@2; @3; @4f"), 5);
    assert_string_equal(kinds_of(&recording), "1 block_48: game at 0x4f, under step (game.c:2)");
    TraceSurvey survey = survey_of(&recording);
    assert_contains(text_join(replay_notes(&survey), " "), "build it with `-g`");
}

TEST(a_raw_recording_gives_modules_and_offsets) {
    Recording recording = {0};
    buffer_add(&recording.text,
               "v 10400 3\nx 10 /nowhere/my game\nm 1 -\nm 1 x 5000 0 100 1000 800\n"
               "m 13 /lib/libstdc++.so.6 9000 0 100\nt 6123 0\nt 9010 1\n");
    buffer_add(&recording.text, repeated("+ 30 2 a0\n- a0\n", 3));
    assert_string_equal(kinds_of(&recording), "1 block_48: my game+0x1123");
}

TEST(blocks_that_come_and_go_together_are_one_object_even_in_a_cut_recording) {
    Recording recording = {0};
    unsigned first = entry(&recording, 88, "main@1; spawn_enemy@4");
    entry(&recording, 200, "main@1; spawn_enemy@2; make_brain@3");
    entry(&recording, 512, "main@1; spawn_enemy@5");
    // As many and as lasting, but made in a loop of their own.
    unsigned coin = entry(&recording, 88, "main@6; drop_coin@7");
    for (int frame = 0; frame < 100; ++frame, tick(&recording)) {
        play(&recording, first, 3, 5, 35, frame);
        play(&recording, coin, 1, 5, 35, frame);
    }
    end(&recording, first + 2);
    ScenarioInput input;
    Error error = {0};
    assert_read(trace_input_read(saved_as("t", recording.text.chars), NULL, 0, &input, &error),
                error);
    assert_int_equal(input.kinds.count, 2);
    assert_string_equal(input.kinds.items[0].site, "spawn_enemy (game.c:4)");
    assert_string_equal(text_join(input.kinds.items[0].aliases, " "),
                        "block_88 block_200 block_512");
    assert_string_equal(input.kinds.items[1].name, "drop_coin");
    assert_string_equal(text_join(input.kinds.items[1].aliases, " "), "block_88_2 block_88");
    assert_contains(kinds_of(&recording), "35 block_88_2: drop_coin (game.c:7)");
}

TEST(two_calls_on_one_line_may_be_one_object) {
    Recording recording = {0};
    entry(&recording, 56, "main@1; Rocket::Rocket()@2");
    // Another address for the same function, file and line.
    buffer_printf(&recording.text, "i ff%s\nt 3 1\na 80 3\n",
                  strchr(recording.places.items[1] + 2, ' '));
    for (int frame = 0; frame < 100; ++frame, tick(&recording)) {
        play(&recording, 0, 2, 1, 7, frame);
    }
    assert_string_equal(kinds_of(&recording), "7 block_56: Rocket::Rocket (game.c:2)");
}

TEST(temporaries_that_only_take_turns_are_no_object) {
    Recording recording = {0};
    unsigned label = entry(&recording, 20, "main@1; draw@2");
    unsigned path = entry(&recording, 40, "main@3; search@4");
    for (int frame = 0; frame < 100; ++frame, tick(&recording)) {
        make_and_end(&recording, label, 1);
        make_and_end(&recording, path, 1);
    }
    assert_int_equal(survey_of(&recording).objects.count, 2);
}

TEST(busy_temporaries_neither_hide_a_lasting_kind_nor_add_to_its_peak) {
    Recording recording = {0};
    unsigned boss = entry(&recording, 48, "main@1; spawn_boss@2");
    for (unsigned size = 1; size <= 60; ++size) {
        entry(&recording, size, "main@3; draw_label@4");
    }
    for (int frame = 0; frame < 20; ++frame, tick(&recording)) {
        play(&recording, boss, 1, 1, 3, frame);
        for (unsigned size = 1; size <= 60; ++size) {
            make_and_end(&recording, boss + size, size == 48 ? 120 : 110);
        }
    }
    assert_contains(kinds_of(&recording), "3 block_48: spawn_boss (game.c:2)");
    assert_contains(kinds_of(&recording), "1 block_48_2: draw_label (game.c:4)");
}

TEST(behind_operator_new_mtrace_leaves_the_level_out_of_the_peak) {
    Recording recording = {0};
    for (int block = 1; block <= 500; ++block) {
        buffer_printf(&recording.text, "@ /lib/libstdc++.so.6:(_Znwm+1c)[0xa958c] + 0x%x0 0x18\n",
                      block);
    }
    buffer_add(&recording.text,
               repeated("@ /lib/libstdc++.so.6:(_Znwm+1c)[0xa958c] + 0x1 0x18\n- 0x1\n", 900));
    assert_int_equal(survey_of(&recording).kinds.items[0].body->counts.peak_live, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_peak_counts_the_blocks_that_are_alive_when_play_starts),
        cmocka_unit_test(a_site_lies_past_the_allocator_and_the_wrappers_with_or_without_names),
        cmocka_unit_test(a_function_that_makes_one_thing_is_one_site_whoever_calls_it),
        cmocka_unit_test(code_without_symbols_is_told_by_its_module_and_its_nearest_named_caller),
        cmocka_unit_test(a_raw_recording_gives_modules_and_offsets),
        cmocka_unit_test(blocks_that_come_and_go_together_are_one_object_even_in_a_cut_recording),
        cmocka_unit_test(two_calls_on_one_line_may_be_one_object),
        cmocka_unit_test(temporaries_that_only_take_turns_are_no_object),
        cmocka_unit_test(busy_temporaries_neither_hide_a_lasting_kind_nor_add_to_its_peak),
        cmocka_unit_test(behind_operator_new_mtrace_leaves_the_level_out_of_the_peak)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
