#include "measure/build/git.h"

#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "base/process.h"

enum { GIT_SECONDS = 1800 };

// `index`, if given, stands in for the repository's own.
static Outcome git(const char *folder, const char *index, TextList words) {
    // A hook that runs poolbench has these pointing at its own repository.
    Launch launch = {.arguments = TEXTS("git", "-C", folder, "-c", "core.splitIndex=false", "-c",
                                        "core.sparseCheckout=false", "-c", "core.fsmonitor="),
                     .environment = TEXTS("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"),
                     .timeout = GIT_SECONDS};
    if (index) {
        LIST_PUSH(launch.environment, text_format("GIT_INDEX_FILE=%s", index));
    }
    LIST_APPEND(launch.arguments, words);
    return process_run(&launch);
}

// Its output, cut at each NUL.
static TextList entries_of(const Outcome *outcome) {
    TextList entries = {0};
    const Buffer *output = &outcome->output;
    for (size_t at = 0; at < output->length; at += strlen(output->chars + at) + 1) {
        LIST_PUSH(entries, output->chars + at);
    }
    return entries;
}

static TextList git_or_die(Status status, const char *folder, const char *index, TextList words) {
    Outcome outcome = git(folder, index, words);
    if (!outcome.ok) {
        die(status, "--base-rev: git cannot read the old revision of %s:\n%s", folder,
            text_trim(buffer_text(&outcome.errors)));
    }
    return entries_of(&outcome);
}

static const char *rev_parse(const char *folder, const char *option) {
    TextList said = git_or_die(STATUS_BAD_INPUT, folder, NULL, TEXTS("rev-parse", option));
    return said.count > 0 ? text_copy(said.items[0], strcspn(said.items[0], "\n")) : NULL;
}

