#include "formats/ini.h"

#include <ctype.h>
#include <ini.h>
#include <string.h>
#include <strings.h>

// Debian's inih takes its line limit at run time. Other builds keep their own, shorter one.
extern int ini_max_line __attribute__((weak));

typedef struct {
    const char *path, *rest;
    int line;
    IniFile *file;
    Error error;
} Reader;

// inih cuts a long section name short and never reports an empty section, so headers are read here.
static bool open_section(Reader *reader, const char *header) {
    const char *close = strchr(header, ']');
    const char *after = close ? text_trim(close + 1) : "";
    const char *name = close ? text_trim(text_copy(header + 1, (size_t)(close - header - 1))) : "";
    if (!*name || (*after && !strchr(";#", *after))) {
        return FAIL(&reader->error, "%s:%d: a section starts with [name] on a line of its own",
                    reader->path, reader->line);
    }
    FOR_EACH (section, *reader->file) {
        if (strcasecmp(section->name, name) == 0) {
            return FAIL(&reader->error, "%s:%d: duplicate section [%s]; the first is on line %d",
                        reader->path, reader->line, name, section->line);
        }
    }
    if (reader->file->count == INI_MAX_SECTIONS) {
        return FAIL(&reader->error, "%s:%d: more than the limit of %d sections", reader->path,
                    reader->line, INI_MAX_SECTIONS);
    }
    LIST_PUSH(*reader->file, (IniSection){.name = name, .line = reader->line});
    return true;
}

// Text copied from a web page has no-break spaces.
static char *with_plain_spaces(const char *text) {
    static const char no_break[] = "\xC2\xA0";
    char *plain = text_copy(text, strlen(text));
    char *to = plain;
    while (*text) {
        bool is_no_break = text[0] == no_break[0] && text[1] == no_break[1];
        *to++ = (char)(is_no_break ? ' ' : *text);
        text += is_no_break ? 2 : 1;
    }
    *to = '\0';
    return plain;
}

// inih knows only `;` after a value. A `#` that is part of a word, as in "step #2", is kept.
static void cut_hash_comment(char *line) {
    for (char *hash = strchr(line, '#'); hash; hash = strchr(hash + 1, '#')) {
        if (hash > line && isblank((unsigned char)hash[-1]) && strchr(" \t", hash[1])) {
            *hash = '\0';
            return;
        }
    }
}

// Hands inih one line, without the indentation that it would take for a continued value.
static char *next_line(char *line, int room, void *state) {
    Reader *reader = state;
    if (!*reader->rest || reader->error.message) {
        return NULL;
    }
    ++reader->line;
    const char *start = reader->rest + strspn(reader->rest, " \t\f\v");
    size_t length = strcspn(start, "\r\n");
    const char *end = start + length;
    reader->rest = end + (text_starts_with(end, "\r\n") ? 2 : *end != '\0');
    line[0] = '\0';
    if (*start == ';' || *start == '#') {
        return line;
    }
    // inih also reads a line that fills its buffer as one that goes on.
    size_t limit = room - 3 < INI_MAX_LINE_BYTES ? (size_t)room - 3 : INI_MAX_LINE_BYTES;
    if (length > limit) {
        error_set(&reader->error, "%s:%d: the line is longer than the limit of %zu bytes",
                  reader->path, reader->line, limit);
        return NULL;
    }
    if (*start == '[') {
        return open_section(reader, text_copy(start, length)) ? line : NULL;
    }
    memcpy(line, start, length);
    line[length] = '\0';
    cut_hash_comment(line);
    return line;
}

static int add_entry(void *state, const char *section, const char *name, const char *value) {
    (void)section;
    Reader *reader = state;
    if (reader->file->count == 0) {
        return FAIL(&reader->error, "%s:%d: '%s' comes before the first [section]", reader->path,
                    reader->line, name);
    }
    const char *key = text_lower(text_trim(name));
    LIST_PUSH(LIST_LAST(*reader->file)->entries, (IniEntry){key, text_trim(value), reader->line});
    return true;
}

static bool ini_read_text(const char *path, const char *text, IniFile *file, Error *error) {
    *file = (IniFile){0};
    if (&ini_max_line) {
        ini_max_line = INI_MAX_LINE_BYTES + 3;
    }
    Reader reader = {.path = path, .rest = with_plain_spaces(text), .file = file};
    int bad_line = ini_parse_stream(next_line, &reader, add_entry, &reader);
    if (reader.error.message && (bad_line == 0 || bad_line == reader.line)) {
        *error = reader.error;
        return false;
    }
    return bad_line == 0 ||
           FAIL(error, "%s:%d: expected `key = value` or a [section]", path, bad_line);
}

bool ini_read(const char *path, IniFile *file, Error *error) {
    Buffer text = {0};
    bool read = file_read_text(path, INI_MAX_BYTES, &text, error) &&
                ini_read_text(path, buffer_text(&text), file, error);
    memory_free(text.chars);
    return read;
}
