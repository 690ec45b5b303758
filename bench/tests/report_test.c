// A run's document: its words follow the data, whatever part of a run it is given.
#include "measure/build/runtimes.h"
#include "report/content/run/report.h"

#include "base/units.h"
#include "model/wording.h"
#include "report/render/markdown.h"
#include "tests/sampled.h"
#include "tests/unit.h"

static Case *add_case(Run *run, const char *strategy, double frame_ns) {
    return sampled_case(run, strategy, "strategy", frame_ns);
}

static Group *add_group(Run *run, const char *scenario, double baseline_ns) {
    static Rng rng;
    Group *group = sampled_group(run, (CaseContext){0}, baseline_ns);
    group->scenario = scenario;
    group->control_ns = samples_around(&rng, baseline_ns * SAMPLED_FRAMES, 0.003);
    return group;
}

static void add_point(Run *run, const char *key, const char *value, double pool_ns) {
    Group *group = add_group(run, "game", 1e6);
    group->context.point = key ? text_format("%s=%s", key, value) : value;
    if (key) {
        params_set(&group->context.swept, key, value);
    }
    add_case(run, "good", pool_ns);
}

// "good" takes 2 ns a pair, and "linear" a tenth of a ns for each object.
static void add_cell(Run *run, const char *pattern, double live, double size) {
    Group *cell = sampled_cell(run, (CaseContext){0}, live);
    sampled_pair(run, "good", 2);
    sampled_pair(run, "linear", live / 10);
    params_set(&cell->params, "pattern", pattern);
    params_set(&cell->params, "size", text_format("%.0f", size));
    FOR_EACH (item, cell->cases) {
        case_record(item, METRIC_PEAK_BYTES, live * size);
        item->cut_short = item->samples[METRIC_TOTAL].items[0] > 1e4;
        item->samples[METRIC_TOTAL].count = item->cut_short ? 1 : SAMPLED_ROUNDS;
    }
}

static Run empty_run(void) {
    return (Run){.complete = true,
                 .machine = {.cpu = "Test CPU", .cores = 2},
                 .build = {.compiler = "gcc (Vendor 12) 12.2"},
                 .tolerance = DEFAULT_TOLERANCE};
}

static Run game_run(double baseline_ns) {
    Run run = empty_run();
    add_group(&run, "game", baseline_ns);
    add_case(&run, "bad", 1.5 * baseline_ns);
    add_case(&run, "good", 0.5 * baseline_ns);
    add_case(&run, "twin", 0.505 * baseline_ns);
    return run;
}

static Document document_of(Run *run) {
    summarize_run(run);
    run_describe(run);
    return report_document(run);
}

static Block block_named(Document document, BlockType type, const char *name) {
    FOR_EACH (block, document.blocks) {
        if (block->type == type && text_equal(block->name, name)) {
            return *block;
        }
    }
    fail_msg("no block is named %s", name);
    return (Block){0};
}

static const char *sentences(Document document, const char *name) {
    return text_join(block_named(document, BLOCK_LIST, name).items, "\n");
}

static const char *table_named(Document document, const char *name) {
    Table table = block_named(document, BLOCK_TABLE, name).table;
    return table_markdown(&table);
}

static Chart chart_named(Document document, const char *name) {
    return block_named(document, BLOCK_CHART, name).chart;
}

static Panel first_panel(Document document, const char *name) {
    Chart chart = chart_named(document, name);
    return chart.panels.count > 0 ? chart.panels.items[0] : (Panel){0};
}

static void assert_presentable(Document document) {
    const char *text = markdown_blocks(&document);
    assert_null(strstr(text, "(null)"));
    assert_null(strstr(text, "nan"));
    assert_null(strstr(text, "n/a"));
    FOR_EACH (block, document.blocks) {
        if (block->type == BLOCK_CHART) {
            assert_contains(block->chart.caption, "Test CPU, 2 cores; ");
            assert_true(text_ends_with(block->chart.alt, "."));
        }
    }
}

static const char *paragraph(Document document, const char *name) {
    return block_named(document, BLOCK_PARAGRAPH, name).text;
}

