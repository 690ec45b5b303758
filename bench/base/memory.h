// The runner's memory. A command is short, so blocks live until it exits, unless they are freed
// one by one or back to a mark. Running out of memory ends the program.
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stddef.h>
#include <stdint.h>

// Zeroed, and never null.
void *memory_alloc(size_t count, size_t size) __attribute__((returns_nonnull));
// Makes room for `count` items, growing by doubling. New bytes are not zeroed.
void *memory_reserve(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
void memory_free(const void *block);
// Gives a library's object the life of a block: `release` is called when a mark frees it.
void memory_adopt(void *object, void (*release)(void *));

typedef uint64_t MemoryMark;
MemoryMark memory_mark(void);
// Frees every block first allocated after the mark.
void memory_free_since(MemoryMark mark);
// The same, sparing those allocated after `end`.
void memory_free_between(MemoryMark start, MemoryMark end);

#define NEW(Type, count) ((Type *)memory_alloc(count, sizeof(Type)))

#endif
