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
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// A growable array; {0} is empty. Pushing may move the items.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a declared name
#define LIST_OF(Type)                                                                              \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count;                                                                              \
    }
#define FOR_EACH(item, list)                                                                       \
    for (__typeof__(*(list).items) *item = (list).items;                                           \
         item && item < (list).items + (list).count; ++item)
// NOLINTEND(bugprone-macro-parentheses)
#define LIST_PUSH(list, ...)                                                                       \
    do {                                                                                           \
        __typeof__(*(list).items) pushed_item = __VA_ARGS__;                                       \
        (list).items = memory_reserve((void *)(list).items, (list).count + 1, sizeof pushed_item); \
        (list).items[(list).count++] = pushed_item;                                                \
    } while (0)
#define LIST_LAST(list) (&(list).items[(list).count - 1])
// Adds an item to a list that is in rising order of its `keys`, after any with an equal key.
#define LIST_INSERT_SORTED(list, keys, item, key)                                                  \
    do {                                                                                           \
        double new_key = (key);                                                                    \
        LIST_PUSH(list, item);                                                                     \
        LIST_PUSH(keys, new_key);                                                                  \
        __typeof__(*(list).items) new_item = *LIST_LAST(list);                                     \
        size_t place = (list).count - 1;                                                           \
        for (; place > 0 && (keys).items[place - 1] > new_key; --place) {                          \
            (list).items[place] = (list).items[place - 1];                                         \
            (keys).items[place] = (keys).items[place - 1];                                         \
        }                                                                                          \
        (list).items[place] = new_item;                                                            \
        (keys).items[place] = new_key;                                                             \
    } while (0)

#endif
