#include "formats/trace/events.h"

#include <glib.h>
#include <string.h>

#include "base/units.h"
#include "formats/file_format.h"
#include "formats/line_stream.h"
#include "formats/trace/blocks.h"
#include "formats/trace/pairs.h"

enum { MAX_EVENTS = 250000000, MAX_LIVE_BLOCKS = 8000000, MAX_ORIGINS = 4000000 };
#define MAX_MILLISECONDS (30ULL * 24 * 3600 * 1000)

// One size from one call stack. Interpreted heaptrack has an `a` line for each.
typedef struct {
    uint32_t size, stack;
    BlockLink newest;
} Entry;

typedef struct {
    LineStream stream;
    LiveBlocks blocks;
    uint64_t live_bytes;
    LIST_OF(Entry) origins;
    GHashTable *origin_numbers; // by stack and size
    GHashTable *caller_numbers; // from 1, by mtrace's text
    uint64_t stack_count;       // of heaptrack's `t` lines
    StackReader *stack_reader;  // or null
    TraceTotals *totals;
    TraceVisitor *visit;
    void *state;
} Scan;

// Like every function below, this returns whether the pass goes on.
static bool refuse(Scan *scan, const char *cause) {
    return FAIL(&scan->stream.error, "%s:%zu: %s", scan->stream.path, scan->stream.line, cause);
}

static bool refuse_count(Scan *scan, double limit, const char *things) {
    return refuse(scan, text_format("more than the limit of %s %s; record a shorter run",
                                    show_count(limit), things));
}

static bool check_stacks(Scan *scan, const char *passed_limit) {
    return !passed_limit || refuse(scan, text_format("more than the limit of %s", passed_limit));
}

static bool emit(Scan *scan, bool is_free, uint32_t slot) {
    TraceTotals *totals = scan->totals;
    uint32_t number = scan->blocks.slots.items[slot].origin;
    const Entry *origin = &scan->origins.items[number];
    scan->live_bytes = is_free ? scan->live_bytes - origin->size : scan->live_bytes + origin->size;
    totals->peak_live = MAX(totals->peak_live, scan->blocks.live);
    totals->peak_bytes = MAX(totals->peak_bytes, scan->live_bytes);
    TraceEvent event = {.is_free = is_free,
                        .slot = slot,
                        .origin = number,
                        .size = origin->size,
                        .stack = origin->stack,
                        .number = totals->events++,
                        .milliseconds = totals->milliseconds,
                        .live_bytes = scan->live_bytes};
    return event.number < MAX_EVENTS ? scan->visit(scan->state, &event)
                                     : refuse_count(scan, MAX_EVENTS, "events");
}

static bool check_size(Scan *scan, uint64_t size) {
    return size <= UINT32_MAX || refuse(scan, text_format("a block of %s, above the limit of 4 GiB",
                                                          show_bytes((double)size)));
}

static bool add_origin(Scan *scan, uint64_t size, uint64_t stack) {
    LIST_PUSH(scan->origins, (Entry){.size = (uint32_t)size, .stack = (uint32_t)stack});
    return scan->origins.count <= MAX_ORIGINS ||
           refuse_count(scan, MAX_ORIGINS, "pairs of a size and a call stack");
}

static bool allocate(Scan *scan, BlockLink *chain, uint64_t pointer, uint32_t origin) {
    if (scan->blocks.live == MAX_LIVE_BLOCKS) {
        return refuse_count(scan, MAX_LIVE_BLOCKS, "live blocks");
    }
    ++scan->totals->allocations;
    return emit(scan, false, blocks_push(&scan->blocks, chain, pointer, origin));
}

static bool release(Scan *scan, BlockLink *link) {
    ++scan->totals->frees;
    if (!*link) {
        ++scan->totals->unknown_frees;
        return true;
    }
    return emit(scan, true, blocks_pop(&scan->blocks, link));
}

