// Every strategy of every runtime gives the C player's digests. In CI no runtime may be missing.
#include <stdlib.h>

#include "measure/build/players.h"
#include "tests/inputs.h"

static const char WORKLOAD[] = "[workload]\nseconds = 1\n[big spark]\nsize = 96\nrate = 120\n"
                               "lifetime = 0.1..0.4\ncomponents = transform:48, physics:96\n"
                               "buffers = 2 x 1KiB\n";

static LIST_OF(Tape) tapes;

static void record(const char *settings, TextList selection) {
    const char *build = getenv("BUILD");
    const char *path = path_join(scratch_folder(), text_format("%zu.tape", tapes.count));
    TextList command =
        TEXTS(path_join(build ? build : "build", "poolbench"), "tape", "--out", path);
    LIST_APPEND(command, selection);
    TextList assignments = text_split(text_format("%s prewarm=3 level_objects=100", settings), " ");
    FOR_EACH (assignment, assignments) {
        LIST_APPEND(command, TEXTS("--set", *assignment));
    }
    Outcome outcome = process_run(&(Launch){.arguments = command});
    if (!outcome.ok) {
        fail_msg("%s", outcome_describe(&outcome));
    }
    Tape tape;
    Error error = {0};
    assert_read(tape_read(path, &tape, &error), error);
    assert_true(tape.spawns > 0);
    LIST_PUSH(tapes, tape);
}

static int record_games(void **state __attribute__((unused))) {
    record("frames=70 lifetime=0.3", TEXTS("--scenario", "blaster"));
    record("frames=400 wave_size=20 wave_every=1", TEXTS("--scenario", "waves"));
    record("frames=100 bullets=200 bomb_every=1", TEXTS("--scenario", "bullet-hell"));
    record("frames=130 agents=8 map_size=24", TEXTS("--scenario", "pathfinding"));
    record("", TEXTS("--trace", fixture("traces/raw.txt")));
    record("", TEXTS("--workload", saved_as("game.ini", WORKLOAD)));
    return 0;
}

static void plays_every_game(const char *name) {
    const Runtime *runtime = runtime_find(name);
    if (runtime_missing(runtime) && !getenv("CI")) {
        skip();
    }
    StrategyList strategies = runtime_strategies(runtime, (TextList){0});
    FOR_EACH (strategy, strategies) {
        if (player_obstacle(runtime, strategy)) {
            assert_string_equal(strategy->note.name, "microsoft");
            continue;
        }
        Player player = player_build(runtime, strategy);
        player.launch.timeout = 120;
        // The first is alone, as it may set up what the others share.
        Playing playing[8];
        assert_true(tapes.count < COUNT_OF(playing));
        for (size_t i = 0, started = 0; i <= tapes.count; ++i) {
            for (; started <= (i == 0 ? 0 : tapes.count); ++started) {
                playing[started] = player_start(&player, &tapes.items[started % tapes.count],
                                                started < tapes.count ? PASS_CHECK : PASS_TIME);
            }
            Tape *tape = &tapes.items[i % tapes.count];
            PlayerResults results;
            Error error = {0};
            if (player_finish(&player, &playing[i], tape, tape_digests(tape), &results, &error) !=
                PLAYED) {
                fail_msg("%s, game %zu: %s", strategy->note.name, i, error.message);
            }
        }
    }
}

TEST(godot) {
    plays_every_game("godot");
}

TEST(godot4) {
    plays_every_game("godot4");
}

TEST(node) {
    plays_every_game("node");
}

TEST(mono) {
    plays_every_game("mono");
}

TEST(dotnet) {
    plays_every_game("dotnet");
}

TEST(luajit) {
    plays_every_game("luajit");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(godot),  cmocka_unit_test(godot4),
                                       cmocka_unit_test(node),   cmocka_unit_test(mono),
                                       cmocka_unit_test(dotnet), cmocka_unit_test(luajit)};
    return cmocka_run_group_tests(tests, record_games, NULL);
}
