// Growable arrays of any type, in the memory of base/memory.h.
#ifndef BASE_LIST_H
#define BASE_LIST_H

#include <stdbool.h>

#include "base/memory.h"

// NOLINTBEGIN(bugprone-macro-parentheses): arguments are types and declared names

// {0} is empty. Pushing may move the items.
#define LIST_OF(Type)                                                                              \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count;                                                                              \
    }
#define LIST_LAST(list) (&(list).items[(list).count - 1])
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
// A fixed array as a list, for all that follows but pushing.
#define AS_LIST(array) ((LIST_OF(__typeof__(*(array)))){(array), COUNT_OF(array)})

// Here and below, `item` is a name for a pointer to each item in turn.
#define FOR_EACH(item, list)                                                                       \
    for (__typeof__(*(list).items) *item = (list).items;                                           \
         item && item < (list).items + (list).count; ++item)

#define LIST_PUSH(list, ...)                                                                       \
    do {                                                                                           \
        __typeof__(*(list).items) pushed_item = __VA_ARGS__;                                       \
        (list).items = memory_reserve((void *)(list).items, (list).count + 1, sizeof pushed_item); \
        (list).items[(list).count++] = pushed_item;                                                \
    } while (0)
#define LIST_APPEND(list, more)                                                                    \
    do {                                                                                           \
        __auto_type appended = (more);                                                             \
        FOR_EACH (appended_item, appended) {                                                       \
            LIST_PUSH(list, *appended_item);                                                       \
        }                                                                                          \
    } while (0)

// A pointer to the first item that is wanted, or null: LIST_FIND(kind, kinds, kind->pool).
#define LIST_FIND(item, list, wanted)                                                              \
    ({                                                                                             \
        __auto_type item##_list = (list);                                                          \
        __typeof__(item##_list.items) item##_found = NULL;                                         \
        FOR_EACH (item, item##_list) {                                                             \
            if (wanted) {                                                                          \
                item##_found = item;                                                               \
                break;                                                                             \
            }                                                                                      \
        }                                                                                          \
        item##_found;                                                                              \
    })

// A new list of the items that are wanted.
#define LIST_FILTER(item, list, wanted)                                                            \
    ({                                                                                             \
        __auto_type item##_list = (list);                                                          \
        __typeof__(item##_list) item##_kept = {0};                                                 \
        FOR_EACH (item, item##_list) {                                                             \
            if (wanted) {                                                                          \
                LIST_PUSH(item##_kept, *item);                                                     \
            }                                                                                      \
        }                                                                                          \
        item##_kept;                                                                               \
    })

#define LIST_COPY(list) LIST_FILTER(copied, list, true)
#define LIST_CONCAT(first, second)                                                                 \
    ({                                                                                             \
        __auto_type concatenated = LIST_COPY(first);                                               \
        LIST_APPEND(concatenated, second);                                                         \
        concatenated;                                                                              \
    })

// A new list of one value for each item: LIST_MAP(TextList, kind, kinds, kind->name).
#define LIST_MAP(ListType, item, list, value)                                                      \
    ({                                                                                             \
        __auto_type item##_list = (list);                                                          \
        ListType item##_values = {0};                                                              \
        FOR_EACH (item, item##_list) {                                                             \
            LIST_PUSH(item##_values, value);                                                       \
        }                                                                                          \
        item##_values;                                                                             \
    })

// A new list in rising order of a number, with NaN last. Equal items keep their order.
#define LIST_SORTED(item, list, key)                                                               \
    ({                                                                                             \
        __auto_type item##_sorted = (list);                                                        \
        Samples item##_keys = LIST_MAP(Samples, item, item##_sorted, (double)(key));               \
        item##_sorted.items =                                                                      \
            sorted_by_keys(item##_sorted.items, sizeof *item##_sorted.items, item##_keys);         \
        item##_sorted;                                                                             \
    })

// NOLINTEND(bugprone-macro-parentheses)

typedef LIST_OF(double) Samples;

// What LIST_SORTED calls. It frees the keys.
void *sorted_by_keys(const void *items, size_t item_size, Samples keys);

#endif