TEST(the_advice_names_the_winner_its_tie_the_loser_and_the_break_even) {
    Run run = game_run(1e6);
    Document document = document_of(&run);
    const char *decision = paragraph(document, "decision");
    assert_contains(decision, "Pool `shot` with `good`, and pre-warm 100. That saves 50");
    assert_contains(decision, "not clearly ahead of `twin`");
    assert_contains(decision, "`bad` is slower than not pooling");
    assert_contains(table_named(document, "prewarm"), "| 0.33× | 3.3 µs |");
    assert_contains(run.groups.items->advice.reason, "Pool shot with good");
    assert_contains(table_named(document, "summary"), "| game | yes | shot | good | 100 | 50");
    assert_contains(table_named(document, "prewarm"), "| shot | yes | 100 | 90 |");
    assert_contains(block_named(document, BLOCK_CODE, "code-game").text, "100");
    const char *ranking = table_named(document, "ranking-game");
    assert_true(strstr(ranking, "| good") < strstr(ranking, "| none"));
    assert_presentable(document);
}

TEST(the_saving_when_pre_warmed_is_labelled_and_is_the_advised_one) {
    Run run = game_run(1e6);
    add_group(&run, "warm", 1e6);
    add_case(&run, "good", 0.1e6);
    run.groups.items[0].warmed = run.groups.items[--run.groups.count].cases;
    Document document = document_of(&run);
    const char *saving = show_time(run.groups.items->advice.decision.saves_ns[GAIN_MEAN]);
    assert_near(run.groups.items->advice.decision.saves_ns[GAIN_MEAN], 0.9e6, 5000);
    assert_contains(paragraph(document, "decision"), text_format("That saves %s", saving));
    assert_contains(table_named(document, "summary"), saving);
    assert_contains(strstr(table_named(document, "ranking-game"), "good, pre-warmed"), saving);
    assert_contains(table_named(document, "evidence-game"), text_format("| 100 µs | %s (", saving));
}

TEST(a_negligible_gain_is_not_advised) {
    Run run = game_run(1000);
    add_group(&run, "heavy", 1e6);
    add_case(&run, "good", 0.5e6);
    Document document = document_of(&run);
    assert_string_equal(paragraph(document, "decision"), "In C, pooling pays in heavy.");
    assert_contains(sentences(document, "advice"), "game: Pooling is not worth it");
    assert_contains(table_named(document, "summary"), "| game | no |  |  |  | 50");
}

TEST(a_pool_that_is_slower_gets_no_code) {
    Run run = empty_run();
    add_group(&run, "game", 1e6);
    add_case(&run, "bad", 5e6);
    Document document = document_of(&run);
    assert_contains(paragraph(document, "decision"), "`bad` is slower than not pooling");
    assert_null(strstr(markdown_blocks(&document), "#include"));
}

TEST(no_winner_is_invented) {
    Run run = empty_run();
    add_group(&run, "game", 1e6);
    add_case(&run, "level", 0.9995e6);
    Document document = document_of(&run);
    assert_contains(paragraph(document, "decision"), "which may be noise");
    assert_null(strstr(table_named(document, "summary"), "level"));
}

TEST(what_is_modelled_is_told_apart_from_what_was_measured) {
    Run run = game_run(1000);
    run.groups.items->slowdown = 4;
    run.groups.items->kinds.items->note.costs = (StatedCosts){.given = true, .create_ns = 60e3};
    Document document = document_of(&run);
    assert_contains(paragraph(document, "decision"), "That saves 3.00 ms");
    assert_contains(paragraph(document, "decision"),
                    "modelled for the costs that you stated and a device 4 times slower");
    assert_contains(table_named(document, "summary"), "Modelled for");
    assert_contains(table_named(document, "ranking-game"), "as measured");
}

