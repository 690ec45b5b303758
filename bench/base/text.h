// Strings: building, splitting, matching and reading numbers. Results belong to base/memory.h.
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"
#include "base/list.h"

typedef LIST_OF(const char *) TextList;

// A growing string; {0} is empty.
typedef struct {
    char *chars;
    size_t length;
} Buffer;

void buffer_add(Buffer *buffer, const char *text);
void buffer_add_bytes(Buffer *buffer, const char *bytes, size_t length);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
const char *buffer_text(const Buffer *buffer) __attribute__((returns_nonnull));

char *text_format(const char *format, ...) PRINTF_LIKE(1) __attribute__((returns_nonnull));
char *text_format_list(const char *format, va_list values) __attribute__((returns_nonnull));
char *text_copy(const char *text, size_t length) __attribute__((returns_nonnull));
// Takes over a string that GLib made. Null stays null.
char *text_take(char *text);
char *text_replace(const char *text, const char *from, const char *to);
char *text_trim(const char *text) __attribute__((returns_nonnull));
char *text_lower(const char *text) __attribute__((returns_nonnull));

// Null equals only null.
bool text_equal(const char *a, const char *b);
bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);

// pattern.c: regular expressions, on bytes. ^ and $ match at each line.
bool text_is_pattern(const char *pattern);
bool text_matches(const char *text, const char *pattern);
// For each match, all of it and then every group; one that took no part is empty.
typedef LIST_OF(TextList) Matches;
Matches text_all_matches(const char *text, const char *pattern);
// The first group of each match; and that of the first match, or null.
TextList text_captures(const char *text, const char *pattern);
const char *text_capture(const char *text, const char *pattern);
// The replacement may name groups, as \1.
const char *text_substitute(const char *text, const char *pattern, const char *replacement);
// Matches the text itself.
const char *text_as_pattern(const char *text);

// Cuts at any of `separators`, trims the pieces and leaves out empty ones. Null has none.
TextList text_split(const char *text, const char *separators);
const char *text_join(TextList list, const char *separator);
// "a", "a and b", "a, b and c".
const char *text_join_and(TextList list);
// The count of the list if the text is not in it.
size_t text_list_index(TextList list, const char *text);
bool text_list_has(TextList list, const char *text);
void text_list_add_once(TextList *list, const char *text);
void text_list_sort(TextList list);

// A list from its arguments: TEXTS("gnuplot", "-d", script).
#define TEXTS(...)                                                                                 \
    text_list_from((const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})))
TextList text_list_from(const char *const *texts, size_t count);

// The end of a message about an unknown name: "did you mean 'x'? (choices: x, y)".
const char *text_suggest(const char *wrong, TextList choices);

// Reads a whole string as one finite decimal number.
bool text_to_number(const char *text, double *number);

// With a backslash before each quote and backslash, as most languages write a string.
const char *text_in_quotes(const char *text);
// Quotes one word, if it needs that, for a command line that a person or hyperfine will split.
const char *text_shell_quote(const char *word);
// Splits a command line as a shell would, expanding nothing. False if a quote is not closed.
bool text_shell_split(const char *line, TextList *words);

#endif
