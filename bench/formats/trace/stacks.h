// The call stacks of a trace, as a tree, and the places in the code that they pass through.
#ifndef FORMATS_TRACE_STACKS_H
#define FORMATS_TRACE_STACKS_H

#include "base/text.h"

// Whatever is not known is null or 0.
typedef struct {
    const char *function, *file, *module;
    uint64_t address; // in the recorded process
    uint64_t offset;  // in the module
    uint32_t line;
    uint32_t inlined_in; // a place
} CodePlace;

// One level of a stack: a place, and the node of the call that led to its function.
typedef struct {
    uint32_t place, parent;
} StackNode;

// Place 0 is unknown, and node 0 is the empty stack. A node's parent comes before it.
typedef struct {
    LIST_OF(CodePlace) places;
    LIST_OF(StackNode) nodes;
    bool named_from_disk; // a raw recording, whose names came from the program's files
} CallStacks;

typedef struct StackReader StackReader;

StackReader *stack_reader_open(CallStacks *stacks);
// Takes any line of a heaptrack file. Both of these return the limit that was passed, or null.
const char *stack_reader_add_line(StackReader *reader, const char *line);
// Makes the next node from the caller of an mtrace line: "./game:(spawn+1b)[0x11a0]".
const char *stack_reader_add_caller(StackReader *reader, const char *caller);
// If the recorded program is still on disk, first adds the names that a raw recording lacks, or the
// offsets that an interpreted one does. `recording` is null after a pass that failed.
void stack_reader_close(StackReader *reader, const char *recording);

// The innermost level of a stack, by the number that the trace gives it.
static inline StackNode stack_top(const CallStacks *stacks, uint32_t number) {
    return stacks->nodes.items[number < stacks->nodes.count ? number : 0];
}

// One level out. Beyond the outermost, the place is 0.
static inline StackNode stack_caller(const CallStacks *stacks, StackNode node) {
    uint32_t outer = stacks->places.items[node.place].inlined_in;
    return outer ? (StackNode){.place = outer, .parent = node.parent}
                 : stacks->nodes.items[node.parent];
}

#endif