// The repository of the submodule that was at `path`. It outlives a move or a removal, under its
// name. Null if it was never fetched.
static const char *submodule_repository(const char *repository, const char *tree, const char *work,
                                        const char *path) {
    if (path_exists(text_format("%s/%s/.git", work, path))) {
        return rev_parse(path_join(work, path), "--absolute-git-dir");
    }
    Outcome named = git(tree, NULL,
                        TEXTS("config", "--file", ".gitmodules", "--name-only", "--fixed-value",
                              "--get-regexp", "^submodule[.].*[.]path$", path));
    if (!named.ok) {
        return NULL;
    }
    const char *name = text_trim(buffer_text(&named.output)) + strlen("submodule.");
    const char *kept =
        text_format("%s/modules/%s", repository, text_copy(name, strlen(name) - strlen(".path")));
    return path_is_folder(kept) ? kept : NULL;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the submodules are nested
static void check_out(const char *repository, const char *commit, const char *work,
                      const char *tree, TextList *folders) {
    if (path_exists(path_join(work, ".git"))) {
        LIST_PUSH(*folders, work);
    }
    const char *index = scratch_path("index");
    folder_make(tree);
    TextList steps[] = {TEXTS("read-tree", "--no-recurse-submodules", commit),
                        TEXTS("checkout-index", "--all"), TEXTS("ls-files", "--stage", "-z")};
    TextList entries = {0};
    for (size_t i = 0; i < COUNT_OF(steps); ++i) {
        TextList words = LIST_CONCAT(TEXTS("--git-dir", repository, "--work-tree", tree), steps[i]);
        entries = git_or_die(STATUS_CANNOT_TELL, path_is_folder(work) ? work : tree, index, words);
    }
    FOR_EACH (entry, entries) {
        if (text_starts_with(*entry, "160000 ")) {
            const char *path = strchr(*entry, '\t') + 1;
            const char *inner = submodule_repository(repository, tree, work, path);
            if (inner) {
                check_out(inner, text_split(*entry, " ").items[1], path_join(work, path),
                          path_join(tree, path), folders);
            }
        }
    }
}

// The path below `top`, "" for `top` itself; or null. Links that lead to the repository are
// followed and those inside it are not, since they belong to a revision.
// NOLINTNEXTLINE(misc-no-recursion): once for each part of the path
static const char *path_below(const char *top, const char *path) {
    path = text_take(g_canonicalize_filename(path_absolute(path), NULL));
    const char *parent = text_equal(path, "/") ? NULL : path_below(top, path_folder(path));
    if (parent) {
        return text_format("%s%s%s", parent, *parent ? "/" : "", path_name(path));
    }
    const char *real = path_real(path);
    size_t length = strlen(top);
    bool inside = text_starts_with(real, top) && (!real[length] || real[length] == '/');
    return inside ? real + length + (real[length] == '/') : NULL;
}

const char *git_commit(const char *folder, const char *revision) {
    TextList words =
        TEXTS("rev-parse", "--verify", "--end-of-options", text_format("%s^{commit}", revision));
    Outcome outcome = tool_exists("git") ? git(folder, NULL, words) : (Outcome){0};
    return outcome.ok ? text_trim(buffer_text(&outcome.output)) : NULL;
}

Revision revision_check_out(const char *name, const char *folder) {
    tool_require("git", "git");
    const char *top = rev_parse(folder, "--show-toplevel");
    // A file in a submodule goes by the revisions of the project that the user stands in.
    for (const char *outer; !path_below(top, ".") &&
                            (outer = rev_parse(top, "--show-superproject-working-tree")) &&
                            path_below(outer, ".");) {
        top = outer;
    }
    const char *commit = git_commit(top, name);
    if (!commit) {
        bool shallow = text_equal(rev_parse(top, "--is-shallow-repository"), "true");
        die(STATUS_BAD_INPUT, "--base-rev %s: no such commit in %s%s", name, top,
            shallow ? ", which is a shallow clone; run `git fetch --unshallow`, or check out "
                      "with fetch-depth: 0"
                    : "; `git fetch` may bring it");
    }
    Revision revision = {
        .commit = commit, .top = top, .tree = path_join(scratch_path("old"), path_name(top))};
    check_out(rev_parse(top, "--absolute-git-dir"), revision.commit, top, revision.tree,
              &revision.folders);
    return revision;
}

void revision_link_ignored(const Revision *revision) {
    FOR_EACH (folder, revision->folders) {
        TextList ignored = git_or_die(
            STATUS_CANNOT_TELL, *folder, NULL,
            TEXTS("ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z"));
        FOR_EACH (entry, ignored) {
            const char *path = path_join(*folder, *entry);
            const char *link = revision_path(revision, path);
            // Making its folder through an earlier link would write into the user's tree.
            if (link && !path_exists(link) && path_is_folder(path_folder(link)) &&
                !path_below(revision->top, path_folder(link)) && symlink(path, link) != 0) {
                die_of_write_failure(link);
            }
        }
    }
}

const char *revision_path(const Revision *revision, const char *path) {
    const char *below = path_below(revision->top, path);
    return below ? path_join(revision->tree, below) : NULL;
}

const char *revision_find(const Revision *revision, const char *path) {
    const char *old = revision_path(revision, path);
    if (!old || path_exists(old)) {
        return old;
    }
    // Git follows a rename only to a file that an index lists.
    const char *index = scratch_path("index");
    const char *below = path_below(revision->top, path);
    git_or_die(STATUS_CANNOT_TELL, revision->top, index, TEXTS("read-tree", revision->commit));
    git(revision->top, index, TEXTS("update-index", "--add", "--info-only", "--", below));
    TextList moves = git_or_die(
        STATUS_CANNOT_TELL, revision->top, index,
        TEXTS("diff-index", "-M", "--diff-filter=R", "--name-status", "-z", revision->commit));
    return moves.count == 3 ? path_join(revision->tree, moves.items[1]) : NULL;
}

bool revision_differs(const Revision *revision, const char *path) {
    bool is_folder = path_is_folder(path);
    Outcome listed = git(is_folder ? path : path_folder(path), NULL,
                         TEXTS("--literal-pathspecs", "ls-files", "--recurse-submodules", "-z",
                               "--", is_folder ? "." : path_name(path)));
    TextList names = revision_path(revision, path) ? entries_of(&listed) : (TextList){0};
    FOR_EACH (name, names) {
        const char *file = is_folder ? path_join(path, *name) : path;
        TextList compare = TEXTS("diff", "--no-index", "--quiet", "--ignore-cr-at-eol", "--",
                                 path_absolute(file), revision_path(revision, file));
        if (!git("/", NULL, compare).ok) {
            return true;
        }
    }
    return false;
}

bool git_ignores(const char *path) {
    return git(path_folder(path), NULL, TEXTS("check-ignore", "--quiet", "--", path_name(path))).ok;
}
