// Seeded charts of every shape, awkward on purpose: no text may overlap or leave the picture.
#include "tests/unit.h"

#include "engine/random.h"
#include "report/render/draw/layout.h"
#include "tests/synthetic.h"

enum { CHARTS = 200, SHAPES = SHAPE_HEATMAP + 1 };

static size_t below(Rng *rng, size_t limit) {
    return (size_t)(rng_next(rng) % limit);
}

static const char *some_name(Rng *rng, size_t number) {
    static const char *const stems[] = {"q", "template-split", "it's_a/pool<T>", "пул 池",
                                        "none, queue, slab, freelist"};
    if (below(rng, 12) == 0) {
        return text_format("%0300zu", number);
    }
    return text_format("%s%zu", stems[below(rng, COUNT_OF(stems))], number);
}

static Point some_point(Rng *rng, double x, double size, double decades) {
    double value = below(rng, 15) == 0 ? NAN : size * pow(10, decades * uniform(rng));
    double spread = below(rng, 10) == 0 ? 20 : 1.05;
    return (Point){.x = x,
                   .y = {value, value / spread, value * spread},
                   .note = below(rng, 8) == 0 ? "cut short" : NULL};
}

static Panel some_panel(Rng *rng, Shape shape) {
    Panel panel = {.title = below(rng, 2) ? some_name(rng, 0) : NULL,
                   .shape = shape,
                   .x = {.label = "live objects", .unit = UNIT_COUNT},
                   .y = {.label = "time", .unit = (Unit)below(rng, 5), .better = BETTER_LOWER}};
    size_t points = shape == SHAPE_BARS || shape == SHAPE_SCATTER ? 1
                    : shape == SHAPE_LINES                        ? 1 + below(rng, 60)
                                                                  : 1 + below(rng, 5);
    bool by_category = points > 1 ? shape != SHAPE_LINES : shape == SHAPE_HEATMAP;
    for (size_t i = 0; i < points && by_category; ++i) {
        LIST_PUSH(panel.x.categories, some_name(rng, i));
    }
    double size = pow(10, 8 * uniform(rng) - 2);
    double decades = (double)below(rng, 5);
    for (size_t row = 1 + below(rng, 14); row > 0; --row) {
        Series *series = panel_series(&panel, some_name(rng, row));
        for (size_t i = 0; i < points; ++i) {
            double x = shape == SHAPE_SCATTER ? 1000 * uniform(rng) : (double)i;
            LIST_PUSH(series->points, some_point(rng, x, size, decades));
        }
    }
    LIST_PUSH(panel.levels, (Guide){size, "budget"});
    return panel;
}

static Chart some_chart(Rng *rng, Shape shape) {
    Chart chart = {.title = some_name(rng, 0), .caption = "A machine", .columns = below(rng, 4)};
    for (size_t panels = 1 + below(rng, 3); panels > 0; --panels) {
        LIST_PUSH(chart.panels, some_panel(rng, shape));
    }
    return chart;
}

static void assert_legible(const Drawing *drawing, size_t seed) {
    Box *boxes = NEW(Box, drawing->labels.count);
    for (size_t i = 0; i < drawing->labels.count; ++i) {
        const Label *label = &drawing->labels.items[i];
        Box box = boxes[i] = label_box(label);
        if (!(box.left >= 0 && box.left + box.width <= drawing->width && box.top >= 0 &&
              box.top + box.height <= drawing->height)) {
            fail_msg("chart %zu: '%s' is cut off", seed, label->text);
        }
        for (size_t j = 0; j < i; ++j) {
            if (boxes_overlap(box, boxes[j])) {
                fail_msg("chart %zu: '%s' overlaps '%s'", seed, label->text,
                         drawing->labels.items[j].text);
            }
        }
    }
}

