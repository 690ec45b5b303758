#include "report/publish/markers.h"

#include <glib.h>
#include <string.h>
#include <strings.h>

#include "base/utf8.h"

enum { MAX_BLOCKS = 1000, CODE_INDENT = 4, MIN_FENCE = 3 };
static const char BLANKS[] = " \t", KEYWORD[] = "poolbench", CLOSER[] = "<!-- /poolbench -->";
// What may stand before a marker or a fence: an indent, and the marks of quotes and list items.
static const char NESTING[] = " \t>-+*.)0123456789";

typedef struct {
    const char *path;
    size_t line, start, end; // the line being read, and its bytes with its line break
    const char *newline;
    char fence; // '`' or '~' inside fenced code; else 0
    size_t fence_length, fence_indent;
    bool fence_is_quoted;
    size_t first_fenced; // the line of the first marker in that code; or 0
    bool open;           // the last block awaits its closing marker
    MarkedBlocks blocks;
} Scanner;

static const char *skip_blanks(const char *text) {
    return text + strspn(text, BLANKS);
}

// Cuts at blanks outside quotes. A quote opens only at the start of a word or of a value.
static bool split_words(const char *text, TextList *words, Error *error) {
    while (*(text = skip_blanks(text))) {
        size_t key = strcspn(text, "= \t");
        key = text[key] == '=' && !strchr("\"'", *text) ? key + 1 : 0;
        const char *value = text + key;
        bool quoted = *value == '"' || *value == '\'';
        const char *end = quoted ? strchr(value + 1, *value) : value + strcspn(value, BLANKS);
        if (!end) {
            return FAIL(error, "a quote is not closed");
        }
        value += quoted;
        LIST_PUSH(*words, text_format("%.*s%.*s", (int)key, text, (int)(end - value), value));
        text = end + quoted;
    }
    return true;
}

static TextList keys_of(ExcerptKind kind) {
    static const char *const own[] = {[EXCERPT_CHART] = "title size image",
                                      [EXCERPT_TABLE] = "title first",
                                      [EXCERPT_FINDING] = "first",
                                      [EXCERPT_VALUE] = "row column"};
    return text_split(text_format("scenario strategy benchmark run rename %s", own[kind]), " ");
}

static bool read_setting(MarkedBlock *block, const char *word, TextList *seen, Error *error) {
    size_t length = strcspn(word, "=");
    const char *key = text_lower(text_copy(word, length));
    TextList keys = keys_of(block->excerpt.kind);
    if (!word[length] || !word[length + 1]) {
        return FAIL(error, "'%s': expected key=value, with quotes round a value of several words",
                    word);
    }
    if (!text_list_has(keys, key)) {
        return FAIL(error, "a %s has no setting '%s'; %s", EXCERPT_KIND_NAMES[block->excerpt.kind],
                    key, text_suggest(key, keys));
    }
    if (text_list_has(*seen, key) && !text_list_has(TEXTS("benchmark", "rename", "row"), key)) {
        return FAIL(error, "%s is given twice", key);
    }
    text_list_add_once(seen, key);
    const char *value = word + length + 1;
    if (text_equal(key, "image") || text_equal(key, "run")) {
        const char **path = text_equal(key, "run") ? &block->run : &block->image;
        *path = value;
        return *value != '/' || FAIL(error, "%s: expected a path from this file's folder", word);
    }
    return excerpt_set(&block->excerpt, key, value, error) ||
           FAIL(error, "%s: %s", word, error->message);
}

static bool read_opening(MarkedBlock *block, const char *text, Error *error) {
    TextList words = {0};
    if (!split_words(text, &words, error)) {
        return false;
    }
    const char *kind = words.count > 0 ? text_lower(words.items[0]) : "";
    Excerpt *excerpt = &block->excerpt;
    TextList kinds = text_list_from(EXCERPT_KIND_NAMES, EXCERPT_KINDS);
    excerpt->kind = text_list_index(kinds, kind);
    if (excerpt->kind == EXCERPT_KINDS) {
        return FAIL(error, "unknown marker '%s'; %s", kind, text_suggest(kind, kinds));
    }
    if (words.count < 2 || strchr(words.items[1], '=')) {
        return FAIL(error, "the %s has no name; `poolbench figure RUN --list` shows them", kind);
    }
    excerpt->name = words.items[1];
    TextList seen = {0};
    for (size_t i = 2; i < words.count; ++i) {
        if (!read_setting(block, words.items[i], &seen, error)) {
            return false;
        }
    }
    return true;
}

// A comment that starts with the keyword.
typedef struct {
    bool closes;
    const char *words; // after the keyword
    const char *end;   // in the line, after its "-->"; null if there is none
} MarkerComment;

static bool read_comment(const char *comment, MarkerComment *marker) {
    const char *text = skip_blanks(comment + strlen("<!--"));
    marker->closes = *text == '/';
    text = skip_blanks(text + marker->closes);
    if (strncasecmp(text, KEYWORD, strlen(KEYWORD)) != 0) {
        return false;
    }
    text = skip_blanks(text + strlen(KEYWORD));
    const char *end = strstr(text, "-->");
    marker->words = end ? text_copy(text, (size_t)(end - text)) : text;
    marker->end = end ? end + strlen("-->") : NULL;
    return true;
}

static bool open_block(Scanner *scanner, MarkedBlock block, const char *words, Error *error) {
    if (scanner->blocks.count == MAX_BLOCKS) {
        return FAIL(error, "more than the limit of %d marked blocks", MAX_BLOCKS);
    }
    block.line = scanner->line;
    LIST_PUSH(scanner->blocks, block);
    return read_opening(LIST_LAST(scanner->blocks), words, error);
}

