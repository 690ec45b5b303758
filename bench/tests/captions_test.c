// The reference run's charts and captions are about what its advice says.
#include "tests/unit.h"

#include "analysis/advice.h"
#include "formats/run/run_files.h"
#include "report/content/run/labels.h"
#include "report/content/run/report.h"
#include "report/content/run/words.h"
#include "report/render/markdown.h"

static Run run;
static Document document;
static GroupList games;

static int read_reference(void **state) {
    (void)state;
    if (!run_read("results/reference", &run, &(Error){0})) {
        return 1;
    }
    run_describe(&run);
    document = report_document(&run);
    games = plain_groups(&run);
    return 0;
}

static const Block *block_of(BlockType type, const char *stem, const Group *group) {
    const char *name = chart_name(text_format("%s %s", stem, group ? group_key(games, group) : ""));
    const Block *found =
        LIST_FIND(block, document.blocks, block->type == type && text_equal(block->name, name));
    assert_non_null(found);
    return found;
}

static const Group *game_named(const char *name) {
    FOR_EACH (game, games) {
        if (text_equal(group_name(games, *game), name)) {
            return *game;
        }
    }
    fail_msg("no game is named %s", name);
    return run.groups.items;
}

TEST(each_alt_text_is_one_short_sentence) {
    FOR_EACH (block, document.blocks) {
        const char *alt = block->chart.alt;
        if (alt &&
            (!text_ends_with(alt, ".") || text_matches(alt, "(?<!vs)\\. |last point|.{200}"))) {
            fail_msg("%s: %s", block->name, alt);
        }
    }
}

TEST(the_headline_draws_the_advised_pool_with_the_figures_of_its_evidence) {
    Chart chart = block_of(BLOCK_CHART, "frames", NULL)->chart;
    size_t quoted = 0;
    FOR_EACH (panel, chart.panels) {
        const Group *group = game_named(panel->title);
        const char *evidence = table_markdown(&block_of(BLOCK_TABLE, "evidence", group)->table);
        assert_string_equal(panel->series.items[1].name, group->advice.best);
        if (group->advice.decision.gain == GAIN_WORST) {
            assert_contains(evidence, show_time(panel_extreme(panel, true).value));
        }
        if (strstr(chart.alt, panel->title)) {
            assert_contains(chart.alt, group->advice.best);
            assert_contains(evidence, text_capture(chart.alt, "([\\d.]+ (ms|µs))"));
            ++quoted;
        }
    }
    assert_int_equal(quoted, 1);
}

TEST(a_game_s_captions_quote_its_advised_pool) {
    FOR_EACH (game, games) {
        assert_contains(block_of(BLOCK_CHART, "frames", *game)->chart.alt,
                        text_format(" %s", (*game)->advice.best));
    }
}

TEST(a_pause_is_drawn_and_says_whether_it_was_extrapolated) {
    GroupList paused = LIST_FILTER(game, games, (*game)->advice.decision.gain == GAIN_PAUSE);
    assert_true(paused.count > 0);
    FOR_EACH (game, paused) {
        Chart chart = block_of(BLOCK_CHART, "frames", *game)->chart;
        const Guide *level = LIST_FIND(guide, chart.panels.items->levels,
                                       guide->at == (*game)->advice.measured.pause_ns.value);
        assert_non_null(level);
        assert_int_equal(strstr(level->label, "extrapolated") != NULL,
                         pause_is_extrapolated(*game));
        assert_int_equal(strstr(chart.alt, "extrapolated") != NULL, pause_is_extrapolated(*game));
    }
}

TEST(the_bomb_s_spike_is_labelled) {
    const Group *game = game_named("bullet-hell (C)");
    const Panel *baseline = block_of(BLOCK_CHART, "frames", game)->chart.panels.items;
    const Point *spike = LIST_FIND(point, baseline->series.items->points, point->note);
    assert_non_null(spike);
    assert_contains(spike->note, show_time(panel_extreme(baseline, true).value));
    assert_contains(spike->note, "objects go");
}

TEST(each_advised_pool_is_explained_before_the_first_fold) {
    const Block *pools = block_of(BLOCK_LIST, "advised-pools", NULL);
    assert_true(pools < LIST_FIND(block, document.blocks, block->type == BLOCK_HEADING));
    FOR_EACH (game, games) {
        if (is_advised(&(*game)->advice.decision)) {
            assert_contains(text_join(pools->items, "\n"),
                            group_strategy(&run, *game, (*game)->advice.best)->summary);
        }
    }
}

TEST(hidden_brings_its_colour_to_every_chart) {
    Params colours = block_of(BLOCK_CHART, "frames", NULL)->chart.colours;
    assert_non_null(params_text(colours, "hidden"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_alt_text_is_one_short_sentence),
        cmocka_unit_test(the_headline_draws_the_advised_pool_with_the_figures_of_its_evidence),
        cmocka_unit_test(a_game_s_captions_quote_its_advised_pool),
        cmocka_unit_test(a_pause_is_drawn_and_says_whether_it_was_extrapolated),
        cmocka_unit_test(the_bomb_s_spike_is_labelled),
        cmocka_unit_test(each_advised_pool_is_explained_before_the_first_fold),
        cmocka_unit_test(hidden_brings_its_colour_to_every_chart),
    };
    return cmocka_run_group_tests(tests, read_reference, NULL);
}
