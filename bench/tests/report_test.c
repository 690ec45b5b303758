// A run's document: its words follow the data, whatever part of a run it is given.
#include "report/content/run/report.h"

#include "analysis/summary.h"
#include "report/render/markdown.h"
#include "tests/synthetic.h"
#include "tests/unit.h"

enum { ROUNDS = 24, FRAMES = 600 };

static Samples samples_around(double value) {
    static Rng rng;
    Samples samples = {0};
    for (int round = 0; round < ROUNDS; ++round) {
        LIST_PUSH(samples, value * exp(0.002 * gaussian(&rng)));
    }
    return samples;
}

static Case *add_case(Run *run, const char *strategy, double frame_ns) {
    if (!run_strategy(run, strategy)) {
        LIST_PUSH(run->strategies, (StrategyNote){.name = strategy,
                                                  .summary = "a design",
                                                  .form = "strategy",
                                                  .header = "pool.h",
                                                  .option = 0,
                                                  .cxx = 0});
    }
    Case item = case_new(strategy);
    item.samples[METRIC_TOTAL] = samples_around(frame_ns * FRAMES);
    item.samples[METRIC_RAW_MAX] = samples_around(2 * frame_ns);
    case_record(&item, METRIC_MEDIAN_FRAME, frame_ns);
    case_record(&item, METRIC_P99_FRAME, 1.5 * frame_ns);
    case_record(&item, METRIC_WORST_FRAME, 2 * frame_ns);
    item.metrics[METRIC_PEAK_BYTES].value = 4096;
    item.metrics[METRIC_PLAY_ALLOCATIONS].value = 10;
    Group *group = LIST_LAST(run->groups);
    LIST_PUSH(group->cases, item);
    return LIST_LAST(group->cases);
}

static Group *add_group(Run *run, const char *scenario, double baseline_ns) {
    Group group = {.scenario = scenario, .context.alpha = 0.01, .fps = 60};
    params_set(&group.params, "frames", text_format("%d", FRAMES));
    LIST_PUSH(group.kinds, (KindUse){.name = "shot",
                                     .size = 64,
                                     .align = 8,
                                     .bytes = 64,
                                     .acquires = 5000,
                                     .peak_live = 250,
                                     .p99_live = 240});
    group.control_ns = samples_around(baseline_ns * FRAMES);
    LIST_PUSH(run->groups, group);
    add_case(run, BASELINE, baseline_ns);
    return LIST_LAST(run->groups);
}

static void add_point(Run *run, const char *key, const char *value, double pool_ns) {
    Group *group = add_group(run, "game", 1e6);
    group->context.point = key ? text_format("%s=%s", key, value) : value;
    if (key) {
        params_set(&group->context.swept, key, value);
    }
    add_case(run, "good", pool_ns);
}

// "good" takes 2 ns a pair, "linear" a tenth of a ns for each object, and the baseline 10 ns.
static void add_cell(Run *run, const char *pattern, double live, double size) {
    MicroCell cell = {.pattern = pattern, .live = live, .size = size, .context.alpha = 0.01};
    const char *const names[] = {BASELINE, "good", "linear"};
    const double times[] = {10, 2, live / 10};
    for (size_t i = 0; i < COUNT_OF(names); ++i) {
        MicroCase item = {names[i], .pair_ns = samples_around(times[i]), .peak_bytes = live * size};
        item.cut_short = times[i] > 1e4;
        item.pair_ns.count = item.cut_short ? 1 : ROUNDS;
        LIST_PUSH(cell.cases, item);
    }
    LIST_PUSH(run->micro, cell);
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
    FOR_EACH (block, document.blocks) {
        if (block->type == BLOCK_CHART) {
            assert_contains(block->chart.caption, "Test CPU, 2 cores; gcc 12");
            assert_true(text_ends_with(block->chart.alt, "."));
        }
    }
}

TEST(the_winner_its_tie_and_the_loser_are_named) {
    Run run = game_run(1e6);
    Document document = document_of(&run);
    const char *findings = sentences(document, "findings");
    assert_contains(findings, "In game, good is fastest, at 0.50×");
    assert_contains(findings, "not clearly ahead of twin; bad (1.50×) loses to none.");
    assert_contains(findings, "The largest loss is by bad in game");
    assert_contains(findings, "No frame goes over budget.");
    assert_contains(chart_named(document, "ratios").alt, "good is fastest");
    assert_contains(sentences(document, "advice"), "game: Pool with good");
    assert_contains(table_named(document, "prewarm"), "| shot | good | 250 | 240 |");
    assert_contains(block_named(document, BLOCK_CODE, "code-game").text, "250");
    const char *ranking = table_named(document, "ranking-game");
    assert_true(strstr(ranking, "| good") < strstr(ranking, "| none"));
    assert_contains(ranking, "| slower | +");
    assert_presentable(document);
}

TEST(a_negligible_gain_is_not_advised) {
    Run run = game_run(1000);
    add_group(&run, "heavy", 1e6);
    add_case(&run, "good", 0.5e6);
    Document document = document_of(&run);
    assert_string_equal(block_named(document, BLOCK_PARAGRAPH, "decision").text,
                        "Pool in heavy (with good). Do not pool in game.");
    assert_contains(sentences(document, "advice"), "game: Do not pool");
    assert_contains(table_named(document, "prewarm"), "| do not pool |");
}

