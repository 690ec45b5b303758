#include "report/render/terminal.h"

#include "base/progress.h"
#include "base/utf8.h"
#include "report/render/escape.h"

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

static void print_row(FILE *stream, const Row *row, const Column *columns, size_t count) {
    size_t pending = 0;
    for (size_t i = 0; i < count; ++i) {
        Cell cell = row_cell(row, i);
        const char *text = escape_controls(cell.text);
        size_t width = utf8_width(text);
        size_t spare = width < columns[i].width ? columns[i].width - width : 0;
        pending += 2 + (columns[i].numeric ? spare : 0);
        if (*text) {
            fprintf(stream, "%*s%s", (int)pending, "", styled(stream, TONE_CODES[cell.tone], text));
            pending = 0;
        }
        pending += columns[i].numeric ? 0 : spare;
    }
    fputc('\n', stream);
}

void table_print(const Table *table, FILE *stream) {
    size_t count = table->headers.count;
    Column *columns = NEW(Column, count);
    Row header = {0};
    for (size_t i = 0; i < count; ++i) {
        LIST_PUSH(header.cells, (Cell){.text = table->headers.items[i], .tone = TONE_FAINT});
        columns[i].width = utf8_width(escape_controls(table->headers.items[i]));
        columns[i].numeric = table_column_is_numeric(table, i);
        FOR_EACH (row, table->rows) {
            size_t width = utf8_width(escape_controls(row_cell(row, i).text));
            // One very long cell runs over, rather than push all the other rows apart.
            if (width > columns[i].width && width <= TERMINAL_COLUMNS) {
                columns[i].width = width;
            }
        }
    }
    if (table->title) {
        terminal_heading(stream, table->title);
    }
    print_row(stream, &header, columns, count);
    FOR_EACH (row, table->rows) {
        print_row(stream, row, columns, count);
    }
}
