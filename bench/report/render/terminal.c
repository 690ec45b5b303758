#include "report/render/terminal.h"

#include <glib.h>
#include <string.h>

#include "base/progress.h"
#include "base/utf8.h"
#include "report/render/escape.h"

enum { TERMINAL_COLUMNS = 100, MAX_ROWS = 60, NARROWEST_TEXT = 8, COLUMN_GAP = 2 };
static const char BOLD[] = "1";
static const char *const TONE_CODES[] = {NULL, "32", "31", "2"};

static const char *styled(FILE *stream, const char *code, const char *text) {
    return code && stream_takes_color(stream) ? text_format("\033[%sm%s\033[0m", code, text) : text;
}

void terminal_heading(FILE *stream, const char *text) {
    fprintf(stream, "%s\n", styled(stream, BOLD, escape_controls(text)));
}

void terminal_paragraph(FILE *stream, const char *lead, const char *text) {
    size_t indent = utf8_width(lead);
    size_t column = indent;
    fputs(lead, stream);
    TextList words = text_split(escape_controls(text), " ");
    FOR_EACH (word, words) {
        size_t width = utf8_width(*word);
        if (column > indent && column + 1 + width > TERMINAL_COLUMNS) {
            fprintf(stream, "\n%*s", (int)indent, "");
            column = indent;
        }
        fprintf(stream, "%s%s", column > indent ? " " : "", *word);
        column += width + (column > indent);
    }
    fputc('\n', stream);
}

typedef struct {
    size_t width;
    bool numeric;
} Column;

// Keeps both ends, since names often differ only in one of them.
static const char *shortened(const char *text, size_t width) {
    const char *result = text;
    glong length = g_utf8_strlen(text, -1);
    for (glong kept = MIN(length, (glong)width); kept >= 0 && utf8_width(result) > width; --kept) {
        result = text_format("%.*s…%s", (int)(g_utf8_offset_to_pointer(text, kept / 2) - text),
                             text, g_utf8_offset_to_pointer(text, length - (kept + 1) / 2));
    }
    return result;
}

static void print_row(FILE *stream, const Row *row, const Column *columns, size_t count) {
    size_t pending = 0;
    for (size_t i = 0; i < count; ++i) {
        Cell cell = row_cell(row, i);
        const char *text = shortened(escape_controls(cell.text), columns[i].width);
        size_t spare = columns[i].width - utf8_width(text);
        pending += COLUMN_GAP + (columns[i].numeric ? spare : 0);
        if (*text) {
            fprintf(stream, "%*s%s", (int)pending, "", styled(stream, TONE_CODES[cell.tone], text));
            pending = 0;
        }
        pending += columns[i].numeric ? 0 : spare;
    }
    fputc('\n', stream);
}

// Narrows the widest columns of text until the table fits. Figures are never cut.
static void print_table(const Table *table, FILE *stream, size_t room) {
    size_t count = table->headers.count;
    Column *columns = NEW(Column, count);
    Row header = {0};
    size_t total = 0;
    for (size_t i = 0; i < count; ++i) {
        LIST_PUSH(header.cells, (Cell){.text = table->headers.items[i], .tone = TONE_FAINT});
        columns[i].width = utf8_width(escape_controls(table->headers.items[i]));
        columns[i].numeric = table_column_is_numeric(table, i);
        FOR_EACH (row, table->rows) {
            size_t width = utf8_width(escape_controls(row_cell(row, i).text));
            columns[i].width = MAX(columns[i].width, width);
        }
        total += COLUMN_GAP + columns[i].width;
    }
    for (; total > room; --total) {
        Column *widest = &(Column){.width = NARROWEST_TEXT};
        for (size_t i = 0; i < count; ++i) {
            widest = !columns[i].numeric && columns[i].width > widest->width ? &columns[i] : widest;
        }
        --widest->width;
    }
    if (table->title) {
        terminal_heading(stream, shortened(escape_controls(table->title), room));
    }
    print_row(stream, &header, columns, count);
    FOR_EACH (row, table->rows) {
        print_row(stream, row, columns, count);
    }
}

void table_print(const Table *table, FILE *stream) {
    print_table(table, stream, INT_MAX);
}

static const char *plain(const Block *block, const char *text) {
    return block->code_spans ? without_code_marks(text) : text;
}

static void print_block(const Block *block, FILE *stream) {
    if (block->type == BLOCK_HEADING) {
        terminal_heading(stream, block->text);
    } else if (block->type == BLOCK_PARAGRAPH) {
        terminal_paragraph(stream, "", plain(block, block->text));
    } else if (block->type == BLOCK_TABLE) {
        Table start = block->table;
        start.rows.count = MIN(start.rows.count, MAX_ROWS);
        print_table(&start, stream, TERMINAL_COLUMNS);
        if (block->table.rows.count > MAX_ROWS) {
            fprintf(stream, "  and %zu more in the report\n", block->table.rows.count - MAX_ROWS);
        }
    } else if (block->type == BLOCK_LIST) {
        FOR_EACH (item, block->items) {
            terminal_paragraph(stream, "  - ", plain(block, *item));
        }
    } else {
        // Not wrapped, so that a command can be pasted.
        for (const char *line = block->text; *line; line += *line == '\n') {
            size_t length = strcspn(line, "\n");
            int tabs = (int)strspn(line, "\t");
            fprintf(stream, "    %.*s%s\n", tabs, line,
                    escape_controls(text_copy(line + tabs, length - tabs)));
            line += length;
        }
    }
}

void document_print(const Document *document, FILE *stream) {
    const Block *previous = NULL;
    FOR_EACH (block, document->blocks) {
        if (block->type == BLOCK_CHART) {
            continue;
        }
        if (previous && previous->type != BLOCK_HEADING && block->type != BLOCK_CODE) {
            fputc('\n', stream);
        }
        print_block(block, stream);
        previous = block;
    }
}
