#include "formats/ini.h"

#include <glib.h>
#include <string.h>
#include <strings.h>

// The add_ functions return what is wrong with the line, or null.
static const char *add_section(const char *text, int line, IniFile *file) {
    const char *close = strchr(text, ']');
    const char *after = close ? text_trim(close + 1) : "";
    const char *name = close ? text_trim(text_copy(text + 1, (size_t)(close - text - 1))) : "";
    if (!*name || (*after && !strchr(";#", *after))) {
        return "a section starts with [name] on a line of its own";
    }
    FOR_EACH (section, *file) {
        if (strcasecmp(section->name, name) == 0) {
            return text_format("duplicate section [%s]; the first is on line %d", name,
                               section->line);
        }
    }
    if (file->count == INI_MAX_SECTIONS) {
        return text_format("more than the limit of %d sections", INI_MAX_SECTIONS);
    }
    LIST_PUSH(*file, (IniSection){.name = name, .line = line});
    return NULL;
}

static const char *add_entry(char *text, int line, IniFile *file) {
    // A `#` that is part of a word, as in "step #2", starts no comment.
    for (char *blank = text; (blank = strpbrk(blank, " \t")); ++blank) {
        if (blank[1] == ';' || (blank[1] == '#' && strchr(" \t", blank[2]))) {
            *blank = '\0';
            break;
        }
    }
    size_t key_length = strcspn(text, "=:");
    if (!text[key_length]) {
        return "expected `key = value` or a [section]";
    }
    const char *key = text_lower(text_trim(text_copy(text, key_length)));
    if (file->count == 0) {
        return text_format("'%s' comes before the first [section]", key);
    }
    LIST_PUSH(LIST_LAST(*file)->entries,
              (IniEntry){.key = key, .value = text_trim(text + key_length + 1), .line = line});
    return NULL;
}

static const char *add_line(char *text, int line, IniFile *file) {
    if (strchr(";#", *text)) {
        return NULL;
    }
    if (strlen(text) > INI_MAX_LINE_BYTES) {
        return text_format("the line is longer than the limit of %d bytes", INI_MAX_LINE_BYTES);
    }
    return *text == '[' ? add_section(text, line, file) : add_entry(text, line, file);
}

bool ini_read(const char *path, IniFile *file, Error *error) {
    *file = (IniFile){0};
    Buffer content = {0};
    if (!file_read_text(path, INI_MAX_BYTES, &content, error)) {
        return false;
    }
    // Text copied from a web page has no-break spaces.
    char *rest = text_replace(content.chars, "\xC2\xA0", " ");
    for (int line = 1; *rest; ++line) {
        char *text = rest;
        char *end = text + strcspn(text, "\r\n");
        rest = end + (text_starts_with(end, "\r\n") ? 2 : *end != '\0');
        *end = '\0';
        const char *problem = add_line(g_strchug(text), line, file);
        if (problem) {
            return FAIL(error, "%s:%d: %s", path, line, problem);
        }
    }
    return true;
}
