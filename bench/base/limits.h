// What this process may use, which in a container is less than the machine has.
#ifndef BASE_LIMITS_H
#define BASE_LIMITS_H

typedef struct {
    double cores; // a whole number, at least 1
    double memory_bytes;
} MachineLimits;

// By its affinity and its cgroups, of version 1 or 2. `root` is the folder that has proc/ and sys/.
MachineLimits machine_limits(const char *root);

#endif
