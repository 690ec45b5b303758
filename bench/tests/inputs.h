// For tests of the readers: files to read, and messages to expect.
#ifndef TESTS_INPUTS_H
#define TESTS_INPUTS_H

#include <stdio.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "base/home.h"
#include "tests/unit.h"

typedef struct {
    const char *text, *message;
} Refusal;

static inline const char *saved_as(const char *name, const char *text) {
    const char *path = path_join(scratch_folder(), name);
    remove(path); // replacing a file would wait for the disk
    file_write_text(path, text);
    return path;
}

static inline const char *fixture(const char *name) {
    return path_join(home_source("bench/tests/fixtures"), name);
}

static inline const char *repeated(const char *text, size_t times) {
    Buffer all = {0};
    for (size_t i = 0; i < times; ++i) {
        buffer_add(&all, text);
    }
    return buffer_text(&all);
}

#define assert_read(call, error)                                                                   \
    do {                                                                                           \
        if (!(call)) {                                                                             \
            fail_msg("%s", (error).message);                                                       \
        }                                                                                          \
    } while (0)

#endif
