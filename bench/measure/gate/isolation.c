#include "measure/gate/isolation.h"

#include <assert.h>
#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "base/home.h"
#include "base/names.h"

enum { MAX_SHARED_NAMED = 20 };
static const size_t MAX_COMPARED_BYTES = 1024 * MIB;

const char *text_at(const Revision *revision, const char *text) {
    const char *top = text_format("%s(?![\\w.-])", text_as_pattern(revision->top));
    const char *moved = text_substitute(text, top, text_replace(revision->tree, "\\", "\\\\"));
    // A link may lead into the working tree too.
    bool is_other_path = *text == '/' && text_equal(moved, text);
    return is_other_path && revision_path(revision, text) ? revision_path(revision, text) : moved;
}

static const char *value_at(const Revision *revision, const char *value, bool built) {
    char **parts = g_strsplit(value, ":", 0);
    TextList moved = {0};
    for (char **part = parts; *part; ++part) {
        const char *old = text_at(revision, *part);
        bool is_lacking = built && path_exists(*part) && !path_exists(old);
        LIST_PUSH(moved, is_lacking ? text_format("%s", *part) : old);
    }
    g_strfreev(parts);
    return text_join(moved, ":");
}

TextList environment_at(const Revision *revision, bool built) {
    TextList changes = {0};
    for (char **variable = environ; *variable; ++variable) {
        const char *name = text_copy(*variable, strcspn(*variable, "="));
        const char *value = getenv(name);
        // The revision's tree may itself lie under TMPDIR.
        const char *moved =
            value && !text_equal(name, "TMPDIR") ? value_at(revision, value, built) : value;
        if (!text_equal(moved, value)) {
            // Tools that git does not track, as in a virtual environment, are still found.
            const char *rest = text_equal(name, "PATH") ? text_format(":%s", value) : "";
            LIST_PUSH(changes, text_format("%s=%s%s", name, moved, rest));
        }
    }
    return changes;
}

static const char **preload_in(TextList environment) {
    return LIST_FIND(setting, environment, text_starts_with(*setting, "LD_PRELOAD="));
}

Launch with_preloaded(Launch launch, const char *library) {
    const char **ours =
        preload_in(strategy_environment(&(StrategyInfo){.preload = home_library(library)}, false));
    assert(ours);
    const char **set = preload_in(launch.environment);
    const char *others = set ? *set + strlen("LD_PRELOAD=") : getenv("LD_PRELOAD");
    launch.environment = LIST_FILTER(setting, launch.environment, setting != set);
    LIST_PUSH(launch.environment, text_format("%s:%s", *ours, others ? others : ""));
    return launch;
}

// Links to what git ignores lead out of the tree, and what they stand for is in `to` already.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the folders are nested
static void copy_tracked(const Revision *revision, const char *from, const char *to) {
    TextList names = folder_list(from);
    FOR_EACH (name, names) {
        const char *path = path_join(from, *name);
        if (**name == '.' || !path_exists(path) ||
            !text_starts_with(path_real(path), path_real(revision->tree))) {
            continue;
        }
        if (!path_is_folder(path)) {
            folder_make(to);
            file_copy(path, path_join(to, *name));
        } else if (!text_starts_with(path_real(from), path_real(path))) {
            copy_tracked(revision, path, path_join(to, *name));
        }
    }
}

// A second copy of the scene's project, with the revision's files laid over it.
static const char *project_at(const Revision *revision, const Runtime *runtime, const char *scene) {
    const char *path = path_absolute(scene);
    size_t inside = strlen(runtime->scene) - strlen("res://");
    const char *old = revision_path(revision, text_copy(path, strlen(path) - inside));
    const char *copy = text_format("%s-%s", runtime->project, revision->commit);
    if (old && !path_exists(copy)) {
        Outcome copied =
            process_run(&(Launch){.arguments = TEXTS("cp", "-R", runtime->project, copy)});
        if (!copied.ok) {
            die(STATUS_CANNOT_TELL, "cannot copy the project: cp %s", outcome_describe(&copied));
        }
        copy_tracked(revision, old, copy);
    }
    return old ? copy : runtime->project;
}

