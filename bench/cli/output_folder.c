#include "cli/output_folder.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/cleanup.h"
#include "base/files.h"

static const char RESULTS[] = "results";

void output_folder_check(const char *requested) {
    if (!requested || !path_exists(requested)) {
        return;
    }
    if (!path_is_folder(requested)) {
        die(STATUS_BAD_INPUT, "--out %s: this is a file, not a folder", requested);
    }
    if (folder_list(requested).count > 0) {
        die(STATUS_BAD_INPUT, "--out %s: the folder is not empty; name a new or empty one",
            requested);
    }
}

static const char *make_dated_folder(const char *suffix) {
    char stamp[32];
    time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%Y-%m-%d-%H%M%S", gmtime(&now));
    folder_make(RESULTS);
    const char *first_choice = text_format("%s/%s%s", RESULTS, stamp, suffix);
    const char *folder = first_choice;
    for (int attempt = 2; mkdir(folder, 0777) != 0; ++attempt) {
        if (errno != EEXIST) {
            die_of_write_failure(folder);
        }
        folder = text_format("%s-%d", first_choice, attempt);
    }
    return folder;
}

const char *output_folder_make(const char *requested, const char *suffix) {
    output_folder_check(requested);
    if (requested && path_is_folder(requested)) {
        return requested;
    }
    const char *folder = requested ? requested : make_dated_folder(suffix);
    folder_make(folder);
    cleanup_add_empty_folder(folder);
    return folder;
}

const char *output_folder_claim(const char *folder, const char *name) {
    const char *path = path_join(folder, name);
    if (mkdir(path, 0777) != 0) {
        if (errno == EEXIST) {
            die(STATUS_BAD_INPUT, "--out %s: another run is writing to this folder", folder);
        }
        die_of_write_failure(path);
    }
    return path;
}

void output_folder_mark_latest(const char *folder) {
    const char *latest = path_join(RESULTS, "latest");
    struct stat status;
    if (lstat(latest, &status) == 0 && !S_ISLNK(status.st_mode)) {
        warn("%s is not a link, so it was left alone", latest);
        return;
    }
    const char *draft = text_format("%s/.latest-%d", RESULTS, (int)getpid());
    unlink(draft);
    if (symlink(path_name(folder), draft) != 0 || rename(draft, latest) != 0) {
        die_of_write_failure(latest);
    }
}
