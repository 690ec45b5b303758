// An old revision of a user's repository, as a tree of files. The repository is only read: what a
// partial clone or LFS lacks is fetched into a temporary folder.
#ifndef MEASURE_BUILD_GIT_H
#define MEASURE_BUILD_GIT_H

#include "base/text.h"

typedef struct {
    const char *commit;
    const char *top;  // of the working tree
    const char *tree; // every tracked file at that commit, submodules too; removed at exit
    TextList folders; // the working tree's top, and its submodules
} Revision;

// The full id of a revision in the repository that holds `folder`; null if there is none.
const char *git_commit(const char *folder, const char *revision);
// That of HEAD, followed by "-dirty" if a tracked file differs from it; or null.
const char *git_working_commit(const char *top);
// The latest commit that both come from; or null.
const char *git_merge_base(const char *top, const char *a, const char *b);
// The ids that `git rev-list` gives.
TextList git_commits(const char *top, TextList arguments);

// Of the repository that holds `folder`. What git refuses ends the program, in git's own words.
Revision revision_check_out(const char *name, const char *folder);
// Links what git ignores, such as generated headers and built libraries, into the old tree.
void revision_link_ignored(const Revision *revision);

// Where `path` would lie in the old tree; null if it is outside the repository.
const char *revision_path(const Revision *revision, const char *path);
// Where the file that is now `path` lies in the old tree, if it was renamed too; or null.
const char *revision_find(const Revision *revision, const char *path);
// Whether this file, or one in this folder, is tracked and differs from the revision's.
bool revision_differs(const Revision *revision, const char *path);
bool git_ignores(const char *path);

#endif