static const char *found_at(const Revision *revision, const char *path) {
    const char *old = revision_find(revision, path);
    return old ? old : path;
}

void side_move(Side *side, const Revision *revision, const char *scene) {
    RunSpec *spec = NEW(RunSpec, 1);
    *spec = *side->workers->spec;
    if (spec->runtime) {
        Runtime *runtime = NEW(Runtime, 1);
        *runtime = *spec->runtime;
        runtime->with = LIST_MAP(TextList, path, runtime->with, found_at(revision, *path));
        runtime->project =
            scene && runtime->scene ? project_at(revision, runtime, scene) : runtime->project;
        spec->runtime = runtime;
    }
    // What is preloaded into a pool's programs is the strategy's to say.
    TextList environment = LIST_FILTER(variable, environment_at(revision, true),
                                       !text_starts_with(*variable, "LD_PRELOAD="));
    side->revision = revision;
    FOR_EACH (worker, AS_LIST(side->workers)) {
        worker->spec = spec;
        worker->folder = revision_path(revision, ".");
        worker->environment = environment;
    }
}

static bool have_same_bytes(const char *a, const char *b) {
    Buffer first = {0};
    Buffer second = {0};
    bool same = file_read(a, MAX_COMPARED_BYTES, &first, &(Error){0}) &&
                file_read(b, first.length, &second, &(Error){0}) && first.length == second.length &&
                memcmp(buffer_text(&first), buffer_text(&second), first.length) == 0;
    memory_free(first.chars);
    memory_free(second.chars);
    return same;
}

static const char *shown_path(const char *path) {
    const char *here = path_join(path_absolute(""), "/");
    return text_starts_with(path, here) ? path + strlen(here) : path;
}

static void bar_passing(Gating *gating, const char *path, ChangeReason reason, const char *remark) {
    Change change = change_of_failure(shown_path(path), reason, remark);
    change.measure = "shared";
    change.outcome = CHANGE_UNCLEAR;
    change.bars_passing = true;
    if (!LIST_FIND(known, gating->found.changes, text_equal(known->label, change.label))) {
        LIST_PUSH(gating->found.changes, change);
    }
}

void gating_share(Gating *gating, const char *path) {
    TextList *shared = &gating->found.gate_notes[NOTE_SHARED];
    if (gating->revision && revision_differs(gating->revision, path)) {
        bar_passing(gating, path, REASON_SHARED_CHANGE, NULL);
    } else if (shared->count < MAX_SHARED_NAMED) {
        text_list_add_once(shared, shown_path(path));
    }
}

// Hidden folders that git does not track hold its own files, caches and tools.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the folders are nested
static void watch_tree(Watch *watch, const char *folder, const char *old, TextList skipped) {
    int number = inotify_add_watch(watch->events, folder, IN_OPEN | IN_ONLYDIR | IN_DONT_FOLLOW);
    if (number < 0) {
        if (errno == ENOSPC) {
            watch->problem = "it has more folders than fs.inotify.max_user_watches allows";
        }
        return;
    }
    LIST_PUSH(watch->folders, (Param){.key = text_format("%d", number), .text = folder});
    TextList names = folder_list(folder);
    FOR_EACH (name, names) {
        const char *path = path_join(folder, *name);
        if ((**name != '.' || path_exists(path_join(old, *name))) &&
            !text_list_has(skipped, path)) {
            watch_tree(watch, path, path_join(old, *name), skipped);
        }
    }
}

Watch watch_start(const Gating *gating, SideId side) {
    Watch watch = {.events = -1};
    if (side == SIDE_OLD && gating->revision) {
        TextList ours = TEXTS(scratch_folder(), home_source("scenarios"), home_library(""),
                              home_programs(), home_cache(""));
        watch.events = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
        watch.problem = watch.events < 0 ? text_format("inotify: %s", strerror(errno)) : NULL;
        watch_tree(&watch, gating->revision->top, gating->revision->tree,
                   LIST_MAP(TextList, path, ours, path_real(*path)));
    } else if (gating->old_build_ended > 0) {
        // The dynamic loader names each program and library, in a file for each process.
        watch.load_log = scratch_path("loaded");
        folder_make(watch.load_log);
        setenv("LD_DEBUG", "libs", 1);
        setenv("LD_DEBUG_OUTPUT", path_join(watch.load_log, "process"), 1);
    }
    return watch;
}

