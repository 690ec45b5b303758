#include "formats/trace/events.h"

#include <string.h>

#include "base/units.h"
#include "formats/file_format.h"
#include "formats/line_stream.h"

enum { MAX_EVENTS = 50000000, MAX_LIVE_BLOCKS = 8000000, MAX_ENTRIES = 8000000 };
#define MAX_MILLISECONDS (30ULL * 24 * 3600 * 1000)

// An `a` line of interpreted heaptrack: one size from one call stack.
typedef struct {
    uint32_t size;
    BlockLink newest;
} Entry;

typedef struct {
    LineStream stream;
    LiveBlocks blocks;
    LIST_OF(Entry) entries;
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

static bool emit(Scan *scan, bool is_free, uint32_t slot) {
    TraceEvent event = {.is_free = is_free,
                        .slot = slot,
                        .size = scan->blocks.slots.items[slot].size,
                        .number = scan->totals->events++,
                        .milliseconds = scan->totals->milliseconds,
                        .blocks = &scan->blocks};
    return event.number < MAX_EVENTS ? scan->visit(scan->state, &event)
                                     : refuse_count(scan, MAX_EVENTS, "events");
}

static uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static bool check_size(Scan *scan, uint64_t size) {
    return size <= UINT32_MAX || refuse(scan, text_format("a block of %s, above the limit of 4 GiB",
                                                          show_bytes((double)size)));
}

static bool allocate(Scan *scan, BlockLink *chain, uint64_t pointer, uint32_t size) {
    if (scan->blocks.live == MAX_LIVE_BLOCKS) {
        return refuse_count(scan, MAX_LIVE_BLOCKS, "live blocks");
    }
    uint32_t slot = blocks_push(&scan->blocks, chain, pointer, size);
    TraceTotals *totals = scan->totals;
    ++totals->allocations;
    totals->peak_live = larger(totals->peak_live, scan->blocks.live);
    totals->peak_bytes = larger(totals->peak_bytes, scan->blocks.live_bytes);
    totals->largest_size = larger(totals->largest_size, size);
    return emit(scan, false, slot);
}

static bool release(Scan *scan, BlockLink *link) {
    ++scan->totals->frees;
    if (!*link) {
        ++scan->totals->unknown_frees;
        return true;
    }
    return emit(scan, true, blocks_pop(&scan->blocks, link));
}

static bool allocate_at(Scan *scan, uint64_t pointer, uint64_t size) {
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
    return check_size(scan, size) && allocate(scan, link, pointer, (uint32_t)size);
}

static const char *after_blanks(const char *text) {
    while (*text == ' ' || *text == '\t' || *text == '\r') {
        ++text;
    }
    return text;
}

static int hex_digit(char letter) {
    if (letter >= '0' && letter <= '9') {
        return letter - '0';
    }
    char lower = (char)(letter | ' ');
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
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
        for (; hex_digit(*text) >= 0; ++text) {
            numbers[i] = numbers[i] << 4 | (uint64_t)hex_digit(*text);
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

static bool read_mtrace_line(Scan *scan, const char *line) {
    // A caller's path may hold spaces, but its address in brackets comes last.
    if (*line == '@') {
        const char *bracket = strrchr(line, ']');
        const char *caller = after_blanks(line + 1);
        line = after_blanks(bracket ? bracket + 1 : caller + strcspn(caller, " \t"));
    }
    uint64_t numbers[2];
    switch (*line) {
    case '+':
    case '>':
        return expect(scan, line + 1, numbers, 2, "+ pointer size") &&
               allocate_at(scan, numbers[0], numbers[1]);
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
    scan->totals->milliseconds = larger(scan->totals->milliseconds, milliseconds);
    return milliseconds <= MAX_MILLISECONDS ||
           refuse(scan, "the clock is past the limit of 30 days");
}

static bool read_entry(Scan *scan, const char *text) {
    uint64_t numbers[2];
    if (scan->entries.count == 0 && scan->totals->allocations > 0) {
        return refuse(scan, "an entry of the interpreted format, in a raw trace");
    }
    if (scan->entries.count == MAX_ENTRIES) {
        return refuse_count(scan, MAX_ENTRIES, "entries");
    }
    if (!expect(scan, text, numbers, 2, "a size trace") || !check_size(scan, numbers[0])) {
        return false;
    }
    scan->totals->format = TRACE_HEAPTRACK_INTERPRETED;
    LIST_PUSH(scan->entries, (Entry){.size = (uint32_t)numbers[0]});
    return true;
}

// A free names only an entry, so it is taken to end that entry's newest block.
static bool read_interpreted_event(Scan *scan, const char *line) {
    uint64_t index = 0;
    if (!expect(scan, line + 1, &index, 1, *line == '+' ? "+ entry" : "- entry")) {
        return false;
    }
    if (index >= scan->entries.count) {
        return *line == '-' ? release(scan, &(BlockLink){0})
                            : refuse(scan, "an allocation of an entry that no `a` line defines");
    }
    Entry *entry = &scan->entries.items[index];
    return *line == '-' ? release(scan, &entry->newest)
                        : allocate(scan, &entry->newest, 0, entry->size);
}

static bool read_raw_event(Scan *scan, const char *line) {
    uint64_t numbers[3];
    if (*line == '+') {
        return expect(scan, line + 1, numbers, 3, "+ size trace pointer") &&
               allocate_at(scan, numbers[2], numbers[0]);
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
        return (scan->entries.count > 0 ? read_interpreted_event : read_raw_event)(scan, line);
    case 'a':
        return read_entry(scan, line + 1);
    case 'c':
        return read_clock(scan, line + 1);
    default:
        return true;
    }
}

// Neither recorder writes these, and they would pass for a trace with no events.
static bool check_encoding(LineStream *stream) {
    Buffer head = line_stream_peek(stream);
    const char *problem = NULL;
    if (text_starts_with(head.chars, "\xFF\xFE") || text_starts_with(head.chars, "\xFE\xFF")) {
        problem = "it was saved as UTF-16";
    } else if (!strchr(head.chars, '\n') && strchr(head.chars, '\r')) {
        problem = "its lines end in a carriage return alone";
    }
    memory_free(head.chars);
    return !problem ||
           FAIL(&stream->error, "%s: %s; give the trace as it was recorded", stream->path, problem);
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
                Error *error) {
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
    if (check_encoding(&scan.stream)) {
        read_lines(&scan, is_mtrace);
    }
    totals->cut_after_line = scan.stream.cut_off ? scan.stream.line : 0;
    *error = scan.stream.error;
    line_stream_close(&scan.stream);
    blocks_drop(&scan.blocks);
    memory_free(scan.entries.items);
    return !error->message;
}
