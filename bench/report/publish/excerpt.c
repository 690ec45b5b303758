#include "report/publish/excerpt.h"

#include <math.h>
#include <string.h>

enum { MIN_SIDE = 200, MAX_SIDE = 8000, MAX_FIRST = 1000000 };

const char *const EXCERPT_KIND_NAMES[] = {"chart", "table", "finding"};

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
    text_list_add_all(list, more);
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
    } else if (text_equal(key, "first")) {
        double first = 0;
        if (!read_whole(value, 1, MAX_FIRST, &first)) {
            return FAIL(error, "expected a whole number from 1 to %d", MAX_FIRST);
        }
        excerpt->first = (size_t)first;
    }
    return true;
}

static Block tailored(const Excerpt *excerpt, Block block) {
    if (excerpt->title) {
        block.chart.title = block.table.title = excerpt->title;
    }
    size_t most = excerpt->first > 0 ? excerpt->first : SIZE_MAX;
    block.items.count = MIN(block.items.count, most);
    block.table.rows.count = MIN(block.table.rows.count, most);
    return block;
}

bool excerpt_find(const Excerpt *excerpt, Source *source, Block *block, Error *error) {
    Document document;
    if (!source_document(source, excerpt->narrowing, &document, error)) {
        return false;
    }
    TextList names = {0};
    FOR_EACH (candidate, document.blocks) {
        if (!candidate->name || excerpt_kind_of(candidate) != excerpt->kind) {
            continue;
        }
        if (text_equal(candidate->name, chart_name(excerpt->name))) {
            *block = tailored(excerpt, *candidate);
            return true;
        }
        LIST_PUSH(names, candidate->name);
    }
    return FAIL(error, "%s%s has no %s '%s'; %s", source->name,
                narrowing_is_set(excerpt->narrowing) ? ", so narrowed," : "",
                EXCERPT_KIND_NAMES[excerpt->kind], excerpt->name,
                names.count > 0 ? text_suggest(excerpt->name, names) : "it has none at all");
}