static bool allocate_at(Scan *scan, uint64_t pointer, uint64_t size, uint64_t stack) {
    if (pointer == 0) {
        return true; // the allocation failed
    }
    BlockLink *link = blocks_find(&scan->blocks, pointer);
    if (*link) {
        ++scan->totals->missed_frees;
        if (!emit(scan, true, blocks_pop(&scan->blocks, link))) {
            return false;
        }
    }
    uint32_t origin = pair_number(scan->origin_numbers, (uint32_t)stack, (uint32_t)size);
    return check_size(scan, size) &&
           (origin < scan->origins.count || add_origin(scan, size, stack)) &&
           allocate(scan, link, pointer, origin);
}

static const char *after_blanks(const char *text) {
    while (*text == ' ' || *text == '\t' || *text == '\r') {
        ++text;
    }
    return text;
}

// Whether the text is just `count` hex numbers. glibc writes "0x" before them, and null as "(nil)".
static bool read_numbers(const char *text, uint64_t *numbers, size_t count) {
    for (size_t i = 0; i < count; ++i) {
        text = after_blanks(text);
        numbers[i] = 0;
        if (*text == '(' && text_starts_with(text, "(nil)")) {
            text += strlen("(nil)");
            continue;
        }
        text += text[0] == '0' && text[1] == 'x' ? 2 : 0;
        const char *start = text;
        for (; g_ascii_isxdigit(*text); ++text) {
            // The hottest line of a pass: no call for each digit.
            numbers[i] = numbers[i] << 4 | (uint64_t)((*text & 15) + (*text > '9' ? 9 : 0));
        }
        if (text == start || text - start > 16) {
            return false;
        }
    }
    return *after_blanks(text) == '\0';
}

static bool expect(Scan *scan, const char *text, uint64_t *numbers, size_t count,
                   const char *form) {
    return read_numbers(text, numbers, count) ||
           refuse(scan, text_format("expected `%s`, with numbers in hex", form));
}

// The caller stands for a whole stack.
static bool read_caller(Scan *scan, const char *text, size_t length, uint64_t *stack) {
    g_autofree char *caller = g_strndup(text, MIN(length, PATH_MAX));
    *stack = GPOINTER_TO_UINT(g_hash_table_lookup(scan->caller_numbers, caller));
    if (*stack || length == 0) {
        return true;
    }
    *stack = g_hash_table_size(scan->caller_numbers) + 1;
    g_hash_table_insert(scan->caller_numbers, g_strdup(caller), GSIZE_TO_POINTER(*stack));
    return !scan->stack_reader ||
           check_stacks(scan, stack_reader_add_caller(scan->stack_reader, caller));
}

static bool read_mtrace_line(Scan *scan, const char *line) {
    const char *caller = after_blanks(line + 1);
    size_t caller_length = 0;
    // A caller's path may hold spaces, but its address in brackets comes last.
    if (*line == '@') {
        const char *bracket = strrchr(caller, ']');
        caller_length = bracket ? (size_t)(bracket + 1 - caller) : strcspn(caller, " \t");
        line = after_blanks(caller + caller_length);
    }
    uint64_t numbers[2];
    uint64_t stack = 0;
    switch (*line) {
    case '+':
    case '>':
        return expect(scan, line + 1, numbers, 2, "+ pointer size") &&
               read_caller(scan, caller, caller_length, &stack) &&
               allocate_at(scan, numbers[0], numbers[1], stack);
    case '-':
    case '<':
        return expect(scan, line + 1, numbers, 1, "- pointer") &&
               release(scan, blocks_find(&scan->blocks, numbers[0]));
    case '=':
    case '!':
        return true;
    default:
        return refuse(scan, "not a line of an mtrace log");
    }
}

static bool read_clock(Scan *scan, const char *text) {
    uint64_t milliseconds = 0;
    if (!expect(scan, text, &milliseconds, 1, "c milliseconds")) {
        return false;
    }
    scan->totals->milliseconds = MAX(scan->totals->milliseconds, milliseconds);
    return milliseconds <= MAX_MILLISECONDS ||
           refuse(scan, "the clock is past the limit of 30 days");
}