TEST(a_trace_gives_a_lower_bound_and_its_call_site) {
    Run run = game_run(1000);
    run.groups.items->lower_bound = true;
    KindUse heaviest = {.name = "block_96",
                        .bytes = 96,
                        .acquires = 5000,
                        .peak_live = 1200,
                        .note.site = "fire (game.c:42)"};
    LIST_PUSH(run.groups.items->kinds, heaviest);
    Document document = document_of(&run);
    assert_contains(paragraph(document, "decision"), "saves at least");
    assert_null(strstr(paragraph(document, "decision"), "not worth it"));
    assert_contains(table_named(document, "summary"), "| maybe |");
    assert_contains(table_named(document, "prewarm"), "fire (game.c:42)");
    assert_contains(paragraph(document, "decision"), "each `block_96` costs");
    assert_null(strstr(markdown_blocks(&document), "#include"));
    LIST_LAST(run.groups.items->kinds)->note.costs =
        (StatedCosts){.given = true, .create_ns = 60e3};
    document = document_of(&run);
    assert_true(
        text_starts_with(strstr(block_named(document, BLOCK_CODE, "code-game").text, "\n\n"),
                         "\n\n// Made in fire (game.c:42).\n"));
}

static void move_to_runtime(Run *run, const char *runtime, const char *title, const char *file) {
    Group *group = LIST_LAST(run->groups);
    group->runtime = runtime;
    group->scenario = text_format("%s@%s", group->scenario, runtime);
    RuntimeNote note = runtime_find(runtime)->note;
    note.title = title;
    group->runtime_label = note.label;
    LIST_PUSH(run->runtimes, note);
    StrategyNotes pools = runtime_pools(runtime_find(runtime));
    const StrategyNote *found = LIST_FIND(each, pools, text_equal(each->header, file));
    assert(found);
    StrategyNote pool = *found;
    pool.name = "good";
    LIST_PUSH(run->strategies, pool);
}

TEST(each_runtime_has_its_row_its_pause_and_its_own_language) {
    Run run = game_run(1000);
    Case *none = add_group(&run, "game", 1000)->cases.items;
    case_record(none, METRIC_PAUSE, 14e6);
    case_record(none, METRIC_PLAY_BYTES, 1000.0 * SAMPLED_FRAMES);
    case_record(none, METRIC_COLLECTION_BYTES, 1000 * 60 * 40);
    case_record(add_case(&run, "good", 1000), METRIC_PLAY_BYTES, 0);
    move_to_runtime(&run, "mono", "Mono 6.8", "csharp/generic.cs");
    add_group(&run, "game", 1e6);
    add_case(&run, "good", 0.2e6);
    move_to_runtime(&run, "godot", "Godot 3.2.3", "godot/hidden.gd");
    Document document = document_of(&run);
    assert_string_equal(paragraph(document, "decision"),
                        "In C, pooling is not worth it. In Mono C# and Godot 3, pooling pays.");
    assert_contains(table_named(document, "summary"), "| 100 | 14.0 ms GC every 40 s\\* |");
    assert_contains(paragraph(document, "advice-game-mono"),
                    "a 14.0 ms pause every 40 s. That pause was not seen in play: it is "
                    "extrapolated from the game's garbage, under Boehm's");
    assert_contains(block_named(document, BLOCK_CODE, "code-game-mono").text,
                    "shotPool.Prewarm(100)");
    assert_string_equal(block_named(document, BLOCK_CODE, "code-game-godot").language, "gdscript");
    assert_contains(chart_named(document, "ratios-godot").caption, "Godot 3.2.3");
    assert_presentable(document);
}

TEST(a_runtime_whose_baseline_failed_keeps_the_rest_of_the_report) {
    Run run = game_run(1e6);
    add_group(&run, "game", 1e6);
    add_case(&run, "good", 1e6);
    FOR_EACH (item, LIST_LAST(run.groups)->cases) {
        *item = case_new(item->strategy);
        item->failure = "it crashed";
    }
    move_to_runtime(&run, "luajit", "LuaJIT 2.1", "lua/queue.lua");
    Document document = document_of(&run);
    assert_contains(table_named(document, "summary"), "| game (LuaJIT) | can't tell |");
    assert_presentable(document);
}

TEST(the_floor_is_a_line_and_a_moving_pool_is_offered_with_its_price) {
    Run run = game_run(1e6);
    add_case(&run, "floor", 0.25e6)->reference = true;
    sampled_case(&run, "packed", "moving", 0.3e6);
    Document document = document_of(&run);
    assert_contains(paragraph(document, "decision"), "Pool `shot` with `good`");
    assert_contains(paragraph(document, "decision"), "at a price: its objects move");
    assert_contains(paragraph(document, "findings-game"), "`floor`");
    Panel panel = first_panel(document, "ratios");
    FOR_EACH (series, panel.series) {
        assert_string_not_equal(series->name, "floor");
    }
    assert_int_equal(panel.levels.count, 2);
}

