#include "measure/build/stamp.h"

#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/files.h"
#include "measure/build/compiler.h"

static const size_t MAX_LIST_BYTES = 16 * MIB;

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

// Changes with the recipe or with any file, and is "stale" if a file is newer than `until_ns`. The
// time of the last change of status, unlike that of modification, can't be set back.
static const char *state_of(const char *recipe, TextList files, uint64_t until_ns) {
    uint64_t hash = XXH64(recipe, strlen(recipe), 0);
    FOR_EACH (file, files) {
        struct stat status = {0};
        stat(*file, &status);
        uint64_t changed_ns =
            (uint64_t)status.st_ctim.tv_sec * 1000000000U + (uint64_t)status.st_ctim.tv_nsec;
        if (changed_ns > until_ns) {
            return "stale";
        }
        uint64_t state[] = {changed_ns, (uint64_t)status.st_size, status.st_ino};
        hash = XXH64(state, sizeof state, hash);
    }
    return text_format("%016" PRIx64, hash);
}

// A stamp's first line is the state, and the others are the files.
bool stamp_is_current(const char *program, const char *recipe) {
    MemoryMark mark = memory_mark();
    TextList lines = file_lines(stamp_path(program));
    bool current = lines.count > 1 && access(program, X_OK) == 0;
    if (current) {
        TextList files = {.items = lines.items + 1, .count = lines.count - 1};
        current = text_equal(lines.items[0], state_of(recipe, files, UINT64_MAX));
    }
    memory_free_since(mark);
    return current;
}

// Each write is all or nothing: another poolbench may be running the old program, or building it.
void stamp_install(const char *draft, const char *program, const char *recipe, TextList files,
                   uint64_t started_ns) {
    folder_make(path_folder(program));
    unlink(stamp_path(program));
    file_copy(draft, program);
    const char *state = state_of(recipe, files, started_ns);
    file_write_text(stamp_path(program), text_format("%s\n%s\n", state, text_join(files, "\n")));
}

TextList stamp_files(const char *program) {
    TextList lines = file_lines(stamp_path(program));
    return LIST_FILTER(line, lines, line > lines.items && path_exists(*line));
}

TextList dependencies_read(const char *path) {
    TextList files = {0};
    Buffer text = file_read_own(path);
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

// Opens -Wl,a,b and each @file, once.
static void add_words(TextList *words, TextList more) {
    FOR_EACH (word, more) {
        Buffer text = {0};
        if (text_starts_with(*word, "-Wl,") || text_starts_with(*word, "-Wp,")) {
            add_words(words, text_split(*word + strlen("-Wl,"), ","));
        } else if (**word != '@') {
            LIST_PUSH(*words, *word);
        } else if (!text_list_has(*words, *word + 1) &&
                   file_read(*word + 1, MAX_LIST_BYTES, &text, &(Error){0})) {
            LIST_PUSH(*words, *word + 1);
            add_words(words, compiler_split_flags(text.chars));
        }
    }
}

// Of -Lx and of -L x.
static TextList values_of(TextList words, const char *flag) {
    TextList values = {0};
    for (size_t i = 0; i < words.count; ++i) {
        if (text_equal(words.items[i], flag) && i + 1 < words.count) {
            LIST_PUSH(values, words.items[++i]);
        } else if (text_starts_with(words.items[i], flag)) {
            LIST_PUSH(values, words.items[i] + strlen(flag));
        }
    }
    return values;
}

TextList dependencies_of_command(TextList command) {
    TextList words = {0};
    add_words(&words, command);
    TextList files = {0};
    FOR_EACH (word, words) {
        // Such as -specs=FILE.
        const char *path = **word == '-' && strchr(*word, '=') ? strchr(*word, '=') + 1 : *word;
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            LIST_PUSH(files, path_absolute(path));
        }
    }
    TextList folders = LIST_CONCAT(values_of(words, "-L"), text_split(getenv("LIBRARY_PATH"), ":"));
    TextList libraries = values_of(words, "-l");
    FOR_EACH (folder, folders) {
        FOR_EACH (name, libraries) {
            TextList names = **name == ':' ? TEXTS(*name + 1)
                                           : TEXTS(text_format("lib%s.a", *name),
                                                   text_format("lib%s.so", *name));
            FOR_EACH (file, names) {
                LIST_PUSH(files, path_absolute(path_join(*folder, *file)));
            }
        }
    }
    return files;
}
