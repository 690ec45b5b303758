// The first thing that each measured program does.
#ifndef PROGRAMS_WORKER_START_H
#define PROGRAMS_WORKER_START_H

// Arranges to die with the runner. If POOLBENCH_ALLOCATOR names a library, ends the program unless
// malloc really is that library's: the loader only warns about a preload that it can't use.
void measured_program_start(void);

#endif
