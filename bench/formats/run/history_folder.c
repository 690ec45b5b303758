#include "formats/run/history_folder.h"

#include <time.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "base/names.h"
#include "formats/run/run_files.h"

// What poolbench's other commands leave beside runs.
static bool is_other_output(const char *path) {
    return !path_exists(path_join(path, "summary.json")) &&
           (path_exists(path_join(path, "history.json")) ||
            path_exists(path_join(path, "comparison.json")));
}

static bool may_be_run(const char *folder, const char *name) {
    const char *path = path_join(folder, name);
    return name[0] != '.' &&
           (path_is_folder(path) ? !is_other_output(path) : text_ends_with(name, ".json"));
}

// Links come last, so that a run keeps its own name and `latest` is the one left out.
static TextList run_names(const char *folder) {
    TextList all = folder_list(folder);
    TextList names = {0};
    NameIndex seen = {0};
    for (int links = 0; links <= 1; ++links) {
        FOR_EACH (name, all) {
            const char *path = path_join(folder, *name);
            if (g_file_test(path, G_FILE_TEST_IS_SYMLINK) == links && may_be_run(folder, *name)) {
                g_autofree char *target = realpath(path, NULL);
                if (name_count(&seen, text_format("%s", target ? target : path)) == 1) {
                    LIST_PUSH(names, *name);
                }
            }
        }
    }
    return names;
}

static bool read_night(const char *path, Run *run, Night *night, Error *error) {
    if (!run_read_summary(path, run, error)) {
        return false;
    }
    if (!run->complete) {
        return FAIL(error, "%s: the run is not complete", path);
    }
    struct tm fields = {0};
    if (!run->date || !strptime(run->date, "%Y-%m-%dT%H:%M:%S", &fields)) {
        return FAIL(error, "%s: \"date\" is not a time such as 2026-01-31T02:00:00Z", path);
    }
    night->seconds = (double)timegm(&fields);
    return true;
}

History history_read(const char *folder) {
    History history = {0};
    TextList names = run_names(folder);
    FOR_EACH (name, names) {
        stop_if_interrupted();
        MemoryMark start = memory_mark();
        Run run;
        Error error;
        Night night = {.name = *name};
        bool usable = read_night(path_join(folder, *name), &run, &night, &error);
        Readings readings = usable ? readings_of(&run) : (Readings){0};
        MemoryMark end = memory_mark();
        if (usable) {
            history_add(&history, night, &run, readings);
        } else {
            LIST_PUSH(history.skipped, text_format("%s", error.message));
        }
        memory_free_between(start, end);
    }
    history_sort(&history);
    return history;
}
