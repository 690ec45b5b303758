// The compiler that poolbench was built with, which builds every measured program too.
#ifndef MEASURE_BUILD_COMPILER_H
#define MEASURE_BUILD_COMPILER_H

#include "base/process.h"

// The compiler and the flags that all strategies get.
TextList compiler_command(bool cxx);
TextList compiler_link_flags(void);
// The first line of --version.
const char *compiler_version(void);
// Splits flags as a shell would, with quotes and backslashes, and expands nothing.
TextList compiler_split_flags(const char *flags);

// Runs the compiler on nothing but this header. Not `ok` if there is no compiler.
Outcome compiler_try(const char *header, bool cxx, TextList flags);
const char *compiler_first_error(const Outcome *outcome);

#endif
