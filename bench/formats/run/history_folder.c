// A folder of runs: each is a run's own folder, its summary saved as NAME.json, a gate's folder or
// file, or another tool's results.
#include <glib.h>
#include <sys/stat.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "formats/run/comparison_file.h"
#include "formats/run/record_file.h"

// A history's own report may lie beside the runs, and a gate's folder holds its charts.
static bool may_be_run(const char *folder, const char *name) {
    const char *path = path_join(folder, name);
    if (!path_is_folder(path)) {
        return name[0] != '.' && text_ends_with(text_lower(name), ".json");
    }
    return name[0] != '.' && !(text_equal(name, "charts") && path_is_comparison(folder)) &&
           (path_exists(path_join(path, "summary.json")) ||
            !path_exists(path_join(path, "history.json")));
}

// Links come last, so that a run keeps its own name and `latest` is the one left out.
static TextList run_names(const char *folder) {
    TextList all = folder_list(folder);
    TextList names = {0};
    NameIndex seen = {0};
    for (int links = 0; links <= 1; ++links) {
        FOR_EACH (name, all) {
            const char *path = path_join(folder, *name);
            if (g_file_test(path, G_FILE_TEST_IS_SYMLINK) == links && may_be_run(folder, *name) &&
                name_count(&seen, path_real(path)) == 1) {
                LIST_PUSH(names, *name);
            }
        }
    }
    return names;
}

// Another tool's file may hold no date, or one in the manner of its locale.
static void guess_date(const char *path, Night *night) {
    const char *day = text_substitute(night->name, "(?s)\\A.*?(20\\d\\d)-?([01]\\d)-?([0-3]\\d).*",
                                      "\\1-\\2-\\3");
    g_autoptr(GDateTime) date =
        g_date_time_new_from_iso8601(text_format("%sT00:00:00Z", day), NULL);
    night->undated = !date;
    struct stat status;
    path =
        path_is_folder(path) && path_is_comparison(path) ? path_join(path, COMPARISON_FILE) : path;
    if (date) {
        night->seconds = (double)g_date_time_to_unix(date);
    } else if (stat(path, &status) == 0) {
        night->seconds = (double)status.st_mtime;
    }
}

static bool read_night(const char *path, Record *record, Night *night, Error *error) {
    if (!record_read(path, record, error)) {
        return false;
    }
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) date = g_date_time_new_from_iso8601(record->date ? record->date : "", utc);
    if (date) {
        night->seconds = (double)g_date_time_to_unix(date);
    } else if (record->run) {
        return FAIL(error, "%s: \"date\" is not a time such as 2026-01-31T02:00:00Z", path);
    } else {
        guess_date(path, night);
    }
    return record->complete || FAIL(error, "%s: the run is not complete", path);
}

History history_read(const char *folder) {
    History history = {0};
    History gates = {0};
    TextList names = run_names(folder);
    FOR_EACH (name, names) {
        stop_if_interrupted();
        MemoryMark start = memory_mark();
        Record record;
        Error error;
        Night night = {.name = *name};
        bool usable = read_night(path_join(folder, *name), &record, &night, &error);
        MemoryMark end = memory_mark();
        if (!usable) {
            LIST_PUSH(history.skipped, text_format("%s", error.message));
        } else if (!record.gate || comparison_is_gate(record.gate)) {
            history_add(record.gate ? &gates : &history, night, &record);
        }
        memory_free_between(start, end);
    }
    // Among runs, a gate is more likely one that somebody tried than a night.
    if (history.nights.count == 0) {
        gates.skipped = history.skipped;
        history = gates;
    } else {
        history.gates_left_out = gates.nights.count;
    }
    history_sort(&history);
    return history;
}
