// A docs writer's own names for strategies, benchmarks and files. Each list is copied before it is
// changed, since the document that the block came from may be asked for again.
#include "report/publish/excerpt.h"

#include <glib.h>
#include <string.h>

typedef struct {
    Params renames;
    TextList used;
} Renamer;

static bool joins_a_name(char letter) {
    return g_ascii_isalnum(letter) || letter == '_' || letter == '-';
}

// Whole names only, the longest first, and never what was put in.
static void rename_text(Renamer *renamer, const char **text) {
    Buffer out = {0};
    for (const char *rest = *text; rest && *rest;) {
        const Param *match = NULL;
        FOR_EACH (rename, renamer->renames) {
            if ((rest == *text || !joins_a_name(rest[-1])) && text_starts_with(rest, rename->key) &&
                !joins_a_name(rest[strlen(rename->key)]) &&
                (!match || strlen(rename->key) > strlen(match->key))) {
                match = rename;
            }
        }
        if (match) {
            text_list_add_once(&renamer->used, match->key);
            buffer_add(&out, match->text);
            rest += strlen(match->key);
        } else {
            buffer_add_bytes(&out, rest++, 1);
        }
    }
    *text = *text ? buffer_text(&out) : NULL;
}

static void rename_texts(Renamer *renamer, TextList *texts) {
    *texts = LIST_COPY(*texts);
    FOR_EACH (text, *texts) {
        rename_text(renamer, text);
    }
}

// Where names are set as code, a "list" or a "queue" that is not stays an ordinary word.
static void rename_prose(Renamer *renamer, const Block *block, const char **text) {
    Buffer out = {0};
    Spans spans = block_spans(block, *text);
    FOR_EACH (span, spans) {
        const char *renamed = span->text;
        if (span->code ? params_text(renamer->renames, renamed) != NULL : !block->code_spans) {
            rename_text(renamer, &renamed);
        }
        buffer_add(&out, span->code && renamed == span->text ? as_code(renamed) : renamed);
    }
    *text = buffer_text(&out);
}

static void rename_panel(Renamer *renamer, Panel *panel, bool by_palette) {
    rename_text(renamer, &panel->title);
    rename_text(renamer, &panel->y.label);
    rename_texts(renamer, &panel->x.categories);
    panel->levels = LIST_COPY(panel->levels);
    FOR_EACH (level, panel->levels) {
        rename_text(renamer, &level->label);
    }
    panel->series = LIST_COPY(panel->series);
    FOR_EACH (series, panel->series) {
        series->strategy = series->strategy || by_palette ? series->strategy : series->name;
        rename_text(renamer, &series->name);
    }
}

static void rename_chart(Renamer *renamer, Chart *chart) {
    rename_text(renamer, &chart->title);
    rename_text(renamer, &chart->subtitle);
    rename_text(renamer, &chart->alt);
    rename_texts(renamer, &chart->palette);
    chart->panels = LIST_COPY(chart->panels);
    FOR_EACH (panel, chart->panels) {
        rename_panel(renamer, panel, chart->palette.count > 0);
    }
}

static void rename_table(Renamer *renamer, Table *table) {
    rename_text(renamer, &table->title);
    rename_texts(renamer, &table->headers);
    table->rows = LIST_COPY(table->rows);
    FOR_EACH (row, table->rows) {
        row->cells = LIST_COPY(row->cells);
        FOR_EACH (cell, row->cells) {
            rename_text(renamer, &cell->text);
        }
    }
}

bool block_rename(Block *block, Params renames, Error *error) {
    Renamer renamer = {.renames = renames};
    rename_chart(&renamer, &block->chart);
    rename_table(&renamer, &block->table);
    if (block->type == BLOCK_PARAGRAPH) {
        rename_prose(&renamer, block, &block->text);
    }
    block->items = LIST_COPY(block->items);
    FOR_EACH (item, block->items) {
        rename_prose(&renamer, block, item);
    }
    const Param *unused = LIST_FIND(rename, renames, !text_list_has(renamer.used, rename->key));
    return !unused ||
           FAIL(error, "'%s' shows nothing named '%s' to rename", block->name, unused->key);
}
