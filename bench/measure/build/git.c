#include "measure/build/git.h"

#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "base/process.h"

enum { GIT_SECONDS = 1800 };

// A hook that runs poolbench has GIT_DIR and the like pointing at its own repository.
static Outcome git_with(const char *folder, TextList environment, TextList words) {
    Launch launch = {
        .arguments = TEXTS("git", "-C", folder, "-c", "core.splitIndex=false", "-c",
                           "core.sparseCheckout=false", "-c", "core.fsmonitor="),
        .environment = TEXTS("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_TERMINAL_PROMPT=0"),
        .timeout = GIT_SECONDS};
    LIST_APPEND(launch.environment, environment);
    LIST_APPEND(launch.arguments, words);
    return process_run(&launch);
}

// For what only reads. With no protocol allowed, a partial clone can't fetch what it lacks.
static Outcome git(const char *folder, TextList words) {
    return git_with(folder, TEXTS("GIT_ALLOW_PROTOCOL="), words);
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

static TextList entries_or_die(Status status, const char *folder, Outcome outcome) {
    if (!outcome.ok) {
        die(status, "--base-rev: git cannot read the old revision of %s:\n%s", folder,
            text_trim(buffer_text(&outcome.errors)));
    }
    return entries_of(&outcome);
}

static const char *rev_parse(const char *folder, const char *option) {
    TextList said =
        entries_or_die(STATUS_BAD_INPUT, folder, git(folder, TEXTS("rev-parse", option)));
    return said.count > 0 ? text_copy(said.items[0], strcspn(said.items[0], "\n")) : NULL;
}

static void link_make(const char *target, const char *link) {
    if (symlink(target, link) != 0) {
        die_of_write_failure(link);
    }
}

// A temporary repository with the settings of the user's, whose objects it reads. Whatever git and
// LFS write, such as the files that they fetch, goes there.
typedef struct {
    const char *own, *tree;
    const char *folder; // where git starts
} Overlay;

static void overlay_copy(const Overlay *overlay, const char *from, const char *pattern) {
    TextList names = LIST_FILTER(name, folder_list(from), text_matches(*name, pattern));
    FOR_EACH (name, names) {
        file_copy(path_join(from, *name), path_join(overlay->own, *name));
    }
}

static Overlay overlay_of(const char *repository, const char *folder, const char *tree) {
    // A linked working tree names the repository whose objects it shares.
    const char *shared = text_take(g_canonicalize_filename(
        text_trim(file_text_or_empty(path_join(repository, "commondir"), MIB)), repository));
    Overlay overlay = {.own = scratch_path("git"), .tree = tree, .folder = folder};
    folder_make(path_join(overlay.own, "objects"));
    folder_make(path_join(overlay.own, "refs"));
    file_write_text(path_join(overlay.own, "HEAD"), "ref: refs/heads/none\n");
    overlay_copy(&overlay, shared, "^(config|shallow)$");
    // For attributes and a filter's keys; and for the objects, whose own path may hold a colon.
    link_make(path_join(shared, "info"), path_join(overlay.own, "info"));
    link_make(path_join(shared, "git-crypt"), path_join(overlay.own, "git-crypt"));
    link_make(shared, path_join(overlay.own, "shared"));
    return overlay;
}

static Outcome git_in(const Overlay *overlay, TextList words) {
    TextList options = TEXTS("--git-dir", overlay->own, "--work-tree", overlay->tree, "-c",
                             text_format("core.hooksPath=%s/hooks", overlay->own), "-c",
                             "gc.auto=0", "-c", "maintenance.auto=false");
    const char *objects =
        text_format("GIT_ALTERNATE_OBJECT_DIRECTORIES=%s/shared/objects", overlay->own);
    return git_with(overlay->folder, TEXTS(objects), LIST_CONCAT(options, words));
}

// The repository of the submodule that was at `path`. It outlives a move or a removal, under its
// name. Null if it was never fetched.
static const char *submodule_repository(const char *repository, const char *tree, const char *work,
                                        const char *path) {
    if (path_exists(text_format("%s/%s/.git", work, path))) {
        return rev_parse(path_join(work, path), "--absolute-git-dir");
    }
    Outcome named =
        git(tree, TEXTS("config", "--file", ".gitmodules", "--name-only", "--fixed-value",
                        "--get-regexp", "^submodule[.].*[.]path$", path));
    if (!named.ok) {
        return NULL;
    }
    const char *name = text_trim(buffer_text(&named.output)) + strlen("submodule.");
    const char *kept =
        text_format("%s/modules/%s", repository, text_copy(name, strlen(name) - strlen(".path")));
    return path_is_folder(kept) ? kept : NULL;
}

static _Noreturn void die_of_missing_files(const Overlay *overlay, const char *commit,
                                           const char *work, const Outcome *outcome) {
    const char *said = text_trim(buffer_text(&outcome->errors));
    const char *fetch = NULL;
    if (text_matches(said, "filter.*lfs|lfs.*filter")) {
        fetch = "lfs fetch origin";
    } else if (strstr(said, "promisor")) {
        fetch = "fetch --refetch --no-filter origin";
    } else if (!git_in(overlay, TEXTS("cat-file", "-e", commit)).ok) {
        fetch = "fetch origin";
    } else {
        entries_or_die(STATUS_CANNOT_TELL, work, *outcome);
    }
    die(STATUS_BAD_INPUT, "--base-rev: %s lacks files of commit %.12s; run `git -C %s %s %s`\n%s",
        work, commit, text_shell_quote(work), fetch, commit, said);
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the submodules are nested
static void check_out(const char *repository, const char *commit, const char *work,
                      const char *tree, TextList *folders) {
    if (path_exists(path_join(work, ".git"))) {
        LIST_PUSH(*folders, work);
    }
    folder_make(tree);
    Overlay overlay = overlay_of(repository, path_is_folder(work) ? work : tree, tree);
    // Unlike checkout-index, this fetches all that a partial clone lacks at once.
    Outcome written =
        git_in(&overlay, TEXTS("read-tree", "--reset", "-u", "--no-recurse-submodules", commit));
    if (!written.ok) {
        die_of_missing_files(&overlay, commit, work, &written);
    }
    TextList entries = entries_or_die(STATUS_CANNOT_TELL, work,
                                      git_in(&overlay, TEXTS("ls-files", "--stage", "-z")));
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
    Outcome outcome = tool_exists("git") ? git(folder, words) : (Outcome){0};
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
        TextList ignored =
            entries_or_die(STATUS_CANNOT_TELL, *folder,
                           git(*folder, TEXTS("ls-files", "--others", "--ignored",
                                              "--exclude-standard", "--directory", "-z")));
        FOR_EACH (entry, ignored) {
            const char *path = path_join(*folder, *entry);
            const char *link = revision_path(revision, path);
            // Making its folder through an earlier link would write into the user's tree.
            if (link && !path_exists(link) && path_is_folder(path_folder(link)) &&
                !path_below(revision->top, path_folder(link))) {
                link_make(path, link);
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
    Overlay overlay =
        overlay_of(rev_parse(revision->top, "--absolute-git-dir"), revision->top, revision->top);
    git_in(&overlay, TEXTS("read-tree", revision->commit));
    git_in(&overlay,
           TEXTS("update-index", "--add", "--info-only", "--", path_below(revision->top, path)));
    TextList moves =
        entries_or_die(STATUS_CANNOT_TELL, revision->top,
                       git_in(&overlay, TEXTS("diff-index", "-M", "--diff-filter=R",
                                              "--name-status", "-z", revision->commit)));
    return moves.count == 3 ? path_join(revision->tree, moves.items[1]) : NULL;
}

bool revision_differs(const Revision *revision, const char *path) {
    bool is_folder = path_is_folder(path);
    Outcome listed = git(is_folder ? path : path_folder(path),
                         TEXTS("--literal-pathspecs", "ls-files", "--recurse-submodules", "-z",
                               "--", is_folder ? "." : path_name(path)));
    TextList names = revision_path(revision, path) ? entries_of(&listed) : (TextList){0};
    FOR_EACH (name, names) {
        const char *file = is_folder ? path_join(path, *name) : path;
        TextList compare = TEXTS("diff", "--no-index", "--quiet", "--ignore-cr-at-eol", "--",
                                 path_absolute(file), revision_path(revision, file));
        if (!git("/", compare).ok) {
            return true;
        }
    }
    return false;
}

bool git_ignores(const char *path) {
    return git(path_folder(path), TEXTS("check-ignore", "--quiet", "--", path_name(path))).ok;
}

const char *git_working_commit(const char *top) {
    const char *head = git_commit(top, "HEAD");
    if (!head) {
        return NULL;
    }
    const char *repository = rev_parse(top, "--absolute-git-dir");
    Overlay overlay = overlay_of(repository, top, top);
    overlay_copy(&overlay, repository, "^(index|sharedindex[.].*)$");
    bool clean =
        git_in(&overlay, TEXTS("diff", "--quiet", "--ignore-submodules=dirty", head, "--")).ok;
    return clean ? head : text_format("%s-dirty", head);
}

const char *git_merge_base(const char *top, const char *a, const char *b) {
    Outcome outcome = git(top, TEXTS("merge-base", a, b));
    return outcome.ok ? text_trim(buffer_text(&outcome.output)) : NULL;
}

TextList git_commits(const char *top, TextList arguments) {
    Outcome outcome = git(top, LIST_CONCAT(TEXTS("rev-list"), arguments));
    return LIST_MAP(TextList, line, text_split(buffer_text(&outcome.output), "\n"),
                    text_copy(*line, strcspn(*line, " ")));
}
