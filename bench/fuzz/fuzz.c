#include "fuzz/fuzz.h"

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

// Not scratch_folder: that takes over the signals that stop a fuzzer.
static char *folder;

static void remove_folder(void) {
    tree_remove(folder);
}

const char *fuzz_folder(void) {
    if (!folder) {
        folder = g_dir_make_tmp("poolbench-fuzz-XXXXXX", NULL);
        fuzz_require(folder && atexit(remove_folder) == 0, "a temporary folder is made");
    }
    return folder;
}

const char *fuzz_file(const char *name, Buffer content) {
    const char *path = path_join(fuzz_folder(), name);
    folder_make(path_folder(path));
    unlink(path); // replacing a file would wait for the disk
    file_write(path, content.chars, content.length);
    return path;
}

void fuzz_require(bool holds, const char *promise) {
    if (!holds) {
        printf("not true: %s\n", promise);
        fflush(stdout);
        abort();
    }
}

static Buffer copy_of(const char *bytes, size_t length) {
    return (Buffer){text_copy(bytes, length), length};
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    MemoryMark mark = memory_mark();
    Buffer whole = copy_of((const char *)bytes, size);
    size_t first = strlen(whole.chars);
    size_t rest = first < size ? first + 1 : size;
    fuzz_input(
        (FuzzInput){whole, copy_of(whole.chars, first), copy_of(whole.chars + rest, size - rest)});
    memory_free_since(mark);
    return 0;
}
