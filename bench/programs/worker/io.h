// Input, output and memory that never call malloc, so that the heap holds only the game.
#ifndef PROGRAMS_WORKER_IO_H
#define PROGRAMS_WORKER_IO_H

#include <stddef.h>
#include <stdint.h>

// Both end the program if the runner has gone.
void worker_send(int descriptor, const void *bytes, size_t size);
void worker_receive(void *bytes, size_t size);

// A report: any number of metrics, by their names in the runner's table, and then its end.
void report_metric(const char *name, double value);
void report_end(uint64_t checksum);

// Zeroed, with its pages touched already.
void *worker_map_memory(size_t size);
const unsigned char *worker_map_file(const char *path, size_t *size);

#endif