TEST(an_allocator_is_not_ranked_by_what_was_asked_of_it) {
    Run run = game_run(1e6);
    sampled_case(&run, "linked", "allocator", 0.9e6);
    assert_int_equal(first_panel(document_of(&run), "memory").series.count, 4);
    FOR_EACH (item, run.groups.items->cases) {
        case_record(item, METRIC_HELD_BYTES, 2048);
        case_record(item, METRIC_TRIMMED_BYTES, 512);
    }
    Document document = document_of(&run);
    assert_int_equal(first_panel(document, "memory").series.count, 5);
    assert_contains(table_named(document, "memory-game"),
                    "| linked | 6.25 KiB | 2.00 KiB | 512 B |");
}

TEST(failures_and_a_rough_run_come_first) {
    Run run = game_run(1e6);
    run.quick = true;
    add_case(&run, "broken", 1)->failure = "its digest differs from frame 7";
    Document document = document_of(&run);
    assert_string_equal(document.blocks.items[0].name, "warnings");
    assert_contains(sentences(document, "warnings"), "`broken` failed in game");
    assert_contains(sentences(document, "warnings"), "from frame 7");
    assert_contains(sentences(document, "warnings"), "quick run");
    assert_null(strstr(sentences(document, "findings"), "broken"));
    assert_contains(table_named(document, "ranking-game"), "| broken |  | failed |");
    assert_presentable(document);
}

TEST(what_the_figures_hide_is_said) {
    Run run = game_run(1e6);
    add_case(&run, "gc", 1e6)->samples[METRIC_RAW_MAX] = samples_around(&(Rng){0}, 30e6, 0);
    LIST_LAST(run.strategies)->waived = TEXTS("leaks");
    LIST_PUSH(run.groups.items[0].notes, "A lifetime was assumed.");
    LIST_PUSH(run.notes, "boost is absent.");
    Document document = document_of(&run);
    const char *cautions = sentences(document, "cautions");
    assert_contains(cautions, "`gc` has a pause of 30.0 ms");
    assert_contains(cautions, "`--waive leaks`");
    assert_contains(cautions, "A lifetime was assumed.");
    assert_contains(cautions, "boost is absent.");
    assert_contains(chart_named(document, "tails").caption, "Boehm GC in C");
}

TEST(threads_tell_the_main_thread_and_the_wait) {
    Run run = game_run(1e6);
    run.groups.items[0].threaded = true;
    params_set(&case_at(&run, 0, 0)->facts, "wait_frames", "3");
    const char *findings = paragraph(document_of(&run), "findings-game");
    assert_contains(findings, "main thread's alone");
    assert_contains(findings, "waits 3 frames (50.0 ms)");
}

TEST(a_name_with_backticks_stays_whole_as_code) {
    Spans spans =
        block_spans(&(Block){.code_spans = true}, text_format("a %s b", as_code("`x``y")));
    assert_int_equal(spans.count, 3);
    assert_string_equal(spans.items[1].text, "`x``y");
    assert_int_equal(block_spans(&(Block){0}, "`x`").count, 1);
}

TEST(a_numeric_sweep_is_lines_in_order_with_intervals) {
    Run run = empty_run();
    add_point(&run, "live", "10000", 0.5e6);
    add_point(&run, "live", "10", 1e6);
    add_point(&run, "live", "100", 1e6);
    add_point(&run, "live", "1000", 1e6);
    Document document = document_of(&run);
    Panel panel = first_panel(document, "sweep-game");
    assert_int_equal(panel.shape, SHAPE_LINES);
    assert_int_equal(panel.x.scale, SCALE_LOG);
    Points points = panel_series(&panel, "good")->points;
    assert_int_equal(points.count, 4);
    assert_near(LIST_LAST(points)->x, 10000, 0);
    assert_near(LIST_LAST(points)->y.value, 0.5, 0.01);
    assert_true(LIST_LAST(points)->y.low < LIST_LAST(points)->y.high);
    assert_contains(table_named(document, "advice-game"),
                    "| 10,000 objects alive | yes | shot | good |");
    assert_presentable(document);
}