TEST(text_never_overlaps_or_leaves_the_picture) {
    for (size_t seed = 0; seed < CHARTS; ++seed) {
        MemoryMark mark = memory_mark();
        Rng rng = {seed};
        Chart chart = some_chart(&rng, (Shape)(seed % SHAPES));
        Drawing drawing = layout_natural(&chart, seed % 2 ? README_WIDTH : PHONE_WIDTH);
        assert_legible(&drawing, seed);
        memory_free_since(mark);
    }
}

TEST(a_fitted_chart_has_the_proportions_asked_for) {
    for (size_t seed = 0; seed < SHAPES; ++seed) {
        Rng rng = {seed};
        Chart chart = some_chart(&rng, (Shape)seed);
        Drawing drawing = layout_fitted(&chart, 800, 450);
        assert_near(drawing.height / drawing.width, 450.0 / 800, 1e-9);
        assert_legible(&drawing, seed);
    }
}

static Drawing two_rows_in(Unit unit, Interval first, Interval second) {
    Panel *panel = NEW(Panel, 1);
    *panel = (Panel){.y = {.label = "time", .unit = unit}};
    panel_add_row(panel, "a", NULL, first, NULL);
    panel_add_row(panel, "b", NULL, second, NULL);
    return layout_natural(&(Chart){.title = "Two", .panels = {panel, 1}}, README_WIDTH);
}

static Drawing two_rows(Interval first, Interval second) {
    return two_rows_in(UNIT_NANOSECONDS, first, second);
}

static bool says(Drawing drawing, const char *words) {
    FOR_EACH (label, drawing.labels) {
        if (strstr(label->text, words)) {
            return true;
        }
    }
    return false;
}

TEST(a_logarithmic_axis_says_so_and_never_hides_a_zero) {
    assert_true(says(two_rows(exactly(4e4), exactly(9e8)), "log scale"));
    assert_true(says(two_rows(exactly(4e4), exactly(9e8)), "40.0 µs"));
    assert_false(says(two_rows(exactly(4), exactly(9)), "log scale"));
    assert_false(says(two_rows(exactly(0), exactly(9e8)), "log scale"));
}

TEST(the_ticks_of_every_unit_name_it) {
    static const char *const ticks[] = {
        [UNIT_NANOSECONDS] = "20 µs", [UNIT_MICROSECONDS] = "20 ms", [UNIT_BYTES] = "20 KiB",
        [UNIT_COUNT] = "20k",         [UNIT_RATIO] = "20,000×",      [UNIT_SHARE] = "2,000,000%"};
    for (Unit unit = 0; unit < COUNT_OF(UNIT_NAMES); ++unit) {
        assert_true(says(two_rows_in(unit, exactly(0), exactly(33000)), ticks[unit]));
    }
    assert_true(says(two_rows_in(UNIT_MICROSECONDS, exactly(-0.33), exactly(0.11)), "-200 ns"));
}

TEST(an_interval_that_runs_off_the_edge_ends_in_an_arrow) {
    assert_int_equal(two_rows(exactly(4), (Interval){9, 8, 10}).key_lines.traces.count, 0);
    assert_int_equal(two_rows(exactly(4), (Interval){9, 8, 900}).key_lines.traces.count, 1);
}

TEST(a_strategy_keeps_its_colour_in_any_company) {
    Style alone = styles_for(TEXTS("slab"), 0, (Params){0}).items[0];
    const Style *among = styles_for(TEXTS("mine", "none", "slab"), 0, (Params){0}).items;
    assert_int_equal(among[2].color.light, alone.color.light);
    assert_int_not_equal(among[1].color.light, alone.color.light);
    assert_int_equal(among[0].color.light,
                     styles_for(TEXTS("queue", "mine"), 0, (Params){0}).items[1].color.light);
}

TEST(a_strategy_outside_c_brings_its_colour) {
    Params colours = {0};
    params_set(&colours, "hidden", "#a0289b,#e08adb");
    Color color = styles_for(TEXTS("slab", "hidden"), 0, colours).items[1].color;
    assert_int_equal(color.light, 0xa0289b);
    assert_int_equal(color.dark, 0xe08adb);
}

