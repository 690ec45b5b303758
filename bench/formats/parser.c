#include "formats/parser.h"

#include <glib.h>
#include <string.h>

#include "base/utf8.h"

Parser parser_open(const char *path, size_t limit) {
    Parser parser = {.path = path, .line = 1};
    Buffer content = {0};
    file_read_text(path, limit, &content, &parser.error);
    parser.text = parser.rest = content.chars;
    return parser;
}

char *parser_next_line(Parser *parser) {
    while (parser_ok(parser) && *parser->rest) {
        char *line = parser->rest;
        char *end = line + strcspn(line, "\r\n");
        parser->cut_off = *end == '\0';
        parser->rest = end + (end[0] == '\r' && end[1] == '\n' ? 2 : !parser->cut_off);
        ++parser->lines_passed;
        *end = '\0';
        if (*g_strstrip(line)) {
            parser->line = parser->lines_passed;
            return line;
        }
    }
    return NULL;
}

void parser_refuse(Parser *parser, const char *format, ...) {
    if (parser_ok(parser)) {
        va_list values;
        va_start(values, format);
        const char *cause = utf8_repair(text_format_list(format, values));
        va_end(values);
        const char *line = parser->line > 0 ? text_format(":%zu", parser->line) : "";
        error_set(&parser->error, "%s%s: %s", parser->path, line, cause);
    }
}

bool parser_ok(const Parser *parser) {
    return !parser->error.message;
}

bool parser_finish(Parser *parser, Error *error) {
    memory_free(parser->text);
    return parser_ok(parser) || FAIL(error, "%s", parser->error.message);
}
