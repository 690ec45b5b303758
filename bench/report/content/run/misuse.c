#include "report/content/run/misuse.h"

#include "report/content/run/captions.h"
#include "report/content/run/words.h"

// As a heatmap takes it: below 1 is good, above it bad.
static double shade_of(const char *outcome) {
    static const struct {
        const char *outcome;
        double shade;
    } SHADES[] = {{"caught", 0.25}, {"crashed", 1.3}, {"corrupts", 4}};
    for (size_t i = 0; i < COUNT_OF(SHADES); ++i) {
        if (text_equal(SHADES[i].outcome, outcome)) {
            return SHADES[i].shade;
        }
    }
    return 1;
}

static Panel misuse_panel(const Run *run, bool checked) {
    Panel panel = {.title = checked ? "Checked build" : "Unchecked build", .shape = SHAPE_HEATMAP};
    FOR_EACH (misuse, run->misuse) {
        if (misuse->checked == checked) {
            text_list_add_once(&panel.x.categories, misuse->mistake);
            Point cell = {.x = (double)text_list_index(panel.x.categories, misuse->mistake),
                          .y = exactly(NAN),
                          .note = misuse->outcome,
                          .shade = shade_of(misuse->outcome)};
            panel_add_point(&panel, misuse->strategy, cell);
        }
    }
    return panel;
}

Table misuse_table(const Run *run, bool checked) {
    Panel panel = misuse_panel(run, checked);
    Table table = {.title = panel.title,
                   .headers = LIST_CONCAT(TEXTS("design"), panel.x.categories)};
    FOR_EACH (design, panel.series) {
        table_row(&table, design->name);
        table_text(&table, design->name);
        for (size_t column = 0; column < panel.x.categories.count; ++column) {
            const Point *cell = LIST_FIND(point, design->points, point->x == (double)column);
            table_text(&table, cell ? cell->note : "");
            if (cell && cell->shade != 1) {
                table_tone(&table, cell->shade < 1 ? TONE_GOOD : TONE_BAD);
            }
        }
    }
    return table;
}

TextList misuse_findings(const Run *run) {
    TextList sentences = {0};
    for (int checked = 0; checked <= 1; ++checked) {
        if (misuse_count(run, checked, NULL) > 0) {
            say(&sentences,
                "In %s builds, %zu of %zu mistakes are caught, and %zu silently corrupt "
                "objects.",
                checked ? "checked" : "unchecked", misuse_count(run, checked, "caught"),
                misuse_count(run, checked, NULL), misuse_count(run, checked, "corrupts"));
        }
    }
    TextList missed = {0};
    FOR_EACH (misuse, run->misuse) {
        if (misuse->checked && text_equal(misuse->outcome, "corrupts")) {
            text_list_add_once(&missed, misuse->mistake);
        }
    }
    if (missed.count > 0) {
        say(&sentences, "What the checks miss is %s.", text_join_and(missed));
    }
    return sentences;
}

Chart misuse_chart(const Run *run) {
    TextList findings = misuse_findings(run);
    Chart chart = {.name = "misuse",
                   .title = "What each mistake does to each design",
                   .subtitle = "Caught: stopped at the mistake, with a message. Survived: no harm "
                               "showed. Crashed: stopped with no message, or only later. Corrupts: "
                               "play goes on with damaged objects.",
                   .alt = findings.count > 0 ? findings.items[0] : NULL,
                   .alt_only = true,
                   .caption =
                       caption_of(run, "Checked builds define POOL_CHECKED and, but for those "
                                       "on Boehm GC in C, run under AddressSanitizer")};
    LIST_PUSH(chart.panels, misuse_panel(run, false));
    LIST_PUSH(chart.panels, misuse_panel(run, true));
    return chart;
}