// Returns where its closing marker starts; null on an error.
static const char *read_value(Scanner *scanner, const char *line, MarkerComment opening,
                              Error *error) {
    const char *next = opening.end ? strstr(opening.end, "<!--") : NULL;
    MarkerComment closing;
    if (scanner->open || !next || !read_comment(next, &closing) || !closing.closes ||
        !closing.end) {
        error_set(error, "a value stands outside other blocks, and ends in %s on the same line",
                  CLOSER);
        return NULL;
    }
    MarkedBlock block = {.start = scanner->start + (size_t)(opening.end - line),
                         .end = scanner->start + (size_t)(next - line)};
    return open_block(scanner, block, opening.words, error) ? next : NULL;
}

static bool read_marker(Scanner *scanner, const char *line, MarkerComment marker, Error *error) {
    if (!marker.end || *skip_blanks(marker.end)) {
        return FAIL(error, "a marker takes one whole line, which ends in -->");
    }
    if (marker.closes && !scanner->open) {
        return FAIL(error, "this closing marker has no opening one");
    }
    if (!marker.closes && scanner->open) {
        size_t next = scanner->line;
        scanner->line = LIST_LAST(scanner->blocks)->line;
        return FAIL(error, "this marker is not closed before the next, on line %zu; add %s", next,
                    CLOSER);
    }
    scanner->open = !marker.closes;
    if (marker.closes) {
        LIST_LAST(scanner->blocks)->end = scanner->start;
        return true;
    }
    char *indent = text_copy(line, strspn(line, NESTING));
    MarkedBlock block = {.start = scanner->end,
                         .indent = g_strcanon(indent, "\t>", ' '),
                         .newline = scanner->newline};
    return open_block(scanner, block, marker.words, error);
}

// Whether the line is part of fenced code. Code in a quote ends with the quote.
static bool follow_fences(Scanner *scanner, const char *line) {
    if (scanner->fence_is_quoted && *skip_blanks(line) != '>') {
        scanner->fence = '\0';
    }
    size_t indent = strspn(line, scanner->fence ? " \t>" : NESTING);
    const char *text = line + indent;
    size_t length = *text == '`' || *text == '~' ? strspn(text, *text == '`' ? "`" : "~") : 0;
    if (scanner->fence) {
        if (*text == scanner->fence && length >= scanner->fence_length &&
            indent < scanner->fence_indent + CODE_INDENT && !*skip_blanks(text + length)) {
            scanner->fence = '\0';
        }
        return true;
    }
    if (length >= MIN_FENCE && !(*text == '`' && strchr(text + length, '`'))) {
        scanner->fence = *text;
        scanner->fence_length = length;
        scanner->fence_indent = indent;
        scanner->fence_is_quoted = memchr(line, '>', indent);
        scanner->first_fenced = 0;
    }
    return scanner->fence;
}

// The next comment that is not within a code span; or null.
static const char *next_comment(const char *text) {
    while ((text = strpbrk(text, "`<")) && !text_starts_with(text, "<!--")) {
        size_t fence = strspn(text, "`");
        const char *close = fence ? strstr(text + fence, text_copy(text, fence)) : NULL;
        text = (close ? close : text) + MAX(fence, 1);
    }
    return text;
}

static bool read_line(Scanner *scanner, const char *line, Error *error) {
    bool fenced = follow_fences(scanner, line);
    for (const char *comment = next_comment(line); comment; comment = next_comment(comment + 1)) {
        MarkerComment marker;
        if (!read_comment(comment, &marker)) {
            continue;
        }
        bool starts_line = comment == line + strspn(line, NESTING);
        if (fenced) {
            scanner->first_fenced = scanner->first_fenced ? scanner->first_fenced : scanner->line;
        } else if (!marker.closes && strncasecmp(marker.words, "value", strlen("value")) == 0) {
            if (starts_line) {
                warn("%s:%zu: Markdown takes a line that starts with a comment for HTML; put a "
                     "word before the value",
                     scanner->path, scanner->line);
            }
            if (!(comment = read_value(scanner, line, marker, error))) {
                return false;
            }
        } else if (starts_line) {
            return read_marker(scanner, line, marker, error);
        } else if (!marker.closes) {
            return FAIL(error,
                        "a marker starts its line; to show one as text, put it in backticks");
        }
    }
    return true;
}

bool markers_read(const char *path, const char *text, MarkedBlocks *blocks, Error *error) {
    Scanner scanner = {.path = path};
    scanner.end = byte_order_mark_length(text);
    while (text[scanner.end]) {
        const char *start = text + scanner.end;
        size_t length = strcspn(start, "\r\n");
        scanner.newline = text_starts_with(start + length, "\r\n") ? "\r\n"
                          : start[length] == '\r'                  ? "\r"
                                                                   : "\n";
        ++scanner.line;
        scanner.start = scanner.end;
        scanner.end += length + (start[length] ? strlen(scanner.newline) : 0);
        const char *line = text_copy(start, length);
        if (!read_line(&scanner, line, error)) {
            return FAIL(error, "%s:%zu: %s", path, scanner.line, error->message);
        }
        memory_free(line);
    }
    if (scanner.open) {
        return FAIL(error, "%s:%zu: this marker is not closed; add %s%s", path,
                    LIST_LAST(scanner.blocks)->line, CLOSER,
                    scanner.fence ? ", and close the code fence after it" : "");
    }
    if (scanner.fence && scanner.first_fenced) {
        return FAIL(error, "%s:%zu: this marker is in a code fence that is never closed", path,
                    scanner.first_fenced);
    }
    *blocks = scanner.blocks;
    return true;
}
