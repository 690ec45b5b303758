// A user's workload as the scenario receives it: one WorkloadKind after another. The schedule is
// here too, because the reader checks its limits by the sums with which the scenario plays.
#ifndef SCENARIOS_INPUTS_WORKLOAD_INPUT_H
#define SCENARIOS_INPUTS_WORKLOAD_INPUT_H

#include <math.h>

#include "../engine/params.h"

enum {
    WORKLOAD_NAME_SIZE = 512,
    WORKLOAD_COMPONENT_NAME_SIZE = 64,
    WORKLOAD_MAX_COMPONENTS = 32,
    WORKLOAD_MAX_BUFFERS = 32,
    WORKLOAD_PART_OVERHEAD = 32 // about what malloc and the lists of pointers add to each part
};

typedef struct {
    char name[WORKLOAD_COMPONENT_NAME_SIZE];
    uint32_t size, align;
} WorkloadComponent;

// Times are seconds.
typedef struct {
    char name[WORKLOAD_NAME_SIZE];
    uint32_t size, align;
    double rate, shortest_life, longest_life;
    double burst, burst_every; // the first comes at once; an interval of 0 means no more
    uint32_t pooling;          // a KindPooling
    uint32_t buffer_count, buffer_size;
    uint32_t component_count;
    WorkloadComponent components[WORKLOAD_MAX_COMPONENTS];
} WorkloadKind;

// Keeps 0.1 * 30 from counting as less than 3.
static inline double workload_whole(double count) {
    return floor(count + 1e-6);
}

static inline double workload_frames_of(double seconds, uint32_t fps) {
    return fmax(1, round(seconds * fps));
}

static inline double workload_bursts_after(const WorkloadKind *kind, uint32_t fps, double frames) {
    return kind->burst_every > 0 ? workload_whole(frames / (kind->burst_every * fps)) : 0;
}

// How many objects the first `frames` frames spawn.
static inline double workload_spawns_in(const WorkloadKind *kind, uint32_t fps, double frames) {
    double bursts = frames > 0 ? 1 + workload_bursts_after(kind, fps, frames - 1) : 0;
    return workload_whole(kind->rate * frames / fps) + kind->burst * bursts;
}

// No more are ever alive at once.
static inline double workload_most_live(const WorkloadKind *kind, uint32_t fps, double frames) {
    double life = workload_frames_of(kind->longest_life, fps);
    double in_one_life = workload_whole(kind->rate * life / fps) + 1 +
                         kind->burst * (workload_bursts_after(kind, fps, life) + 1);
    return fmin(in_one_life, workload_spawns_in(kind, fps, frames));
}

// About how often the first `frames` frames update one of the kind's parts.
static inline double workload_updates_in(const WorkloadKind *kind, uint32_t fps, double frames) {
    double life = workload_frames_of((kind->shortest_life + kind->longest_life) / 2, fps);
    return workload_spawns_in(kind, fps, frames) * fmin(life, frames) * (1 + kind->component_count);
}

static inline double workload_object_bytes(const WorkloadKind *kind) {
    double bytes = kind->size + kind->align + WORKLOAD_PART_OVERHEAD +
                   (double)kind->buffer_count * (kind->buffer_size + WORKLOAD_PART_OVERHEAD);
    for (uint32_t i = 0; i < kind->component_count; ++i) {
        bytes += kind->components[i].size + kind->components[i].align + WORKLOAD_PART_OVERHEAD;
    }
    return bytes;
}

#endif
