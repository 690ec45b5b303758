#include "base/home.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/cleanup.h"
#include "base/files.h"

static const char *executable_folder(void) {
    char path[PATH_MAX];
    ssize_t length = readlink("/proc/self/exe", path, sizeof path);
    if (length <= 0) {
        die(STATUS_CANNOT_TELL, "cannot read /proc/self/exe: %s", strerror(errno));
    }
    return path_folder(text_copy(path, (size_t)length));
}

static const char *installed(const char *relative) {
    return path_join(path_folder(executable_folder()), relative);
}

bool home_is_checkout(void) {
    return !path_is_folder(installed("share/poolbench"));
}

static const char *source_root(void) {
    if (!home_is_checkout()) {
        return installed("share/poolbench");
    }
    for (const char *folder = executable_folder(); !text_equal(folder, "/");
         folder = path_folder(folder)) {
        if (path_is_folder(path_join(folder, "pools/contract"))) {
            return folder;
        }
    }
    die(STATUS_CANNOT_TELL,
        "cannot find poolbench's files from %s; run build/poolbench where it "
        "was built, link to it, or use `make install`",
        executable_folder());
}

const char *home_source(const char *relative) {
    return path_join(source_root(), relative);
}

const char *home_library(const char *name) {
    return path_join(home_is_checkout() ? path_join(executable_folder(), "lib")
                                        : installed("lib/poolbench"),
                     name);
}

const char *home_programs(void) {
    const char *in_checkout = path_join(executable_folder(), "programs");
    bool writable = home_is_checkout() && access(executable_folder(), W_OK) == 0;
    return writable ? in_checkout : home_cache("programs");
}

const char *home_cache(const char *relative) {
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (!cache || *cache != '/') {
        // A service account may have no home to write to.
        bool has_home = home && *home == '/' && access(home, W_OK) == 0;
        cache = has_home ? path_join(home, ".cache") : scratch_folder();
    }
    return path_join(path_join(cache, "poolbench"), relative);
}
