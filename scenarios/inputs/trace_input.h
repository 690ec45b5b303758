// A user's trace as the scenario receives it: a TraceInput, its steps, and for each frame the index
// of the step that ends it.
#ifndef SCENARIOS_INPUTS_TRACE_INPUT_H
#define SCENARIOS_INPUTS_TRACE_INPUT_H

#include <stdint.h>
#include <string.h>

enum { TRACE_MAX_KINDS = 48, TRACE_MAX_COMPONENTS = 32, TRACE_NAME_SIZE = 24 };
// A trace does not say what a block needs, and the game may rely on what malloc gives.
enum { TRACE_ALIGN = 16 };

// What a step does to its slot. Below TRACE_SPAWN, it allocates that many bytes with malloc.
#define TRACE_SPAWN 0x80000000U // plus the index of a kind
#define TRACE_FREE 0xFFFFFFFFU

// A slot stands for a pointer. It is used again once its block has been freed.
typedef struct {
    uint32_t slot, action;
} TraceStep;

typedef struct {
    char name[TRACE_NAME_SIZE];
    uint32_t size, component_count;
    uint32_t component_sizes[TRACE_MAX_COMPONENTS];
} TraceKind;

typedef struct {
    uint64_t peak_bytes;
    uint32_t slot_count, kind_count, frame_count;
    uint32_t load_steps, step_count; // those that load what is alive at the start count in both
    uint32_t names_size; // if not 0, the kinds' names follow the frames, each with its zero byte
    TraceKind kinds[TRACE_MAX_KINDS];
} TraceInput;

static inline const TraceStep *trace_steps(const TraceInput *input) {
    return (const TraceStep *)(input + 1);
}

static inline const uint32_t *trace_frame_ends(const TraceInput *input) {
    return (const uint32_t *)(trace_steps(input) + input->step_count);
}

static inline const char *trace_name(const TraceInput *input, size_t kind) {
    const char *name = (const char *)(trace_frame_ends(input) + input->frame_count);
    for (size_t i = 0; input->names_size > 0 && i < kind; ++i) {
        name += strlen(name) + 1;
    }
    return input->names_size > 0 ? name : input->kinds[kind].name;
}

#endif
