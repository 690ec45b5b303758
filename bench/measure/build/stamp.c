#include "measure/build/stamp.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/files.h"

static const size_t LONGEST_LIST = 16 * MIB;

const char *fingerprint(TextList texts) {
    uint64_t hash = 0;
    FOR_EACH (text, texts) {
        hash = XXH64(*text, strlen(*text) + 1, hash);
    }
    return text_format("%016" PRIx64, hash);
}

static const char *stamp_path(const char *program) {
    return text_format("%s.stamp", program);
}

// The time of the last change of status, unlike that of modification, can't be set back.
static const char *state_of(const char *recipe, TextList files, uint64_t *newest_ns) {
    uint64_t hash = XXH64(recipe, strlen(recipe), 0);
    FOR_EACH (file, files) {
        struct stat status = {0};
        stat(*file, &status);
        uint64_t changed_ns =
            (uint64_t)status.st_ctim.tv_sec * 1000000000U + (uint64_t)status.st_ctim.tv_nsec;
        uint64_t state[] = {changed_ns, (uint64_t)status.st_size, status.st_ino};
        hash = XXH64(state, sizeof state, hash);
        *newest_ns = changed_ns > *newest_ns ? changed_ns : *newest_ns;
    }
    return text_format("%016" PRIx64, hash);
}

// The state, then the files.
static TextList stamp_lines(const char *program) {
    Buffer text = {0};
    bool was_read = file_read(stamp_path(program), LONGEST_LIST, &text, &(Error){0});
    return text_split(was_read ? text.chars : "", "\n");
}

bool stamp_is_current(const char *program, const char *recipe) {
    MemoryMark mark = memory_mark();
    TextList lines = stamp_lines(program);
    uint64_t newest_ns = 0;
    bool current = lines.count > 1 && access(program, X_OK) == 0;
    if (current) {
        TextList files = {.items = lines.items + 1, .count = lines.count - 1};
        current = text_equal(lines.items[0], state_of(recipe, files, &newest_ns));
    }
    memory_free_since(mark);
    return current;
}

void stamp_write(const char *program, const char *recipe, TextList files, uint64_t started_ns) {
    uint64_t newest_ns = 0;
    const char *state = state_of(recipe, files, &newest_ns);
    file_write_text(
        stamp_path(program),
        text_format("%s\n%s\n", newest_ns <= started_ns ? state : "stale", text_join(files, "\n")));
}

TextList stamp_files(const char *program) {
    TextList lines = stamp_lines(program);
    TextList files = {0};
    for (size_t i = 1; i < lines.count; ++i) {
        if (path_exists(lines.items[i])) {
            LIST_PUSH(files, lines.items[i]);
        }
    }
    return files;
}

void stamp_remove(const char *program) {
    unlink(stamp_path(program));
}

TextList dependencies_read(const char *path) {
    TextList files = {0};
    Buffer text = {0};
    Error error = {0};
    if (!file_read(path, LONGEST_LIST, &text, &error)) {
        die(STATUS_CANNOT_TELL, "the compiler left no list of includes: %s", error.message);
    }
    Buffer word = {0};
    for (const char *next = text.chars + strcspn(text.chars, " "); *next; ++next) {
        bool escaped = (next[0] == '\\' && next[1] && strchr(" \t#:", next[1])) ||
                       (next[0] == '$' && next[1] == '$');
        bool separates = !escaped && (strchr(" \n", *next) || text_starts_with(next, "\\\n"));
        if (!separates) {
            next += escaped;
            buffer_add_bytes(&word, next, 1);
        } else if (word.length > 0) {
            LIST_PUSH(files, path_absolute(word.chars));
            word = (Buffer){0};
        }
    }
    return files;
}
