#include "report/content/run/misuse_blocks.h"

#include <math.h>
#include <string.h>

#include "report/content/run/captions.h"

typedef struct {
    const char *outcome;
    double shade; // as a heatmap takes it: below 1 is good, above it bad
    Tone tone;
} Look;

static const Look LOOKS[] = {{"caught", 0.25, TONE_GOOD},
                             {"survived", 1, TONE_PLAIN},
                             {"crashed", 1.3, TONE_BAD},
                             {"corrupts", 4, TONE_BAD}};

static Look look_of(const Misuse *misuse) {
    for (size_t i = 0; i < COUNT_OF(LOOKS); ++i) {
        if (text_equal(LOOKS[i].outcome, misuse->outcome)) {
            return LOOKS[i];
        }
    }
    return (Look){misuse->outcome, 1, TONE_PLAIN};
}

static const Misuse *misuse_find(const Run *run, const char *strategy, const char *mistake,
                                 bool checked) {
    FOR_EACH (misuse, run->misuse) {
        if (misuse->checked == checked && text_equal(misuse->strategy, strategy) &&
            text_equal(misuse->mistake, mistake)) {
            return misuse;
        }
    }
    return NULL;
}

typedef struct {
    const char *title;
    TextList designs, mistakes;
} Grid;

static Grid grid_of(const Run *run, bool checked) {
    Grid grid = {.title = checked ? "Checked build" : "Unchecked build"};
    FOR_EACH (misuse, run->misuse) {
        if (misuse->checked == checked) {
            text_list_add_once(&grid.designs, misuse->strategy);
            text_list_add_once(&grid.mistakes, misuse->mistake);
        }
    }
    return grid;
}

Table misuse_table(const Run *run, bool checked, bool brief) {
    Grid grid = grid_of(run, checked);
    Table table = {.title = grid.title, .headers = TEXTS("design")};
    FOR_EACH (mistake, grid.mistakes) {
        const char *after = strstr(*mistake, "after ");
        LIST_PUSH(table.headers, !brief  ? *mistake
                                 : after ? after
                                         : text_split(*mistake, " ").items[0]);
    }
    FOR_EACH (design, grid.designs) {
        table_row(&table, *design);
        table_text(&table, *design);
        FOR_EACH (mistake, grid.mistakes) {
            const Misuse *misuse = misuse_find(run, *design, *mistake, checked);
            table_text(&table, misuse ? misuse->outcome : "");
            table_tone(&table, misuse ? look_of(misuse).tone : TONE_PLAIN);
        }
    }
    return table;
}

static Panel misuse_panel(const Run *run, bool checked) {
    Grid grid = grid_of(run, checked);
    Panel panel = {.title = grid.title, .shape = SHAPE_HEATMAP, .x.categories = grid.mistakes};
    FOR_EACH (design, grid.designs) {
        Series row = {.name = *design, .strategy = *design};
        for (size_t i = 0; i < grid.mistakes.count; ++i) {
            const Misuse *misuse = misuse_find(run, *design, grid.mistakes.items[i], checked);
            if (misuse) {
                LIST_PUSH(row.points,
                          (Point){(double)i, exactly(NAN), misuse->outcome, look_of(misuse).shade});
            }
        }
        LIST_PUSH(panel.series, row);
    }
    return panel;
}

static const char *tally(const Run *run, bool checked) {
    return text_format("%s, %zu of %zu mistakes are caught and %zu corrupt silently.",
                       checked ? "Checked" : "Unchecked", misuse_count(run, checked, "caught"),
                       misuse_count(run, checked, NULL), misuse_count(run, checked, "corrupts"));
}

Chart misuse_chart(const Run *run) {
    Chart chart = {.name = "misuse",
                   .title = "What each mistake does to each design",
                   .subtitle = "Caught: stopped at the mistake, with a message. Survived: no harm "
                               "showed. Crashed: stopped with no message, or only later. Corrupts: "
                               "play goes on with damaged objects.",
                   .caption = misuse_caption(run)};
    TextList tallies = {0};
    for (int checked = 0; checked <= 1; ++checked) {
        Panel panel = misuse_panel(run, checked);
        if (panel.series.count > 0) {
            LIST_PUSH(chart.panels, panel);
            LIST_PUSH(tallies, tally(run, checked));
        }
    }
    chart.alt = text_join(tallies, " ");
    return chart;
}
