// The record beside a cached program of the command and the files that made it.
#ifndef MEASURE_BUILD_STAMP_H
#define MEASURE_BUILD_STAMP_H

#include <stdint.h>

#include "base/text.h"

// Sixteen hex digits.
const char *fingerprint(TextList texts);

bool stamp_is_current(const char *program, const char *recipe);
// It is never current if a file changed after `started_ns` on the real-time clock: the compiler may
// have read either version.
void stamp_write(const char *program, const char *recipe, TextList files, uint64_t started_ns);
// Those of its files that exist.
TextList stamp_files(const char *program);
void stamp_remove(const char *program);

// The files named in a compiler's -MD output.
TextList dependencies_read(const char *path);

#endif
