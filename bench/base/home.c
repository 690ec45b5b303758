#include "base/home.h"

#include <glib.h>
#include <unistd.h>

#include "base/cleanup.h"
#include "base/files.h"

static const char *executable_folder(void) {
    const char *path = text_take(g_file_read_link("/proc/self/exe", NULL));
    if (!path) {
        die(STATUS_CANNOT_TELL, "cannot read /proc/self/exe; is /proc mounted?");
    }
    return path_folder(path);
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
    // A service account may have no home to write to.
    bool has_cache = g_getenv("XDG_CACHE_HOME") || access(g_get_home_dir(), W_OK) == 0;
    const char *cache = has_cache ? path_absolute(g_get_user_cache_dir()) : scratch_folder();
    return text_take(g_build_filename(cache, "poolbench", relative, NULL));
}
