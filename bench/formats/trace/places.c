#include "formats/trace/places.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

#include "base/files.h"

enum { MANY_CALLERS = 4, MAX_NESTED_WRAPPERS = 8 };

// What is known of a place that may only pass requests on.
typedef struct {
    bool always_skipped, named_alloc, is_new;
    bool sizes_vary, one_caller_varies;
    uint32_t caller_count;
    uint32_t callers[MANY_CALLERS], sizes[MANY_CALLERS]; // the first size that each asked for
} PlaceUse;

// Cuts what is inside brackets, at any depth, from a demangled name.
static char *without_brackets(const char *name, const char *opening, const char *closing) {
    char *kept = NEW(char, strlen(name) + 1);
    char *end = kept;
    for (int depth = 0; *name; ++name) {
        depth += strchr(opening, *name) != NULL;
        if (depth == 0) {
            *end++ = *name;
        }
        depth -= depth > 0 && strchr(closing, *name);
    }
    return kept;
}

bool is_system_code(const CodePlace *place) {
    static const char *const libraries[] = {"/libc.so",     "/libc-2.",      "/libstdc++.so",
                                            "/libc++.so",   "/libc++abi.so", "/ld-linux",
                                            "/libheaptrack"};
    return (place->module && LIST_FIND(part, AS_LIST(libraries), strstr(place->module, *part))) ||
           (place->file && strstr(place->file, "/include/c++/"));
}

static PlaceUse use_by_name(const CodePlace *place) {
    static const char *const allocators[] = {"operator new", "malloc", "calloc",   "realloc",
                                             "memalign",     "strdup", "allocator"};
    MemoryMark mark = memory_mark();
    const char *name =
        text_lower(without_brackets(place->function ? place->function : "", "<(", ">)"));
    // Without a file, a template of the standard library is known by its name, after any type.
    const char *space = strrchr(name, ' ');
    const char *own_name = space && !strstr(space, " const") ? space + 1 : name;
    bool is_template = !place->file && (text_starts_with(own_name, "std::") ||
                                        text_starts_with(own_name, "__gnu_cxx::"));
    bool is_allocator = LIST_FIND(part, AS_LIST(allocators), strstr(name, *part));
    PlaceUse use = {.always_skipped = is_system_code(place) || is_template || is_allocator,
                    .named_alloc = strstr(name, "alloc") != NULL,
                    .is_new = strstr(name, "operator new") != NULL};
    memory_free_since(mark);
    return use;
}

// The mark of a wrapper, even where it has no name.
static bool callers_choose_size(const PlaceUse *use) {
    return use->sizes_vary &&
           (use->named_alloc || use->caller_count == MANY_CALLERS || !use->one_caller_varies);
}

static bool is_wrapper(const PlaceUse *uses, uint32_t place) {
    const PlaceUse *use = &uses[place];
    bool is_inner_layer =
        use->sizes_vary && use->caller_count == 1 && callers_choose_size(&uses[use->callers[0]]);
    return use->always_skipped || callers_choose_size(use) || is_inner_layer;
}

static void count_use(PlaceUse *use, uint32_t caller, uint32_t size) {
    use->sizes_vary |= use->caller_count > 0 && size != use->sizes[0];
    for (uint32_t i = 0; i < use->caller_count; ++i) {
        if (use->callers[i] == caller) {
            use->one_caller_varies |= size != use->sizes[i];
            return;
        }
    }
    if (use->caller_count < MANY_CALLERS) {
        use->callers[use->caller_count] = caller;
        use->sizes[use->caller_count++] = size;
    }
}

static uint32_t *find_originals(const CallStacks *stacks) {
    uint32_t *originals = NEW(uint32_t, stacks->places.count);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t i = 0; i < stacks->places.count; ++i) {
        const CodePlace *place = &stacks->places.items[i];
        originals[i] = i;
        if (place->file && place->line) {
            // heaptrack writes each text once, so its address stands for it.
            char *key = g_strdup_printf("%p %p %u", place->function, place->file, place->line);
            uint32_t first = GPOINTER_TO_UINT(g_hash_table_lookup(seen, key));
            originals[i] = first ? first : i;
            g_hash_table_insert(seen, key, GUINT_TO_POINTER(originals[i]));
        }
    }
    return originals;
}

