#include "report/publish/excerpt.h"

#include <math.h>
#include <string.h>

enum { MIN_SIDE = 200, MAX_SIDE = 8000, MAX_FIRST = 1000000 };

const char *const EXCERPT_KIND_NAMES[] = {"chart", "table", "finding", "value"};

ExcerptKind excerpt_kind_of(const Block *block) {
    if (block->type == BLOCK_CHART) {
        return EXCERPT_CHART;
    }
    return block->type == BLOCK_TABLE ? EXCERPT_TABLE : EXCERPT_FINDING;
}

static bool read_whole(const char *text, double least, double most, double *number) {
    return text_to_number(text, number) && *number == floor(*number) && *number >= least &&
           *number <= most;
}

static bool read_size(const char *text, ImageSize *size, Error *error) {
    size_t cross = strcspn(text, "xX");
    if (read_whole(text_copy(text, cross), MIN_SIDE, MAX_SIDE, &size->width) &&
        (!text[cross] || read_whole(text + cross + 1, MIN_SIDE, MAX_SIDE, &size->height))) {
        return true;
    }
    return FAIL(error, "expected WIDTHxHEIGHT or WIDTH, in pixels from %d to %d, such as 800x450",
                MIN_SIDE, MAX_SIDE);
}

static bool add_names(TextList *list, const char *names, Error *error) {
    TextList more = text_split(names, ",");
    LIST_APPEND(*list, more);
    return more.count > 0 || FAIL(error, "expected names, with commas between them");
}

bool excerpt_set(Excerpt *excerpt, const char *key, const char *value, Error *error) {
    if (text_equal(key, "scenario")) {
        return add_names(&excerpt->narrowing.scenarios, value, error);
    }
    if (text_equal(key, "strategy")) {
        return add_names(&excerpt->narrowing.strategies, value, error);
    }
    if (text_equal(key, "size")) {
        return read_size(value, &excerpt->size, error);
    }
    if (text_equal(key, "benchmark")) {
        LIST_PUSH(excerpt->narrowing.benchmarks, value);
    } else if (text_equal(key, "title")) {
        excerpt->title = value;
    } else if (text_equal(key, "row")) {
        LIST_PUSH(excerpt->row, value);
    } else if (text_equal(key, "column")) {
        excerpt->column = value;
    } else if (text_equal(key, "rename")) {
        // A benchmark's name may hold '=', so the last one parts the two.
        const char *equals = strrchr(value, '=');
        if (!equals || equals == value || !equals[1]) {
            return FAIL(error, "expected OLD=NEW, such as 'none=No pool'");
        }
        params_set(&excerpt->renames, text_copy(value, (size_t)(equals - value)), equals + 1);
    } else if (text_equal(key, "first")) {
        double first = 0;
        if (!read_whole(value, 1, MAX_FIRST, &first)) {
            return FAIL(error, "expected a whole number from 1 to %d", MAX_FIRST);
        }
        excerpt->first = (size_t)first;
    }
    return true;
}

static bool row_has(const Row *row, TextList wanted) {
    TextList cells = LIST_MAP(TextList, cell, row->cells, text_lower(cell->text));
    return !LIST_FIND(text, wanted, !text_list_has(cells, text_lower(*text)));
}

static bool pick_value(const Excerpt *excerpt, Block *block, Error *error) {
    const Table table = block->table;
    TextList headers = LIST_MAP(TextList, header, table.headers, text_lower(*header));
    size_t column = text_list_index(headers, excerpt->column ? text_lower(excerpt->column) : NULL);
    if (column == table.headers.count) {
        return FAIL(error, "column= must name a column of the table '%s'; %s", block->name,
                    text_suggest(excerpt->column ? excerpt->column : "", table.headers));
    }
    TextList found = {0};
    TextList names = {0};
    FOR_EACH (row, table.rows) {
        text_list_add_once(&names, row_cell(row, 0).text);
        if (row_has(row, excerpt->row)) {
            LIST_PUSH(found, row_cell(row, column).text);
        }
    }
    if (found.count != 1) {
        return FAIL(error,
                    "%zu rows of the table '%s' match; pick one with a row= for each cell that "
                    "tells it apart; %s",
                    found.count, block->name,
                    text_suggest(excerpt->row.count ? excerpt->row.items[0] : "", names));
    }
    *block = (Block){.type = BLOCK_PARAGRAPH, .name = block->name, .text = found.items[0]};
    return *block->text || FAIL(error, "that cell of the table '%s' is empty", block->name);
}

static bool tailor(const Excerpt *excerpt, Block *block, Error *error) {
    size_t most = excerpt->first > 0 ? excerpt->first : SIZE_MAX;
    block->items.count = MIN(block->items.count, most);
    block->table.rows.count = MIN(block->table.rows.count, most);
    if ((excerpt->kind == EXCERPT_VALUE && !pick_value(excerpt, block, error)) ||
        !block_rename(block, excerpt->renames, error)) {
        return false;
    }
    if (excerpt->title) {
        block->chart.title = block->table.title = excerpt->title;
    }
    return true;
}

bool excerpt_find(const Excerpt *excerpt, Source *source, Block *block, Error *error) {
    Document document;
    if (!source_document(source, excerpt->narrowing, &document, error)) {
        return false;
    }
    ExcerptKind kind = excerpt->kind == EXCERPT_VALUE ? EXCERPT_TABLE : excerpt->kind;
    TextList names = {0};
    FOR_EACH (candidate, document.blocks) {
        if (!candidate->name || excerpt_kind_of(candidate) != kind) {
            continue;
        }
        if (text_equal(candidate->name, chart_name(excerpt->name))) {
            *block = *candidate;
            return tailor(excerpt, block, error);
        }
        LIST_PUSH(names, candidate->name);
    }
    return FAIL(error, "%s%s has no %s '%s'; %s", source->name,
                narrowing_is_set(excerpt->narrowing) ? ", so narrowed," : "",
                EXCERPT_KIND_NAMES[kind], excerpt->name,
                names.count > 0 ? text_suggest(excerpt->name, names) : "it has none at all");
}