static bool read_entry(Scan *scan, const char *text) {
    uint64_t numbers[2];
    if (scan->totals->format == TRACE_HEAPTRACK_RAW && scan->totals->allocations > 0) {
        return refuse(scan, "an entry of the interpreted format, in a raw trace");
    }
    scan->totals->format = TRACE_HEAPTRACK_INTERPRETED;
    return expect(scan, text, numbers, 2, "a size trace") && check_size(scan, numbers[0]) &&
           add_origin(scan, numbers[0], numbers[1]);
}

// A free names only an entry, so it is taken to end that entry's newest block.
static bool read_interpreted_event(Scan *scan, const char *line) {
    uint64_t index = 0;
    if (!expect(scan, line + 1, &index, 1, *line == '+' ? "+ entry" : "- entry")) {
        return false;
    }
    if (index >= scan->origins.count) {
        return *line == '-' ? release(scan, &(BlockLink){0})
                            : refuse(scan, "an allocation of an entry that no `a` line defines");
    }
    BlockLink *newest = &scan->origins.items[index].newest;
    return *line == '-' ? release(scan, newest) : allocate(scan, newest, 0, (uint32_t)index);
}

static bool read_raw_event(Scan *scan, const char *line) {
    uint64_t numbers[3];
    if (*line == '+') {
        return expect(scan, line + 1, numbers, 3, "+ size trace pointer") &&
               allocate_at(scan, numbers[2], numbers[0],
                           numbers[1] <= scan->stack_count ? numbers[1] : 0);
    }
    return expect(scan, line + 1, numbers, 1, "- pointer") &&
           release(scan, blocks_find(&scan->blocks, numbers[0]));
}

static bool read_heaptrack_line(Scan *scan, const char *line) {
    if (line[1] != ' ' && line[1] != '\t') {
        return true; // a mark, or more of a command line
    }
    switch (*line) {
    case '+':
    case '-':
        return scan->totals->format == TRACE_HEAPTRACK_RAW ? read_raw_event(scan, line)
                                                           : read_interpreted_event(scan, line);
    case 'a':
        return read_entry(scan, line + 1);
    case 'c':
        return read_clock(scan, line + 1);
    default:
        scan->stack_count += *line == 't';
        return !scan->stack_reader ||
               check_stacks(scan, stack_reader_add_line(scan->stack_reader, line));
    }
}

static void read_lines(Scan *scan, bool is_mtrace) {
    for (const char *line; (line = line_stream_next(&scan->stream));) {
        line = after_blanks(line);
        bool says_nothing = *line == '\0' || *line == '#';
        if (!says_nothing && !(is_mtrace ? read_mtrace_line : read_heaptrack_line)(scan, line)) {
            return;
        }
    }
}

bool trace_scan(const char *path, TraceVisitor *visit, void *state, TraceTotals *totals,
                CallStacks *stacks, Error *error) {
    FileFormat format = FORMAT_UNKNOWN;
    if (!file_format_of(path, &format, error)) {
        return false;
    }
    bool is_mtrace = format == FORMAT_MTRACE;
    if (!is_mtrace && format != FORMAT_HEAPTRACK) {
        return FAIL(error, "%s: not a heaptrack or mtrace recording; it is %s", path,
                    file_format_name(format));
    }
    *totals = (TraceTotals){.format = is_mtrace ? TRACE_MTRACE : TRACE_HEAPTRACK_RAW};
    Scan scan = {.totals = totals, .visit = visit, .state = state};
    if (!line_stream_open(&scan.stream, path, error)) {
        return false;
    }
    scan.origin_numbers = pair_numbers_new();
    scan.caller_numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    scan.stack_reader = stacks ? stack_reader_open(stacks) : NULL;
    if (line_stream_check_encoding(&scan.stream)) {
        read_lines(&scan, is_mtrace);
    }
    totals->cut_after_line = scan.stream.cut_off ? scan.stream.line : 0;
    *error = scan.stream.error;
    if (stacks) {
        stack_reader_close(scan.stack_reader, error->message ? NULL : path);
    }
    line_stream_close(&scan.stream);
    blocks_drop(&scan.blocks);
    memory_free(scan.origins.items);
    g_hash_table_destroy(scan.origin_numbers);
    g_hash_table_destroy(scan.caller_numbers);
    return !error->message;
}
