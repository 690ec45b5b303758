// The cache of programs. A stamp beside each records the command and the files that made it.
#ifndef MEASURE_BUILD_STAMP_H
#define MEASURE_BUILD_STAMP_H

#include <stdint.h>

#include "base/text.h"

// Sixteen hex digits.
const char *fingerprint(TextList texts);

bool stamp_is_current(const char *program, const char *recipe);
// Puts `draft` in the place of `program`. The stamp is never current if a file changed after
// `started_ns` on the real-time clock: the compiler may have read either version.
void stamp_install(const char *draft, const char *program, const char *recipe, TextList files,
                   uint64_t started_ns);
// Those of its files that exist.
TextList stamp_files(const char *program);

// The files named in a compiler's -MD output.
TextList dependencies_read(const char *path);
// The others that a command reads: objects, libraries and @files. A library is listed in each
// folder where the linker looks for it, so that one which appears there is noticed.
TextList dependencies_of_command(TextList command);

#endif
