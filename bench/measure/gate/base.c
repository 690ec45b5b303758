#include "measure/gate/base.h"

#include <string.h>

#include "base/files.h"
#include "base/home.h"
#include "base/process.h"
#include "measure/build/git.h"

typedef struct {
    const char *top, *sources;
} Revision;

static Revision revision_of(const char *name, const char *path, const char **commit) {
    tool_require("git", "git");
    const char *folder = path_folder(path);
    const char *top = git_top(folder);
    if (!top) {
        die(STATUS_BAD_INPUT, "--base-rev: %s is not in a git repository; use --base FILE", path);
    }
    *commit = git_commit(folder, name);
    if (!*commit) {
        die(STATUS_BAD_INPUT,
            "--base-rev %s: no such commit in %s; a shallow clone may need `git fetch`", name, top);
    }
    return (Revision){top, git_sources_at(top, *commit)};
}

// Flags that point into the repository now point into the revision. A folder of headers stays
// behind its old self, for those that git does not track.
static TextList flags_at(Revision revision, TextList flags) {
    static const char *const FOLDER_FLAGS[] = {"-I", "-isystem", "-iquote", "-idirafter"};
    TextList moved = {0};
    for (size_t i = 0; i < flags.count; ++i) {
        const char *word = flags.items[i];
        const char *flag = NULL;
        for (size_t k = 0; k < COUNT_OF(FOLDER_FLAGS); ++k) {
            flag = text_starts_with(word, FOLDER_FLAGS[k]) ? FOLDER_FLAGS[k] : flag;
        }
        const char *path = flag ? word + strlen(flag) : word;
        path = flag && !*path && i + 1 < flags.count ? flags.items[++i] : path;
        const char *old = git_path_among(revision.sources, revision.top, path);
        if (flag && old) {
            text_list_add_all(&moved, TEXTS(flag, old));
        }
        text_list_add_all(&moved, flag ? TEXTS(flag, path) : TEXTS(old ? old : word));
    }
    return moved;
}

static const StrategyInfo *users_pool_at(Base base, const StrategyInfo *new, const char **commit) {
    Revision revision = revision_of(base.revision, new->path, commit);
    StrategyInfo *old = NEW(StrategyInfo, 1);
    *old = *new;
    old->path = git_path_among(revision.sources, revision.top, new->path);
    if (!old->path) {
        die(STATUS_BAD_INPUT, "--base-rev %s: that revision does not have %s", base.revision,
            new->path);
    }
    old->compile_flags = flags_at(revision, new->compile_flags);
    old->link_flags = flags_at(revision, new->link_flags);
    return old;
}

static const StrategyInfo *built_in_at(Base base, const StrategyInfo *new, const char **commit) {
    if (!home_is_checkout()) {
        die(STATUS_BAD_INPUT, "gate needs --pool FILE here: an installed poolbench has no history");
    }
    Revision revision = revision_of(base.revision, new->path, commit);
    const char *pools = git_path_among(revision.sources, revision.top, new->pools);
    if (!pools || !path_exists(path_join(pools, BASELINE ".h"))) {
        die(STATUS_BAD_INPUT, "--base-rev %s: that revision has no pools", base.revision);
    }
    return strategy_find(strategies_in(pools), new->note.name);
}

const StrategyInfo *base_strategy(Base base, const Request *request, const StrategyInfo *new,
                                  const char **commit) {
    if (base.revision) {
        return (new->is_users ? users_pool_at : built_in_at)(base, new, commit);
    }
    StrategyInfo *old = NEW(StrategyInfo, 1);
    *old =
        strategy_of_pool("--base", base.file, request->cflags, request->ldflags, (StrategyList){0});
    return old;
}
