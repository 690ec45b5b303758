// Running a program that was built with sanitizers, and reading what they found.
#ifndef MEASURE_CHECK_SANITIZER_H
#define MEASURE_CHECK_SANITIZER_H

#include "base/process.h"

// On a kernel that randomizes addresses widely (vm.mmap_rnd_bits=32), older sanitizers often die as
// they start. This turns that off for the child. A container may forbid it, so try a few times.
Process sanitizer_start(const Launch *launch);
enum { SANITIZER_STARTS = 4 };
// Makes those tries, for a program that prints something on stdout once it has started.
Outcome sanitizer_run(const Launch *launch);

// Takes the place of the user's own settings. `options` are more for AddressSanitizer, or "".
// `locate` has source lines looked up, which is slow.
TextList sanitizer_environment(const char *options, bool locate);
// Such as "heap-use-after-free pool.h:31 in block_pool_acquire"; null if they reported nothing.
const char *sanitizer_finding(const Outcome *outcome);

#endif
