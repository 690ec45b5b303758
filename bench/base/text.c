#include "base/text.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_COMPARED_LENGTH = 64, MAX_CHOICES_SHOWN = 30 };

void buffer_add_bytes(Buffer *buffer, const char *bytes, size_t length) {
    buffer->chars = memory_reserve(buffer->chars, buffer->length + length + 1, 1);
    memcpy(buffer->chars + buffer->length, bytes, length);
    buffer->length += length;
    buffer->chars[buffer->length] = '\0';
}

void buffer_add(Buffer *buffer, const char *text) {
    buffer_add_bytes(buffer, text, strlen(text));
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *text = text_format_list(format, values);
    va_end(values);
    buffer_add(buffer, text);
    memory_free(text);
}

const char *buffer_text(const Buffer *buffer) {
    return buffer->chars ? buffer->chars : "";
}

char *text_format_list(const char *format, va_list values) {
    return text_take(g_strdup_vprintf(format, values));
}

char *text_format(const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *text = text_format_list(format, values);
    va_end(values);
    return text;
}

char *text_copy(const char *text, size_t length) {
    char *copy = NEW(char, length + 1);
    memcpy(copy, text, length);
    return copy;
}

char *text_take(char *text) {
    char *copy = text ? text_copy(text, strlen(text)) : NULL;
    g_free(text);
    return copy;
}

char *text_replace(const char *text, const char *from, const char *to) {
    g_auto(GStrv) pieces = g_strsplit(text, from, -1);
    return text_take(g_strjoinv(to, pieces));
}

char *text_trim(const char *text) {
    return g_strchomp(g_strchug(text_copy(text, strlen(text))));
}

char *text_lower(const char *text) {
    return text_take(g_ascii_strdown(text, -1));
}

bool text_equal(const char *a, const char *b) {
    return g_strcmp0(a, b) == 0;
}

bool text_starts_with(const char *text, const char *prefix) {
    return g_str_has_prefix(text, prefix);
}

bool text_ends_with(const char *text, const char *suffix) {
    return g_str_has_suffix(text, suffix);
}

TextList text_split(const char *text, const char *separators) {
    TextList pieces = {0};
    while (text && *text) {
        size_t length = strcspn(text, separators);
        char *piece = text_copy(text, length);
        g_strstrip(piece);
        if (*piece) {
            LIST_PUSH(pieces, piece);
        }
        text += length + (text[length] != '\0');
    }
    return pieces;
}

const char *text_join(TextList list, const char *separator) {
    Buffer joined = {0};
    for (size_t i = 0; i < list.count; ++i) {
        buffer_add(&joined, i > 0 ? separator : "");
        buffer_add(&joined, list.items[i]);
    }
    return buffer_text(&joined);
}

const char *text_join_and(TextList list) {
    if (list.count < 2) {
        return text_join(list, "");
    }
    TextList leading = {list.items, list.count - 1};
    return text_format("%s and %s", text_join(leading, ", "), *LIST_LAST(list));
}

size_t text_list_index(TextList list, const char *text) {
    size_t index = 0;
    while (index < list.count && !text_equal(list.items[index], text)) {
        ++index;
    }
    return index;
}

bool text_list_has(TextList list, const char *text) {
    return text_list_index(list, text) < list.count;
}

void text_list_add_once(TextList *list, const char *text) {
    if (!text_list_has(*list, text)) {
        LIST_PUSH(*list, text);
    }
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void text_list_sort(TextList list) {
    if (list.count > 1) {
        qsort((void *)list.items, list.count, sizeof *list.items, compare_texts);
    }
}

TextList text_list_from(const char *const *texts, size_t count) {
    TextList list = {NEW(const char *, count), count};
    if (count > 0) {
        memcpy((void *)list.items, (const void *)texts, count * sizeof *texts);
    }
    return list;
}

static size_t edit_distance(const char *a, const char *b) {
    size_t a_length = strnlen(a, MAX_COMPARED_LENGTH);
    size_t b_length = strnlen(b, MAX_COMPARED_LENGTH);
    size_t row[MAX_COMPARED_LENGTH + 1];
    for (size_t j = 0; j <= MAX_COMPARED_LENGTH; ++j) {
        row[j] = j;
    }
    for (size_t i = 0; i < a_length; ++i) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b_length; ++j) {
            bool differs = g_ascii_tolower(a[i]) != g_ascii_tolower(b[j]);
            size_t beside = MIN(row[j], row[j + 1]);
            size_t best = MIN(diagonal + differs, beside + 1);
            diagonal = row[j + 1];
            row[j + 1] = best;
        }
    }
    return row[b_length];
}

const char *text_suggest(const char *wrong, TextList choices) {
    const char *nearest = NULL;
    size_t nearest_distance = SIZE_MAX;
    FOR_EACH (choice, choices) {
        // A name cut short is nearer than its missing letters suggest.
        bool cut_short = strlen(wrong) >= 4 && text_starts_with(*choice, wrong);
        size_t distance = cut_short ? 1 : edit_distance(wrong, *choice);
        if (distance < nearest_distance) {
            nearest = *choice;
            nearest_distance = distance;
        }
    }
    if (!nearest) {
        return "there are none to choose from";
    }
    TextList shown = {choices.items, MIN(choices.count, MAX_CHOICES_SHOWN)};
    return text_format("did you mean '%s'? (choices: %s%s)", nearest, text_join(shown, ", "),
                       shown.count < choices.count ? ", ..." : "");
}

bool text_to_number(const char *text, double *number) {
    // strtod alone would also take hex, "inf" and leading blanks.
    if (*text == '\0' || text[strspn(text, "0123456789+-.eE")] != '\0') {
        return false;
    }
    char *end = NULL;
    *number = strtod(text, &end);
    return *end == '\0' && isfinite(*number);
}

const char *text_in_quotes(const char *text) {
    return text_replace(text_replace(text_replace(text, "\\", "\\\\"), "\"", "\\\""), "\n", "\\n");
}

const char *text_shell_quote(const char *word) {
    static const char PLAIN[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+=.,/:%@";
    return *word && word[strspn(word, PLAIN)] == '\0' ? word : text_take(g_shell_quote(word));
}

bool text_shell_split(const char *line, TextList *words) {
    *words = (TextList){0};
    g_auto(GStrv) split = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_shell_parse_argv(line, NULL, &split, &error)) {
        return error->code == G_SHELL_ERROR_EMPTY_STRING;
    }
    for (char **word = split; *word; ++word) {
        LIST_PUSH(*words, text_format("%s", *word));
    }
    return true;
}
