#include "base/limits.h"

#include <math.h>
#include <sched.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"

// NaN, which fmin ignores, for a missing file and for "max" and -1, which mean no limit.
static double limit_in(const char *folder, const char *name, size_t word) {
    TextList words = text_split(file_text_or_empty(path_join(folder, name), MIB), " \n");
    double limit = 0;
    return word < words.count && text_to_number(words.items[word], &limit) && limit > 0 ? limit
                                                                                        : NAN;
}

static void apply_cgroup(MachineLimits *limits, const char *folder) {
    double cores =
        fmin(limit_in(folder, "cpu.max", 0) / limit_in(folder, "cpu.max", 1),
             limit_in(folder, "cpu.cfs_quota_us", 0) / limit_in(folder, "cpu.cfs_period_us", 0));
    double bytes =
        fmin(limit_in(folder, "memory.max", 0), limit_in(folder, "memory.limit_in_bytes", 0));
    limits->cores = fmin(limits->cores, ceil(cores));
    limits->memory_bytes = fmin(limits->memory_bytes, bytes);
}

MachineLimits machine_limits(const char *root) {
    cpu_set_t allowed;
    long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : sysconf(_SC_NPROCESSORS_ONLN);
    MachineLimits limits = {.cores = fmax(1, (double)cores),
                            .memory_bytes =
                                (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE)};
    // Each line is "ID:CONTROLLERS:PATH", and a group is bound by its parents too.
    TextList lines = file_lines(path_join(root, "proc/self/cgroup"));
    FOR_EACH (line, lines) {
        const char *controllers = strchr(*line, ':');
        const char *path = controllers ? strchr(++controllers, ':') : NULL;
        if (!path) {
            continue;
        }
        const char *folder =
            text_format("%s/sys/fs/cgroup/%.*s", root, (int)(path - controllers), controllers);
        apply_cgroup(&limits, folder);
        TextList names = text_split(path + 1, "/");
        FOR_EACH (name, names) {
            folder = path_join(folder, *name);
            apply_cgroup(&limits, folder);
        }
    }
    return limits;
}
