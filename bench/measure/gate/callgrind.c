#include "measure/gate/callgrind.h"

#include <string.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "measure/build/cores.h"
#include "protocol/counting_clock.h"

enum { CALLGRIND_SLOWDOWN = 300 };

static Launch under_callgrind(Launch launch, const char *folder) {
    TextList valgrind =
        TEXTS("valgrind", "--tool=callgrind", "--command-line-only=yes", "--vgdb=no", "--quiet",
              "--trace-children=yes", "--cache-sim=yes", "--collect-systime=nsec",
              "--combine-dumps=yes", text_format("--dump-before=%s", COUNTING_CLOCK_MARK),
              text_format("--callgrind-out-file=%s/%%p", text_replace(folder, "%", "%%")));
    launch.arguments = LIST_CONCAT(valgrind, launch.arguments);
    launch.timeout *= CALLGRIND_SLOWDOWN;
    return launch;
}

// Zeros at the end of a line of totals are left out.
static double total_of(TextList events, TextList totals, const char *event) {
    size_t index = text_list_index(events, event);
    double total = 0;
    return index < totals.count && text_to_number(totals.items[index], &total) ? total : 0;
}

// Each reading of the clock ends a part of the file, so the even parts are the timed loops.
static void add_process(const char *path, unsigned first_leap, Work *work) {
    TextList lines = text_split(file_text_or_empty(path, 1024 * MIB), "\n");
    const char *const *heading = LIST_FIND(line, lines, text_starts_with(*line, "events:"));
    TextList events = text_split(heading ? *heading : NULL, " ");
    TextList parts = LIST_FILTER(line, lines, text_starts_with(*line, "totals:"));
    // A benchmark that fixes its own iterations ends before the leap.
    size_t first = first_leap == 0 ? 1 : parts.count > first_leap ? first_leap : 2;
    for (size_t part = first; part <= parts.count; part += first_leap ? 2 : 1) {
        TextList totals = text_split(parts.items[part - 1], " ");
        work->instructions += total_of(events, totals, "Ir");
        work->near_misses += total_of(events, totals, "D1mr") + total_of(events, totals, "D1mw");
        work->far_misses += total_of(events, totals, "DLmr") + total_of(events, totals, "DLmw");
        work->kernel_ns += total_of(events, totals, "sysCpuTime");
    }
}

bool callgrind_count(const Launch launches[SIDE_COUNT], unsigned first_leap, Work work[SIDE_COUNT],
                     Error *error) {
    if (!tool_exists("valgrind")) {
        return FAIL(error, "valgrind is not installed");
    }
    const char *folders[SIDE_COUNT];
    Launch counting[SIDE_COUNT];
    for (SideId id = 0; id < SIDE_COUNT; ++id) {
        folders[id] = scratch_path("callgrind");
        folder_make(folders[id]);
        counting[id] = under_callgrind(launches[id], folders[id]);
    }
    Outcome outcomes[SIDE_COUNT] = {0};
    pin_to_one_core(false);
    process_run_all(counting, SIDE_COUNT, outcomes, NULL);
    for (SideId id = 0; id < SIDE_COUNT; ++id) {
        work[id] = (Work){0};
        MemoryMark mark = memory_mark();
        TextList files = folder_list(folders[id]);
        FOR_EACH (file, files) {
            add_process(path_join(folders[id], *file), first_leap, &work[id]);
        }
        memory_free_since(mark);
        tree_remove(folders[id]);
        if (!outcomes[id].ok || work[id].instructions == 0) {
            return FAIL(error, "under valgrind it %s",
                        outcomes[id].ok ? "ran no timed loop" : outcome_describe(&outcomes[id]));
        }
    }
    return true;
}