TEST(two_sweeps_of_one_game_each_keep_their_own_advice) {
    Run run = empty_run();
    add_point(&run, "live", "10", 0.5e6);
    add_point(&run, "live", "20", 0.5e6);
    add_point(&run, "kinds", "2", 0.5e6);
    add_point(&run, "kinds", "4", 0.5e6);
    Document document = document_of(&run);
    assert_int_equal(LIST_FILTER(block, document.blocks, text_equal(block->text, "2 kinds")).count,
                     1);
}

TEST(parameters_read_as_a_person_writes_them) {
    Params params = {0};
    params_set(&params, "wave_size", "150");
    params_set(&params, "growing_waves", "2");
    params_set(&params, "frames", "1200");
    assert_string_equal(params_phrase(params), "waves of 150, 2 growing waves and 1,200 frames");
}

static Document study_of(const char *first, const char *second) {
    Run run = empty_run();
    add_point(&run, NULL, first, 1e6);
    add_point(&run, NULL, second, 2e6);
    FOR_EACH (group, run.groups) {
        group->context.study = "why";
        group->context.part = "part";
    }
    summarize_run(&run);
    run_describe(&run);
    Study study = {"why", "Why?", .answer = TEXTS("Because.")};
    LIST_PUSH(study.parts, (StudyPart){"part", "A part", TEXTS("ratio"), {0}});
    LIST_PUSH(run.studies, study);
    return report_document(&run);
}

TEST(labelled_points_are_rows_unless_they_count_something) {
    Document steps = study_of("no step", "one step");
    assert_string_equal(sentences(steps, "answer-why"), "Because.");
    assert_int_equal(first_panel(steps, "why-part").shape, SHAPE_ROWS);
    assert_contains(chart_named(steps, "why-part").alt, "2.00× for one step");
    assert_contains(table_named(steps, "why-part"), "| one step | good | 2.00×");
    Panel counts = first_panel(study_of("10 idle", "1,000 idle"), "why-part");
    assert_int_equal(counts.shape, SHAPE_LINES);
    assert_near(LIST_LAST(panel_series(&counts, "good")->points)->x, 1000, 0);
}

static Run grid_run(void) {
    Run run = empty_run();
    const double lives[] = {250, 10000, 1e6};
    TextList patterns = TEXTS("lifo", "fifo", "random", "burst");
    for (size_t i = 0; i < 9; ++i) {
        FOR_EACH (pattern, patterns) {
            add_cell(&run, *pattern, lives[i % 3], 16 << (2 * (i / 3)));
        }
    }
    return run;
}

TEST(a_micro_grid_is_a_heatmap_with_rough_cells_marked) {
    Run run = grid_run();
    Document document = document_of(&run);
    assert_int_equal(chart_named(document, "micro").panels.count, 3);
    Panel panel = first_panel(document, "micro");
    assert_int_equal(panel.x.categories.count, 12);
    assert_true(text_starts_with(LIST_LAST(panel_series(&panel, "linear")->points)->note, "~"));
    assert_false(text_starts_with(LIST_LAST(panel_series(&panel, "good")->points)->note, "~"));
    assert_contains(sentences(document, "findings"), "takes 2.00 ns with `good`");
    assert_int_equal(run.cautions.count, 1);
    assert_contains(run.cautions.items[0], "The cost of `linear` grows");
    assert_contains(chart_named(document, "micro-memory").alt, "1.00×");
    assert_presentable(document);
}

TEST(a_failed_baseline_hides_no_other_strategys_memory) {
    Run run = grid_run();
    run.groups.items->cases.items->failure = "it crashed";
    assert_int_equal(first_panel(document_of(&run), "micro-memory").x.categories.count, 12);
}

TEST(micro_claims_no_win_that_its_control_could_explain) {
    Run run = empty_run();
    add_cell(&run, "random", 21, 64);
    assert_contains(table_named(document_of(&run), "micro"), "| 1 of 1 | 0 of 1 | 1 of 1 |");
    run.groups.items->control_ns = samples_around(&(Rng){0}, 22, 0.001);
    Document document = document_of(&run);
    assert_null(strstr(table_named(document, "micro"), "| 1 of 1 | 0 of 1 | 1 of 1 |"));
    assert_contains(table_named(document, "micro"), "| control |  | 1.10× (");
    assert_contains(sentences(document, "findings"), "can't be told from its nearest rival");
}

