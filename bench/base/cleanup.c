#include "base/cleanup.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/files.h"
#include "base/progress.h"

enum { MAX_GROUPS = 1024 };

// Outside base/memory.h, so that no mark can take these away. Paths are interned, the newest first.
typedef struct {
    size_t count;
    pid_t ids[MAX_GROUPS];
} Groups;
static Groups *groups; // shared with the watcher
static pid_t watcher;
static GSList *trees, *empty_folders;
static const char *child_folder; // where a forked child's scratch paths lie
static volatile sig_atomic_t interruption;

static void clean_up(void) {
    kill(watcher, SIGKILL);
    waitpid(watcher, NULL, 0);
    while (groups->count > 0) {
        pid_t group = groups->ids[--groups->count];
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

// Nothing of ours runs after a SIGKILL, so another process waits for that, and ends the children.
static void start_watcher(void) {
    int ends[2];
    groups = mmap(NULL, sizeof *groups, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (groups == MAP_FAILED || pipe2(ends, O_CLOEXEC) != 0 || (watcher = fork()) < 0) {
        die(STATUS_CANNOT_TELL, "cannot start a process: %s", strerror(errno));
    }
    close(ends[watcher == 0]);
    if (watcher == 0) {
        setpgid(0, 0);
        prctl(PR_SET_NAME, "child-watcher");
        char nothing;
        while (read(ends[0], &nothing, 1) < 0 && errno == EINTR) {
        }
        for (size_t i = 0; i < groups->count; ++i) {
            kill(-groups->ids[i], SIGKILL);
        }
        _exit(0);
    }
}

static void arm(void) {
    if (groups) {
        return;
    }
    start_watcher();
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

pid_t cleanup_fork(void) {
    const char *folder = g_intern_string(scratch_path("child"));
    fflush(NULL);
    pid_t child = fork();
    if (child < 0) {
        die(STATUS_CANNOT_TELL, "cannot start a process: %s", strerror(errno));
    }
    if (child == 0) {
        g_clear_slist(&trees, NULL);
        g_clear_slist(&empty_folders, NULL);
        start_watcher();
        child_folder = folder;
        folder_make(folder);
        cleanup_add_tree(folder);
        prctl(PR_SET_CHILD_SUBREAPER, 1);
        prctl(PR_SET_PDEATHSIG, SIGTERM);
    }
    return child;
}

void stop_if_interrupted(void) {
    if (interruption) {
        exit(128 + interruption);
    }
}

void cleanup_add_process_group(pid_t group) {
    arm();
    if (groups->count == MAX_GROUPS) {
        kill(-group, SIGKILL);
        die(STATUS_CANNOT_TELL, "more than %d programs at once", MAX_GROUPS);
    }
    groups->ids[groups->count++] = group;
}

void cleanup_forget_process_group(pid_t group) {
    for (size_t i = 0; i < groups->count; ++i) {
        if (groups->ids[i] == group) {
            groups->ids[i] = groups->ids[--groups->count];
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

// Its owner holds a lock on a folder for as long as it lives, and makes this file once it does.
static const char LOCKED[] = ".locked";

static int lock_folder(const char *folder) {
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
        close(descriptor);
        return -1;
    }
    return descriptor;
}

static void remove_folders_of_killed_runs(const char *parent) {
    TextList names =
        LIST_FILTER(name, folder_list(parent), text_starts_with(*name, SCRATCH_PREFIX));
    FOR_EACH (name, names) {
        const char *folder = path_join(parent, *name);
        struct stat mark;
        bool is_ours = lstat(path_join(folder, LOCKED), &mark) == 0 && mark.st_uid == getuid();
        int lock = is_ours ? lock_folder(folder) : -1;
        if (lock >= 0) {
            tree_remove(folder);
            close(lock);
        }
    }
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
        if (lock_folder(folder) >= 0) {
            file_write_text(path_join(folder, LOCKED), "");
        }
        remove_folders_of_killed_runs(parent);
    }
    return folder;
}

const char *scratch_path(const char *name) {
    static size_t count;
    return text_format("%s/%zu-%s", child_folder ? child_folder : scratch_folder(), ++count, name);
}
