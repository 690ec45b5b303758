// Where a reader is in a file, and the first thing that it found wrong. Later refusals are ignored,
// so a reader may go on with a harmless value, and need not check after every step.
#ifndef FORMATS_PARSER_H
#define FORMATS_PARSER_H

#include "base/files.h"

// For a file that is not read by lines, {.path = path} will do.
typedef struct {
    const char *path;
    size_t line; // that a refusal names; 0 for none
    Error error;

    char *text, *rest;
    size_t lines_passed;
    bool cut_off; // the line has no end, so it may be half of one
} Parser;

// Loads a text file. One that can't be read is refused.
Parser parser_open(const char *path, size_t limit);
// The next line that is not blank, trimmed, whatever ends it. Null at the end, and after a refusal.
char *parser_next_line(Parser *parser);
void parser_refuse(Parser *parser, const char *format, ...) PRINTF_LIKE(2);
bool parser_ok(const Parser *parser);
// Frees the lines, and hands over the refusal if there was one.
bool parser_finish(Parser *parser, Error *error);

#endif