// Whatever a class's own operator new calls is part of it.
static StackNode outermost_new(const CallStacks *stacks, const PlaceUse *uses, StackNode level) {
    StackNode outermost = level;
    for (int depth = 0; depth < MAX_NESTED_WRAPPERS; ++depth) {
        level = stack_caller(stacks, level);
        outermost = uses[level.place].is_new ? level : outermost;
    }
    return outermost;
}

uint32_t *skip_wrappers(const CallStacks *stacks, BlockRequest *requests, size_t count) {
    uint32_t *originals = find_originals(stacks);
    PlaceUse *uses = NEW(PlaceUse, stacks->places.count);
    for (size_t i = 0; i < stacks->places.count; ++i) {
        uses[i] = use_by_name(&stacks->places.items[i]);
    }
    for (size_t i = 0; i < count; ++i) {
        requests[i].level = outermost_new(stacks, uses, requests[i].level);
    }
    // Each round counts the requests where they stand and one level out, which may show the next
    // wrapper.
    bool moved = true;
    for (int round = 0; moved && round <= MAX_NESTED_WRAPPERS; ++round) {
        moved = round == 0;
        for (BlockRequest *request = requests; request < requests + count; ++request) {
            for (int depth = 0; depth < MAX_STACK_DEPTH; ++depth) {
                StackNode caller = stack_caller(stacks, request->level);
                if (!caller.place || !is_wrapper(uses, originals[request->level.place])) {
                    break;
                }
                request->level = caller;
                moved = true;
            }
        }
        for (const BlockRequest *request = requests; request < requests + count; ++request) {
            StackNode caller = stack_caller(stacks, request->level);
            count_use(&uses[originals[request->level.place]], originals[caller.place],
                      request->size);
            count_use(&uses[originals[caller.place]], originals[stack_caller(stacks, caller).place],
                      request->size);
        }
    }
    memory_free(uses);
    return originals;
}

static const char *place_in_module(const CodePlace *place) {
    const char *module = place->module ? path_name(place->module) : "code";
    return place->offset ? text_format("%s+0x%" PRIx64, module, place->offset)
                         : text_format("%s at 0x%" PRIx64, module, place->address);
}

const char *place_name(const CodePlace *place) {
    return place->function ? place->function : place_in_module(place);
}

// Without parameters, "(anonymous namespace)", or the tag of a function that returns a string.
static const char *short_name(const char *function) {
    const char *name = text_replace(without_brackets(function, "(", ")"), "[abi:cxx11]", "");
    name = text_ends_with(name, " const") ? text_copy(name, strlen(name) - strlen(" const")) : name;
    name += text_starts_with(name, "::") ? 2 : 0;
    return text_ends_with(name, "operator") ? text_format("%s()", name) : name;
}

static const char *place_label(const CodePlace *place) {
    if (!place->function) {
        return place_in_module(place);
    }
    const char *name = short_name(place->function);
    if (place->file) {
        return text_format("%s (%s:%u)", name, path_name(place->file), place->line);
    }
    bool module_only = place->module && !place->offset;
    return text_format("%s (%s)", name,
                       module_only ? path_name(place->module) : place_in_module(place));
}

const char *site_function(const CallStacks *stacks, StackNode level) {
    const char *function = stacks->places.items[level.place].function;
    return function ? short_name(function) : NULL;
}

static int known_of(const CodePlace *place) {
    return place->function ? 1 + (place->file != NULL) : 0;
}

// Code without symbols is told by the nearest caller of which the most is known.
const char *site_label(const CallStacks *stacks, StackNode level) {
    const CodePlace *site = &stacks->places.items[level.place];
    const CodePlace *best = site;
    for (int depth = 0; level.place && depth < MAX_STACK_DEPTH; ++depth) {
        const CodePlace *place = &stacks->places.items[level.place];
        level = stack_caller(stacks, level);
        // The outermost is the program's entry point, which tells nothing.
        if (level.place && known_of(place) > known_of(best) && !is_system_code(place)) {
            best = place;
        }
    }
    if (best == site) {
        return place_label(site);
    }
    return text_format("%s, under %s", place_label(site),
                       best->file ? place_label(best) : short_name(best->function));
}