TEST(no_winner_is_invented) {
    Run run = empty_run();
    add_group(&run, "game", 1e6);
    add_case(&run, "level", 0.995e6);
    const char *findings = sentences(document_of(&run), "findings");
    assert_contains(findings, "no strategy is clearly faster than none");
    assert_null(strstr(findings, "fastest"));
}

TEST(the_floor_is_a_line_and_never_the_winner) {
    Run run = game_run(1e6);
    add_case(&run, "floor", 0.25e6)->reference = true;
    Document document = document_of(&run);
    assert_contains(sentences(document, "findings"), "good is fastest");
    assert_contains(sentences(document, "findings"), "takes 0.25× the time of none");
    Panel panel = first_panel(document, "ratios");
    FOR_EACH (series, panel.series) {
        assert_string_not_equal(series->name, "floor");
    }
    assert_int_equal(panel.levels.count, 2);
}

TEST(failures_and_a_rough_run_come_first) {
    Run run = game_run(1e6);
    run.quick = true;
    add_case(&run, "broken", 1)->failure = "its digest differs from frame 7";
    Document document = document_of(&run);
    assert_string_equal(document.blocks.items[0].name, "warnings");
    assert_contains(sentences(document, "warnings"), "broken failed in game");
    assert_contains(sentences(document, "warnings"), "from frame 7");
    assert_contains(sentences(document, "warnings"), "quick run");
    assert_null(strstr(sentences(document, "findings"), "broken"));
    assert_contains(table_named(document, "ranking-game"), "| broken |  | failed |");
    assert_presentable(document);
}

TEST(what_the_figures_hide_is_said) {
    Run run = game_run(1e6);
    add_case(&run, "gc", 1e6)->samples[METRIC_RAW_MAX] = samples_around(30e6);
    add_case(&run, "late", 10e6)->metrics[METRIC_FRAMES_OVER_BUDGET].value = 3;
    LIST_PUSH(run.groups.items[0].notes, "A lifetime was assumed.");
    LIST_PUSH(run.notes, "boost is absent.");
    Document document = document_of(&run);
    const char *cautions = sentences(document, "cautions");
    assert_contains(cautions, "30.0 ms against 2.00 ms for gc in game");
    assert_contains(cautions, "A lifetime was assumed.");
    assert_contains(cautions, "boost is absent.");
    assert_contains(sentences(document, "findings"), "Frames over budget: 3 with late in game");
    assert_contains(sentences(document, "findings"), "breaks the budget, at 30.0 ms with gc");
    assert_contains(chart_named(document, "tails").caption, "Boehm GC in C");
}

TEST(threads_tell_the_main_thread_and_the_wait) {
    Run run = game_run(1e6);
    run.groups.items[0].threaded = true;
    params_set(&case_at(&run, 0, 0)->facts, "wait_frames", "3");
    const char *findings = sentences(document_of(&run), "findings");
    assert_contains(findings, "main thread's alone: with none, 1.00 ms in the mean frame");
    assert_contains(findings, "waits 3 frames (50.0 ms)");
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
    assert_contains(sentences(document, "advice"), "Pool at live=10000 (with good). Do not pool");
    assert_presentable(document);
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
    assert_contains(chart_named(steps, "why-part").alt, "2.00× (one step)");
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
    assert_contains(sentences(document, "findings"), "takes 2.00 ns with good");
    assert_contains(sentences(document, "findings"), "Slower than none: linear (in 36 cells)");
    assert_contains(chart_named(document, "micro-memory").alt, "1.00×");
    assert_presentable(document);
}

TEST(misuse_is_tallied) {
    Run run = empty_run();
    LIST_PUSH(run.misuse, (Misuse){"good", "double release", false, "corrupts", ""});
    LIST_PUSH(run.misuse, (Misuse){"good", "double release", true, "caught", ""});
    Document document = document_of(&run);
    assert_contains(chart_named(document, "misuse").alt, "Unchecked, 0 of 1 mistakes are caught");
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
        cmocka_unit_test(the_winner_its_tie_and_the_loser_are_named),
        cmocka_unit_test(a_negligible_gain_is_not_advised),
        cmocka_unit_test(no_winner_is_invented),
        cmocka_unit_test(the_floor_is_a_line_and_never_the_winner),
        cmocka_unit_test(failures_and_a_rough_run_come_first),
        cmocka_unit_test(what_the_figures_hide_is_said),
        cmocka_unit_test(threads_tell_the_main_thread_and_the_wait),
        cmocka_unit_test(a_numeric_sweep_is_lines_in_order_with_intervals),
        cmocka_unit_test(labelled_points_are_rows_unless_they_count_something),
        cmocka_unit_test(a_micro_grid_is_a_heatmap_with_rough_cells_marked),
        cmocka_unit_test(misuse_is_tallied),
        cmocka_unit_test(any_stretch_of_the_strategies_gives_a_report),
        cmocka_unit_test(a_summary_without_samples_gives_a_report),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
