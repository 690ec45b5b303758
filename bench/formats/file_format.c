#include "formats/file_format.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "formats/line_stream.h"

static const char BLANKS[] = " \t\r\n";

static bool starts_with_word(const char *text, const char *word) {
    return strncasecmp(text, word, strlen(word)) == 0 && isblank((unsigned char)text[strlen(word)]);
}

static const char *after_word(const char *text) {
    text += strcspn(text, BLANKS);
    return text + strspn(text, BLANKS);
}

// The first line that is neither blank nor a comment of an INI file.
static const char *first_statement(const char *text) {
    for (text += strspn(text, BLANKS); *text == ';' || *text == '#'; text += strspn(text, BLANKS)) {
        text += strcspn(text, "\r\n");
    }
    return text;
}

// Behind a comment or a Markdown fence. It may quote C, so it would pass for a pool.
static bool holds_json(const char *text) {
    const char *brace = strstr(text, "\n{");
    return brace && brace[2 + strspn(brace + 2, BLANKS)] == '"';
}

static FileFormat format_of_text(const char *text) {
    const char *start = first_statement(text);
    const char *second = *start ? start + 1 + strspn(start + 1, BLANKS) : start;
    if (*start == '{' || (*start == '[' && strchr("{[]\"", *second))) {
        return FORMAT_JSON;
    }
    if (*start == '[') {
        // A workload may have a kind named study.
        bool is_study = strcasestr(text, "[study]") &&
                        (strcasestr(text, "question") || strcasestr(text, "scenario"));
        return is_study ? FORMAT_STUDY : FORMAT_WORKLOAD;
    }
    if (starts_with_word(start, "poolbench-recording")) {
        return FORMAT_RECORDING;
    }
    if (starts_with_word(start, "v") && isxdigit((unsigned char)*second)) {
        return FORMAT_HEAPTRACK;
    }
    if ((*start == '=' && text_starts_with(second, "Start")) || starts_with_word(start, "@") ||
        (*start == '+' && text_starts_with(second, "0x"))) {
        return FORMAT_MTRACE;
    }
    if (starts_with_word(start, "type") || starts_with_word(start, "height")) {
        return FORMAT_MAP;
    }
    if (starts_with_word(start, "version") && isdigit((unsigned char)*after_word(start))) {
        return FORMAT_QUERIES;
    }
    if (holds_json(text)) {
        return FORMAT_JSON;
    }
    if (strstr(text, "#include") || strstr(text, "block_pool_") || strstr(text, "strategy_")) {
        return FORMAT_SOURCE;
    }
    // A workload that has lost its first section.
    return start[strcspn(start, "=\r\n")] == '=' && strstr(start, "\n[") ? FORMAT_WORKLOAD
                                                                         : FORMAT_UNKNOWN;
}

bool file_format_of(const char *path, FileFormat *format, Error *error) {
    LineStream stream;
    if (!line_stream_open(&stream, path, error)) {
        return false;
    }
    Buffer head = line_stream_peek(&stream);
    line_stream_close(&stream);
    // Text that can't be decoded whole is still told by what comes before the damage.
    Error ignored;
    text_decode(path, &head, &ignored);
    if (strspn(head.chars, BLANKS) == head.length) {
        return FAIL(error, "%s: the file is %s", path,
                    stream.cut_off ? "cut off before its first line" : "empty");
    }
    *format = text_starts_with(head.chars, "\177ELF") ? FORMAT_LIBRARY : format_of_text(head.chars);
    memory_free(head.chars);
    return true;
}

const char *file_format_name(FileFormat format) {
    static const char *const names[] = {[FORMAT_UNKNOWN] = "of no format that poolbench knows",
                                        [FORMAT_HEAPTRACK] = "a heaptrack trace",
                                        [FORMAT_MTRACE] = "an mtrace log",
                                        [FORMAT_RECORDING] = "a recording of a Godot game",
                                        [FORMAT_WORKLOAD] = "a workload",
                                        [FORMAT_STUDY] = "a study",
                                        [FORMAT_MAP] = "a Moving AI map",
                                        [FORMAT_QUERIES] = "a Moving AI query file",
                                        [FORMAT_JSON] = "JSON",
                                        [FORMAT_SOURCE] = "C or C++ source",
                                        [FORMAT_LIBRARY] = "a program or library"};
    return names[format];
}
