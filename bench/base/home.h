// Where poolbench's own files are, in a checkout or in an install, found from the executable.
#ifndef BASE_HOME_H
#define BASE_HOME_H

#include <stdbool.h>

// A path under the checkout, or under PREFIX/share/poolbench: home_source("pools").
const char *home_source(const char *relative);
// A built library: under build/lib, or under PREFIX/lib/poolbench.
const char *home_library(const char *name);
// Where programs made from built-in sources go: build/programs, or the user's cache.
const char *home_programs(void);
// A path under $XDG_CACHE_HOME/poolbench.
const char *home_cache(const char *relative);
bool home_is_checkout(void);

#endif
