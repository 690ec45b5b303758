// What poolbench asks of git. It only reads: the working tree and the index are never touched.
#ifndef MEASURE_BUILD_GIT_H
#define MEASURE_BUILD_GIT_H

#include "base/text.h"

// The full id of a revision in the repository that holds `folder`; null if there is none.
const char *git_commit(const char *folder, const char *revision);
// The top of that repository; or null.
const char *git_top(const char *folder);
// A folder in the user's cache that holds the C and C++ sources of a commit.
const char *git_sources_at(const char *top, const char *commit);
// Where `path`, which is in the working tree at `top`, lies among those `sources`; or null.
const char *git_path_among(const char *sources, const char *top, const char *path);

#endif