TEST(each_name_in_a_scatter_is_nearest_to_its_own_point) {
    static const double places[][2] = {{40, 0.945}, {52, 1},     {56, 1.026}, {60, 0.986},
                                       {60, 0.975}, {64, 0.974}, {64, 0.971}, {60, 0.925},
                                       {64, 0.921}, {68, 0.931}};
    Panel panel = {.shape = SHAPE_SCATTER, .y = {.unit = UNIT_RATIO}};
    for (size_t i = 0; i < COUNT_OF(places); ++i) {
        double y = places[i][1];
        panel_add_point(&panel, text_format("pool-%zu", i),
                        (Point){.x = places[i][0], .y = {y, y - 0.015, y + 0.015}});
    }
    Drawing drawing = layout_natural(&(Chart){.panels = {&panel, 1}}, PHONE_WIDTH);
    const Layer *layer = drawing.layers.items;
    for (size_t own = 0; own < COUNT_OF(places); ++own) {
        const char *name = panel.series.items[own].name;
        const Label *label = LIST_FIND(each, drawing.labels, text_equal(each->text, name));
        assert_non_null(label);
        Box box = label_box(label);
        Samples distances =
            LIST_MAP(Samples, place, AS_LIST(places),
                     hypot(fmax(0, fabs(layer_x(layer, (*place)[0]) - box.left - box.width / 2) -
                                       box.width / 2),
                           layer_y(layer, (*place)[1]) - label->y));
        // Points that touch share a label.
        assert_true(distances.items[own] < LIST_SORTED(far, distances, *far).items[0] + 4);
        assert_true(distances.items[own] < 25);
    }
}

TEST(the_legend_has_a_line_in_its_own_colour_and_as_a_backdrop) {
    Points points = {.items = (Point[]){{.x = 0, .y = exactly(1)}, {.x = 1, .y = exactly(2)}},
                     .count = 2};
    Series lines[] = {{.name = "none", .backdrop = true, .points = points},
                      {.name = "slab", .points = points}};
    Panel panel = {.title = "slab", .shape = SHAPE_LINES, .series = {lines, 2}};
    Drawing drawing =
        layout_natural(&(Chart){.title = "Frames", .panels = {&panel, 1}}, PHONE_WIDTH);
    const Trace *keys = drawing.key_lines.traces.items;
    assert_int_equal(drawing.key_lines.traces.count, 2);
    assert_int_equal(keys[0].style.color.light,
                     styles_for(TEXTS("none"), 0, (Params){0}).items->color.light);
    assert_int_equal(keys[1].style.color.light, INKS[INK_BACKDROP].light);
}

TEST(thinning_keeps_a_spike) {
    Points points = {0};
    for (int i = 0; i < 10000; ++i) {
        LIST_PUSH(points, (Point){.x = i, .y = exactly(i == 4321 ? 50 : 1)});
    }
    Points thinned = points_thin(points, 100);
    assert_in_range(thinned.count, 100, 200);
    size_t spikes = 0;
    FOR_EACH (point, thinned) {
        spikes += point->x == 4321 && point->y.value == 50;
    }
    assert_int_equal(spikes, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_never_overlaps_or_leaves_the_picture),
        cmocka_unit_test(a_fitted_chart_has_the_proportions_asked_for),
        cmocka_unit_test(a_logarithmic_axis_says_so_and_never_hides_a_zero),
        cmocka_unit_test(the_ticks_of_every_unit_name_it),
        cmocka_unit_test(an_interval_that_runs_off_the_edge_ends_in_an_arrow),
        cmocka_unit_test(a_strategy_keeps_its_colour_in_any_company),
        cmocka_unit_test(a_strategy_outside_c_brings_its_colour),
        cmocka_unit_test(each_name_in_a_scatter_is_nearest_to_its_own_point),
        cmocka_unit_test(the_legend_has_a_line_in_its_own_colour_and_as_a_backdrop),
        cmocka_unit_test(thinning_keeps_a_spike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
