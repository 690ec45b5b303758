// A run in the terminal.
#include <string.h>

#include "base/units.h"
#include "base/utf8.h"
#include "report/content/run/advice_blocks.h"
#include "report/content/run/cautions.h"
#include "report/content/run/findings.h"
#include "report/content/run/micro_tables.h"
#include "report/content/run/misuse_blocks.h"
#include "report/content/run/report.h"
#include "report/content/run/tables.h"
#include "report/render/document_print.h"
#include "report/render/terminal.h"

enum { MAX_ROWS = 60, NARROWEST_TEXT = 8, COLUMN_GAP = 2 };

// Keeps both ends, since names often differ only in one of them.
static const char *shortened(const char *text, size_t width) {
    size_t length = strlen(text);
    const char *result = text;
    for (size_t kept = length < 4 * width ? length : 4 * width; utf8_width(result) > width;
         --kept) {
        size_t head = kept / 2;
        size_t tail = length - (kept - head);
        while (head > 0 && (text[head] & 0xC0) == 0x80) {
            --head;
        }
        while ((text[tail] & 0xC0) == 0x80) {
            ++tail;
        }
        result = text_format("%.*s…%s", (int)head, text, text + tail);
    }
    return result;
}

static size_t column_width(const Table *table, size_t column) {
    size_t width = utf8_width(table->headers.items[column]);
    FOR_EACH (row, table->rows) {
        size_t own = utf8_width(row_cell(row, column).text);
        width = own > width ? own : width;
    }
    return width;
}

// Shortens the widest columns of text until the table fits. Figures are never cut.
static void fit_columns(Table *table) {
    size_t count = table->headers.count;
    size_t *widths = NEW(size_t, count);
    size_t total = 0;
    for (size_t i = 0; i < count; ++i) {
        size_t width = column_width(table, i);
        total += COLUMN_GAP + width;
        widths[i] = table_column_is_numeric(table, i) ? 0 : width;
    }
    for (; total > TERMINAL_COLUMNS; --total) {
        size_t widest = 0;
        for (size_t i = 1; i < count; ++i) {
            widest = widths[i] > widths[widest] ? i : widest;
        }
        widths[widest] -= widths[widest] > NARROWEST_TEXT;
    }
    FOR_EACH (row, table->rows) {
        for (size_t i = 0; i < count && i < row->cells.count; ++i) {
            Cell *cell = &row->cells.items[i];
            cell->text = widths[i] > 0 ? shortened(cell->text, widths[i]) : cell->text;
        }
    }
}

static void fit_table(Table *table) {
    if (table->rows.count > MAX_ROWS) {
        table->title = text_format("%s (the first %d of %zu rows)",
                                   table->title ? table->title : "", MAX_ROWS, table->rows.count);
        table->rows.count = MAX_ROWS;
    }
    table->title = table->title ? shortened(table->title, TERMINAL_COLUMNS) : NULL;
    fit_columns(table);
}

static void add_table(Document *document, Table table, const char *title) {
    table.title = title;
    document_table(document, table);
}

static void add_study_tables(Document *document, const Run *run, const Study *study) {
    FOR_EACH (part, study->parts) {
        add_table(document, points_table(groups_of_part(run, study, part), part->chart, true),
                  part->title);
        document_table(document, micro_ranking_table(cells_of_part(run, study, part)));
    }
    document_table(document, misuse_table(run, false, true));
    document_table(document, misuse_table(run, true, true));
}

static void add_rankings(Document *document, const Run *run) {
    GroupList plain = plain_groups(run);
    FOR_EACH (group, plain) {
        add_table(document, ranking_table(*group, true),
                  text_format("%s (%s a frame at %g fps; late counts the frames over that)",
                              group_name(plain, *group), show_time(group_budget_ns(*group)),
                              (*group)->fps));
        const char *threads = finding_of_threads(*group);
        if (threads) {
            document_paragraph(document, threads);
        }
    }
    GroupLists sweeps = swept_groups(run);
    FOR_EACH (sweep, sweeps) {
        add_table(document, points_table(*sweep, TEXTS("worst_frame"), true),
                  sweep->items[0]->scenario);
    }
    document_table(document, micro_ranking_table(cells_of_part(run, NULL, NULL)));
    // Several studies' tables would push their answers off the screen.
    FOR_EACH (study, run->studies) {
        if (run->studies.count == 1) {
            add_study_tables(document, run, study);
        }
    }
}

void report_print(const Run *run) {
    Document document = {0};
    advice_add(&document, run, true);
    FOR_EACH (study, run->studies) {
        document_heading(&document, 2, study->name);
        document_paragraph(&document, study->question);
        document_list(&document, study->answer);
    }
    TextList cautions = warnings_of(run);
    text_list_add_all(&cautions, cautions_of(run));
    if (cautions.count > 0) {
        document_heading(&document, 2, "Cautions");
        document_list(&document, cautions);
    }
    add_rankings(&document, run);
    FOR_EACH (block, document.blocks) {
        if (block->type == BLOCK_TABLE) {
            fit_table(&block->table);
        }
    }
    document_print(&document, stdout);
}
