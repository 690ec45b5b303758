// Which level of a call stack is the game's own request for memory, and what to call it.
#ifndef FORMATS_TRACE_PLACES_H
#define FORMATS_TRACE_PLACES_H

#include "formats/trace/stacks.h"

enum { MAX_STACK_DEPTH = 64 }; // levels further out are not looked at

// Blocks of one size from one stack.
typedef struct {
    StackNode level;
    uint32_t size;
} BlockRequest;

// Moves each request out past the allocator, the standard library and wrappers. Returns, for each
// place, the first one with the same function, file and line: a compiler may copy a line.
uint32_t *skip_wrappers(const CallStacks *stacks, BlockRequest *requests, size_t count);

// The C or C++ library, or the loader.
bool is_system_code(const CodePlace *place);
// The function; without a symbol, "game+0x11a0".
const char *place_name(const CodePlace *place);
// "spawn_bullet"; null without a symbol.
const char *site_function(const CallStacks *stacks, StackNode level);
// "spawn_bullet (game.c:42)".
const char *site_label(const CallStacks *stacks, StackNode level);

#endif
