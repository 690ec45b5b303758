#include "measure/build/git.h"

#include <glib.h>
#include <stdlib.h>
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
    text_list_add_all(&launch.arguments, words);
    return process_run(&launch);
}

// Its output, cut at each NUL.
static TextList git_or_die(Status status, const char *folder, const char *index, TextList words) {
    Outcome outcome = git(folder, index, words);
    if (!outcome.ok) {
        die(status, "--base-rev: git cannot read the old revision of %s:\n%s", folder,
            text_trim(buffer_text(&outcome.errors)));
    }
    TextList entries = {0};
    for (size_t at = 0; at < outcome.output.length; at += strlen(outcome.output.chars + at) + 1) {
        LIST_PUSH(entries, outcome.output.chars + at);
    }
    return entries;
}

static const char *rev_parse(const char *folder, TextList options) {
    TextList words = TEXTS("rev-parse");
    text_list_add_all(&words, options);
    TextList said = git_or_die(STATUS_BAD_INPUT, folder, NULL, words);
    return said.count > 0 ? text_copy(said.items[0], strcspn(said.items[0], "\n")) : NULL;
}

static const char *new_index(void) {
    static unsigned made;
    return text_format("%s/index-%u", scratch_folder(), made++);
}

// The repository of the submodule that was at `path`. It outlives a move or a removal, under its
// name. Null if it was never fetched.
static const char *submodule_repository(const char *repository, const char *tree, const char *work,
                                        const char *path) {
    if (path_exists(text_format("%s/%s/.git", work, path))) {
        return rev_parse(path_join(work, path), TEXTS("--absolute-git-dir"));
    }
    Outcome named = git(tree, NULL,
                        TEXTS("config", "--file", ".gitmodules", "--name-only", "--fixed-value",
                              "--get-regexp", "^submodule[.].*[.]path$", path));
    const char *key = text_trim(buffer_text(&named.output));
    const char *kept = named.ok ? text_format("%s/modules/%.*s", repository,
                                              (int)(strlen(key) - strlen("submodule..path")),
                                              key + strlen("submodule."))
                                : NULL;
    return kept && path_is_folder(kept) ? kept : NULL;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the submodules are nested
static void check_out(const char *repository, const char *commit, const char *work,
                      const char *tree, TextList *folders) {
    if (path_exists(path_join(work, ".git"))) {
        LIST_PUSH(*folders, work);
    }
    const char *index = new_index();
    folder_make(tree);
    TextList steps[] = {TEXTS("read-tree", "--no-recurse-submodules", commit),
                        TEXTS("checkout-index", "--all"), TEXTS("ls-files", "--stage", "-z")};
    TextList entries = {0};
    for (size_t i = 0; i < COUNT_OF(steps); ++i) {
        TextList words = TEXTS("--git-dir", repository, "--work-tree", tree);
        text_list_add_all(&words, steps[i]);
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
    char *real = realpath(path, NULL);
    size_t length = strlen(top);
    bool inside = real && text_starts_with(real, top) && (!real[length] || real[length] == '/');
    const char *below = inside ? text_format("%s", real + length + (real[length] == '/')) : NULL;
    free(real);
    return below;
}

const char *git_commit(const char *folder, const char *revision) {
    TextList words =
        TEXTS("rev-parse", "--verify", "--end-of-options", text_format("%s^{commit}", revision));
    Outcome outcome = tool_exists("git") ? git(folder, NULL, words) : (Outcome){0};
    return outcome.ok ? text_trim(buffer_text(&outcome.output)) : NULL;
}

Revision revision_check_out(const char *name, const char *folder) {
    tool_require("git", "git");
    const char *top = rev_parse(folder, TEXTS("--show-toplevel"));
    // A file in a submodule goes by the revisions of the project that the user stands in.
    for (const char *outer; !path_below(top, ".") &&
                            (outer = rev_parse(top, TEXTS("--show-superproject-working-tree"))) &&
                            path_below(outer, ".");) {
        top = outer;
    }
    const char *commit = git_commit(top, name);
    if (!commit) {
        bool shallow = text_equal(rev_parse(top, TEXTS("--is-shallow-repository")), "true");
        die(STATUS_BAD_INPUT, "--base-rev %s: no such commit in %s%s", name, top,
            shallow ? ", which is a shallow clone; run `git fetch --unshallow`, or check out "
                      "with fetch-depth: 0"
                    : "; `git fetch` may bring it");
    }
    static unsigned checkouts;
    Revision revision = {
        .commit = commit,
        .top = top,
        .tree = text_format("%s/old-%u/%s", scratch_folder(), ++checkouts, path_name(top))};
    check_out(rev_parse(top, TEXTS("--absolute-git-dir")), revision.commit, top, revision.tree,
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
    const char *index = new_index();
    const char *below = path_below(revision->top, path);
    git_or_die(STATUS_CANNOT_TELL, revision->top, index, TEXTS("read-tree", revision->commit));
    git(revision->top, index, TEXTS("update-index", "--add", "--info-only", "--", below));
    TextList moves = git_or_die(
        STATUS_CANNOT_TELL, revision->top, index,
        TEXTS("diff-index", "-M", "--diff-filter=R", "--name-status", "-z", revision->commit));
    return moves.count == 3 ? path_join(revision->tree, moves.items[1]) : NULL;
}

bool revision_differs(const Revision *revision, const char *path) {
    const char *old = revision_path(revision, path);
    Outcome listed = git(path_is_folder(path) ? path : path_folder(path), NULL,
                         TEXTS("--literal-pathspecs", "ls-files", "--recurse-submodules", "-z",
                               "--", path_is_folder(path) ? "." : path_name(path)));
    bool differs = false;
    for (size_t at = 0; old && !differs && at < listed.output.length;) {
        const char *name = listed.output.chars + at;
        const char *file = path_is_folder(path) ? path_join(path, name) : path;
        differs = !git("/", NULL,
                       TEXTS("diff", "--no-index", "--quiet", "--ignore-cr-at-eol", "--",
                             path_absolute(file), revision_path(revision, file)))
                       .ok;
        at += strlen(name) + 1;
    }
    return differs;
}

bool git_ignores(const char *path) {
    return git(path_folder(path), NULL, TEXTS("check-ignore", "--quiet", "--", path_name(path))).ok;
}
