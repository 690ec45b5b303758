#include "programs/worker/io.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/scenario.h"
#include "protocol/worker.h"

void worker_send(int descriptor, const void *bytes, size_t size) {
    for (const char *next = bytes; size > 0;) {
        ssize_t sent = write(descriptor, next, size);
        if (sent < 0 && errno != EINTR) {
            scenario_fail("cannot write to the runner: %s", strerror(errno));
        }
        next += sent > 0 ? sent : 0;
        size -= sent > 0 ? (size_t)sent : 0;
    }
}

void worker_receive(void *bytes, size_t size) {
    ssize_t got = 0;
    while ((got = read(WORKER_READS, bytes, size)) < 0 && errno == EINTR) {
    }
    if (got != (ssize_t)size) {
        scenario_fail("the runner has gone");
    }
}

void report_metric(const char *name, double value) {
    NamedValue metric = {.value = value};
    snprintf(metric.name, sizeof metric.name, "%s", name);
    worker_send(WORKER_WRITES, &metric, sizeof metric);
}

void report_end(uint64_t checksum) {
    report_metric("", 0);
    worker_send(WORKER_WRITES, &checksum, sizeof checksum);
}

void *worker_map_memory(size_t size) {
    void *memory = mmap(NULL, size + 1, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (memory == MAP_FAILED) {
        scenario_fail("out of memory");
    }
    return memory;
}

const unsigned char *worker_map_file(const char *path, size_t *size) {
    int file = open(path, O_RDONLY);
    struct stat status;
    if (file < 0 || fstat(file, &status) != 0) {
        scenario_fail("%s: %s", path, strerror(errno));
    }
    *size = (size_t)status.st_size;
    const unsigned char *bytes = mmap(NULL, *size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, file, 0);
    if (bytes == MAP_FAILED) {
        scenario_fail("%s: %s", path, strerror(errno));
    }
    close(file);
    return bytes;
}
