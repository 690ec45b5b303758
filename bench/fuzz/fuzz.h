// What the fuzz targets share. Each defines fuzz_input, whose memory is dropped when it returns.
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include "base/files.h"

// An input is its parts, which are cut at the first zero byte; without one, `rest` is empty.
typedef struct {
    Buffer whole, first, rest;
} FuzzInput;

void fuzz_input(FuzzInput input);

// Writes a file into a folder of this process's own, and returns its path.
const char *fuzz_file(const char *name, Buffer content);
const char *fuzz_folder(void);
// Ends the run as a finding.
void fuzz_require(bool holds, const char *promise);

#endif
