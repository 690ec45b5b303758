// Adds each file that a program opens to the dynamic loader's log of what it loads.
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static void note(const char *path) {
    int error = errno;
    const char *log = getenv("LD_DEBUG_OUTPUT");
    int file =
        log ? (int)syscall(SYS_openat, AT_FDCWD, log, O_WRONLY | O_CREAT | O_APPEND, S_IRWXU) : -1;
    if (file >= 0) {
        dprintf(file, "opening: %s\n", path);
        close(file);
    }
    errno = error;
}

// Only a call that makes a file has a mode.
#define PASS_ON_WITH_MODE(name, ...)                                                               \
    va_list rest;                                                                                  \
    va_start(rest, flags);                                                                         \
    mode_t mode = flags & (O_CREAT | O_TMPFILE) ? va_arg(rest, mode_t) : 0;                        \
    va_end(rest);                                                                                  \
    PASS_ON(name, __VA_ARGS__, mode)
#define PASS_ON(name, ...)                                                                         \
    note(path);                                                                                    \
    return ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))(__VA_ARGS__)

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved

int open(const char *path, int flags, ...) {
    PASS_ON_WITH_MODE(open, path, flags);
}

int open64(const char *path, int flags, ...) {
    PASS_ON_WITH_MODE(open64, path, flags);
}

int openat(int folder, const char *path, int flags, ...) {
    PASS_ON_WITH_MODE(openat, folder, path, flags);
}

FILE *fopen(const char *path, const char *mode) {
    PASS_ON(fopen, path, mode);
}

FILE *fopen64(const char *path, const char *mode) {
    PASS_ON(fopen64, path, mode);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
