#include "formats/ini.h"

#include <string.h>
#include <strings.h>

static void add_section(Parser *parser, const char *text, IniFile *file) {
    const char *close = strchr(text, ']');
    const char *after = close ? text_trim(close + 1) : "";
    const char *name = close ? text_trim(text_copy(text + 1, (size_t)(close - text - 1))) : "";
    if (!*name || (*after && !strchr(";#", *after))) {
        parser_refuse(parser, "a section starts with [name] on a line of its own");
    }
    const IniSection *first = LIST_FIND(section, *file, strcasecmp(section->name, name) == 0);
    if (first) {
        parser_refuse(parser, "duplicate section [%s]; the first is on line %zu", name,
                      first->line);
    }
    if (file->count == INI_MAX_SECTIONS) {
        parser_refuse(parser, "more than the limit of %d sections", INI_MAX_SECTIONS);
    }
    LIST_PUSH(*file, (IniSection){.name = name, .line = parser->line});
}

static void add_entry(Parser *parser, char *text, IniFile *file) {
    // A `#` that is part of a word, as in "step #2", starts no comment.
    for (char *blank = text; (blank = strpbrk(blank, " \t")); ++blank) {
        if (blank[1] == ';' || (blank[1] == '#' && strchr(" \t", blank[2]))) {
            *blank = '\0';
            break;
        }
    }
    size_t key_length = strcspn(text, "=:");
    const char *key = text_lower(text_trim(text_copy(text, key_length)));
    if (!text[key_length]) {
        parser_refuse(parser, "expected `key = value` or a [section]");
    } else if (file->count == 0) {
        parser_refuse(parser, "'%s' comes before the first [section]", key);
    } else {
        IniEntry entry = {
            .key = key, .value = text_trim(text + key_length + 1), .line = parser->line};
        LIST_PUSH(LIST_LAST(*file)->entries, entry);
    }
}

IniFile ini_read(Parser *parser) {
    IniFile file = {0};
    for (const char *line; (line = parser_next_line(parser));) {
        // Text copied from a web page has no-break spaces.
        char *text = text_trim(text_replace(line, "\xC2\xA0", " "));
        if (strchr(";#", *text)) {
            continue;
        }
        if (strlen(text) > INI_MAX_LINE_BYTES) {
            parser_refuse(parser, "the line is longer than the limit of %d bytes",
                          INI_MAX_LINE_BYTES);
        } else if (*text == '[') {
            add_section(parser, text, &file);
        } else {
            add_entry(parser, text, &file);
        }
    }
    return file;
}
