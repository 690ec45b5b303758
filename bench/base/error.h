// Exit statuses, and the two ways to fail: hand an Error back, or stop the program.
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <stdbool.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef enum {
    STATUS_OK = 0,
    STATUS_FINDING = 1,    // a regression, a wrong digest, a broken contract
    STATUS_BAD_INPUT = 2,  // bad usage or input
    STATUS_CANNOT_TELL = 3 // a missing tool, a full disk, too much noise
} Status;

typedef struct {
    const char *message;
} Error;

void error_set(Error *error, const char *format, ...) PRINTF_LIKE(2);

// For `return FAIL(error, "%s:%d: cause", path, line);` in a function that returns bool.
#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)

// Both print "poolbench: ..." on stderr.
void warn(const char *format, ...) PRINTF_LIKE(1);
_Noreturn void die(Status status, const char *format, ...) PRINTF_LIKE(2);
// For `die_unless(run_read(path, &run, &error), STATUS_BAD_INPUT, &error);`.
void die_unless(bool succeeded, Status status, const Error *error);

#endif
