#include "base/cleanup.h"

#include <errno.h>
#include <glib.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/files.h"
#include "base/progress.h"

enum { MAX_GROUPS = 1024, MAX_PATHS = 32 };

typedef struct {
    char path[PATH_MAX];
    bool whole_tree;
} TemporaryPath;

// Static storage, so that no memory mark can take these away.
static pid_t groups[MAX_GROUPS];
static size_t group_count;
static TemporaryPath paths[MAX_PATHS];
static size_t path_count;
static volatile sig_atomic_t interruption;

static void clean_up(void) {
    while (group_count > 0) {
        pid_t group = groups[--group_count];
        kill(-group, SIGKILL);
        while (waitpid(-group, NULL, 0) > 0 || errno == EINTR) {
        }
    }
    while (path_count > 0) {
        const TemporaryPath *temporary = &paths[--path_count];
        if (temporary->whole_tree) {
            tree_remove(temporary->path);
        } else {
            rmdir(temporary->path);
        }
    }
    progress_clear();
    if (interruption) {
        fputs("poolbench: interrupted\n", stderr);
        signal(interruption, SIG_DFL);
        raise(interruption);
    }
}

static void note_interruption(int number) {
    interruption = number;
}

static void arm(void) {
    static bool armed;
    if (armed) {
        return;
    }
    armed = true;
    atexit(clean_up);
    // Orphaned grandchildren come to us, so that they can be waited for.
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    struct sigaction action = {.sa_handler = note_interruption};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    // Under nohup a hang-up stays ignored.
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) {
        sigaction(SIGHUP, &action, NULL);
    }
    signal(SIGPIPE, SIG_IGN);
}

void stop_if_interrupted(void) {
    if (interruption) {
        exit(128 + interruption);
    }
}

void cleanup_add_process_group(pid_t group) {
    arm();
    if (group_count == MAX_GROUPS) {
        kill(-group, SIGKILL);
        die(STATUS_CANNOT_TELL, "more than %d programs at once", MAX_GROUPS);
    }
    groups[group_count++] = group;
}

void cleanup_forget_process_group(pid_t group) {
    for (size_t i = 0; i < group_count; ++i) {
        if (groups[i] == group) {
            groups[i] = groups[--group_count];
            return;
        }
    }
}

static void add_path(const char *path, bool whole_tree) {
    arm();
    // A path cut short would name another folder.
    if (path_count < MAX_PATHS && strlen(path) < PATH_MAX) {
        snprintf(paths[path_count].path, PATH_MAX, "%s", path);
        paths[path_count++].whole_tree = whole_tree;
    }
}

void cleanup_add_tree(const char *path) {
    add_path(path, true);
}

void cleanup_add_empty_folder(const char *path) {
    add_path(path, false);
}

void cleanup_forget_path(const char *path) {
    size_t kept = 0;
    for (size_t i = 0; i < path_count; ++i) {
        if (!text_equal(paths[i].path, path)) {
            memmove(&paths[kept++], &paths[i], sizeof paths[i]);
        }
    }
    path_count = kept;
}

const char *scratch_folder(void) {
    static char folder[PATH_MAX];
    if (!*folder) {
        const char *parent = path_absolute(g_get_tmp_dir());
        snprintf(folder, sizeof folder, "%s/" SCRATCH_PREFIX "XXXXXX", parent);
        if (!mkdtemp(folder)) {
            die(STATUS_CANNOT_TELL,
                "cannot make a temporary folder in %s: %s; free some space or set TMPDIR", parent,
                strerror(errno));
        }
        cleanup_add_tree(folder);
    }
    return folder;
}

const char *scratch_path(const char *name) {
    static size_t count;
    return text_format("%s/%zu-%s", scratch_folder(), ++count, name);
}
