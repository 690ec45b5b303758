#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/progress.h"
#include "base/text.h"

static void print_message(const char *prefix, const char *format, va_list values) {
    progress_clear();
    fprintf(stderr, "poolbench: %s", prefix);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
}

void error_set(Error *error, const char *format, ...) {
    va_list values;
    va_start(values, format);
    error->message = text_format_list(format, values);
    va_end(values);
}

void warn(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_message("warning: ", format, values);
    va_end(values);
}

void die(Status status, const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_message("", format, values);
    va_end(values);
    exit((int)status);
}

void die_unless(bool succeeded, Status status, const Error *error) {
    if (!succeeded) {
        die(status, "%s", error->message);
    }
}
