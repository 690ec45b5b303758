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

enum { MAX_GROUPS = 1024 };

// Outside base/memory.h, so that no mark can take these away. Paths are interned, the newest first.
static pid_t groups[MAX_GROUPS];
static size_t group_count;
static GSList *trees, *empty_folders;
static volatile sig_atomic_t interruption;

static void clean_up(void) {
    while (group_count > 0) {
        pid_t group = groups[--group_count];
        kill(-group, SIGKILL);
        while (waitpid(-group, NULL, 0) > 0 || errno == EINTR) {
        }
    }
    for (const GSList *tree = trees; tree; tree = tree->next) {
        tree_remove(tree->data);
    }
    for (const GSList *folder = empty_folders; folder; folder = folder->next) {
        rmdir(folder->data);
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

void cleanup_add_tree(const char *path) {
    arm();
    trees = g_slist_prepend(trees, (char *)g_intern_string(path));
}

void cleanup_add_empty_folder(const char *path) {
    arm();
    empty_folders = g_slist_prepend(empty_folders, (char *)g_intern_string(path));
}

void cleanup_forget_path(const char *path) {
    trees = g_slist_remove_all(trees, g_intern_string(path));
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