TEST(a_charts_text_claims_no_difference_that_its_table_does_not) {
    Run run = empty_run();
    sampled_group(&run, (CaseContext){0}, 100e3);
    sampled_case(&run, "pool", "strategy", 99e3);
    assert_contains(chart_named(document_of(&run), "ratios").alt, "takes the same time as");
}

TEST(misuse_is_tallied) {
    Run run = empty_run();
    LIST_PUSH(run.misuse, (Misuse){"good", "double release", false, "corrupts", ""});
    LIST_PUSH(run.misuse, (Misuse){"good", "double release", true, "caught", ""});
    Document document = document_of(&run);
    assert_contains(chart_named(document, "misuse").alt, "In unchecked builds, 0 of 1 mistakes");
    assert_contains(table_named(document, "misuse-checked"), "| good | caught |");
    assert_presentable(document);
}

TEST(any_stretch_of_the_strategies_gives_a_report) {
    Run whole = grid_run();
    add_group(&whole, "game", 1e6);
    add_case(&whole, "broken", 1)->failure = "it crashed";
    add_case(&whole, "floor", 1e5)->reference = true;
    add_point(&whole, "live", "1", 1e6);
    add_point(&whole, "live", "2", 1e6);
    summarize_run(&whole);
    run_describe(&whole);
    Cases cases = whole.groups.items[0].cases;
    for (size_t first = 0; first < cases.count; ++first) {
        for (size_t count = 1; first + count <= cases.count; ++count) {
            whole.groups.items[0].cases = (Cases){cases.items + first, count};
            assert_presentable(report_document(&whole));
        }
    }
}

TEST(a_summary_without_samples_gives_a_report) {
    Rng rng = {0};
    Run run = synthetic_run(&rng, 30, 0.01);
    Document document = report_document(&run);
    assert_int_equal(first_panel(document, "overview").x.categories.count, 30);
    assert_presentable(document);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_advice_names_the_winner_its_tie_the_loser_and_the_break_even),
        cmocka_unit_test(the_saving_when_pre_warmed_is_labelled_and_is_the_advised_one),
        cmocka_unit_test(a_negligible_gain_is_not_advised),
        cmocka_unit_test(a_pool_that_is_slower_gets_no_code),
        cmocka_unit_test(no_winner_is_invented),
        cmocka_unit_test(what_is_modelled_is_told_apart_from_what_was_measured),
        cmocka_unit_test(a_trace_gives_a_lower_bound_and_its_call_site),
        cmocka_unit_test(each_runtime_has_its_row_its_pause_and_its_own_language),
        cmocka_unit_test(a_runtime_whose_baseline_failed_keeps_the_rest_of_the_report),
        cmocka_unit_test(the_floor_is_a_line_and_a_moving_pool_is_offered_with_its_price),
        cmocka_unit_test(an_allocator_is_not_ranked_by_what_was_asked_of_it),
        cmocka_unit_test(failures_and_a_rough_run_come_first),
        cmocka_unit_test(what_the_figures_hide_is_said),
        cmocka_unit_test(threads_tell_the_main_thread_and_the_wait),
        cmocka_unit_test(a_name_with_backticks_stays_whole_as_code),
        cmocka_unit_test(a_numeric_sweep_is_lines_in_order_with_intervals),
        cmocka_unit_test(two_sweeps_of_one_game_each_keep_their_own_advice),
        cmocka_unit_test(parameters_read_as_a_person_writes_them),
        cmocka_unit_test(labelled_points_are_rows_unless_they_count_something),
        cmocka_unit_test(a_micro_grid_is_a_heatmap_with_rough_cells_marked),
        cmocka_unit_test(a_failed_baseline_hides_no_other_strategys_memory),
        cmocka_unit_test(micro_claims_no_win_that_its_control_could_explain),
        cmocka_unit_test(a_charts_text_claims_no_difference_that_its_table_does_not),
        cmocka_unit_test(misuse_is_tallied),
        cmocka_unit_test(any_stretch_of_the_strategies_gives_a_report),
        cmocka_unit_test(a_summary_without_samples_gives_a_report),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