Launch watched(const Watch *watch, Launch launch) {
    return watch->load_log ? with_preloaded(launch, "libopens.so") : launch;
}

static TextList files_opened(const Watch *watch, const char **problem) {
    NameIndex files = {0};
    _Alignas(struct inotify_event) char events[1 << 16];
    for (ssize_t length; (length = read(watch->events, events, sizeof events)) > 0;) {
        for (char *next = events; next < events + length;) {
            const struct inotify_event *event = (struct inotify_event *)next;
            next += sizeof *event + event->len;
            if (event->mask & IN_Q_OVERFLOW) {
                *problem = "more files were opened than fs.inotify.max_queued_events allows";
            } else if (event->len > 0 && !(event->mask & IN_ISDIR)) {
                const char *folder = params_text(watch->folders, text_format("%d", event->wd));
                name_number(&files, path_join(folder, event->name));
            }
        }
    }
    close(watch->events);
    return files.names;
}

static TextList files_loaded(const Watch *watch) {
    unsetenv("LD_DEBUG");
    unsetenv("LD_DEBUG_OUTPUT");
    NameIndex files = {0};
    TextList logs = folder_list(watch->load_log);
    FOR_EACH (log, logs) {
        TextList lines = file_lines(path_join(watch->load_log, *log));
        FOR_EACH (line, lines) {
            const char *step = strstr(*line, "calling init: ");
            step = step ? step : strstr(*line, "initialize program: ");
            step = step ? step : strstr(*line, "opening: ");
            if (step) {
                name_number(&files, strstr(step, ": ") + 2);
            }
        }
    }
    return files.names;
}

static void check_not_from_old_build(Gating *gating, const char *name) {
    const char *path = path_exists(name) ? name : text_take(g_find_program_in_path(name));
    struct stat status;
    if (path && stat(path, &status) == 0 && S_ISREG(status.st_mode)) {
        double changed = (double)status.st_ctim.tv_sec + (double)status.st_ctim.tv_nsec / 1e9;
        if (changed > gating->old_build_started && changed <= gating->old_build_ended) {
            bar_passing(gating, path, REASON_OLD_BUILD_WROTE, NULL);
        }
    }
}

void watch_finish(Gating *gating, const Watch *watch, TextList arguments) {
    const char *problem = watch->problem;
    TextList opened = watch->events >= 0 ? files_opened(watch, &problem) : (TextList){0};
    FOR_EACH (path, opened) {
        // This holds for what a build has made, too.
        const char *old = revision_path(gating->revision, *path);
        if (path_exists(old) && !have_same_bytes(old, *path)) {
            bar_passing(gating, *path, REASON_SHARED_CHANGE, NULL);
        } else if (path_exists(*path)) {
            gating_share(gating, *path);
        }
    }
    if (problem) {
        bar_passing(gating, gating->revision->top, REASON_NOT_WATCHED, problem);
    }
    TextList loaded = watch->load_log ? LIST_CONCAT(files_loaded(watch), arguments) : (TextList){0};
    FOR_EACH (name, loaded) {
        check_not_from_old_build(gating, *name);
    }
}

bool sides_are_same(Gating *gating, const char *old, const char *new) {
    if (gating->candidate || !have_same_bytes(old, new)) {
        return false;
    }
    const Revision *revision = gating->revision;
    // What a program loads may be found beside it, or anywhere in its tree.
    bool same = revision ? text_equal(git_working_commit(revision->top), revision->commit)
                         : text_equal(path_folder(path_real(old)), path_folder(path_real(new)));
    // An interpreter, say, is not the program in question.
    if (same || !text_equal(old, new)) {
        text_list_add_once(&gating->found.gate_notes[NOTE_SAME_PROGRAM], shown_path(new));
    }
    return same;
}
