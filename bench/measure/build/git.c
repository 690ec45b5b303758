#include "measure/build/git.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "base/home.h"
#include "base/process.h"

enum { GIT_SECONDS = 120, FILES_PER_CALL = 200 };

// `index`, if given, stands in for the repository's own.
static Outcome git(const char *folder, const char *index, TextList words) {
    // A hook that runs poolbench has these pointing at its own repository.
    Launch launch = {.arguments = TEXTS("git", "-C", folder),
                     .environment = TEXTS("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"),
                     .timeout = GIT_SECONDS};
    if (index) {
        LIST_PUSH(launch.environment, text_format("GIT_INDEX_FILE=%s", index));
    }
    text_list_add_all(&launch.arguments, words);
    return process_run(&launch);
}

static const char *first_line(const char *folder, TextList words) {
    Outcome outcome = tool_exists("git") ? git(folder, NULL, words) : (Outcome){0};
    const char *text = buffer_text(&outcome.output);
    return outcome.ok && *text ? text_copy(text, strcspn(text, "\n")) : NULL;
}

const char *git_commit(const char *folder, const char *revision) {
    return first_line(folder, TEXTS("rev-parse", "--verify", "--quiet", "--end-of-options",
                                    text_format("%s^{commit}", revision)));
}

const char *git_top(const char *folder) {
    return first_line(folder, TEXTS("rev-parse", "--show-toplevel"));
}

static Outcome git_or_die(const char *top, const char *index, TextList words) {
    Outcome outcome = git(top, index, words);
    if (!outcome.ok) {
        die(STATUS_CANNOT_TELL, "cannot read the old revision: git %s", outcome_describe(&outcome));
    }
    return outcome;
}

// A game's repository is mostly assets, which no header includes.
static bool may_be_included(const char *path) {
    static const char *const endings[] = {".h",   ".hh",  ".hpp", ".hxx", ".h++", ".c",   ".cc",
                                          ".cpp", ".cxx", ".inc", ".inl", ".ipp", ".tpp", ".def",
                                          ".tcc", ".in",  ".x",   ".tbl", ".txt"};
    const char *ending = strrchr(path_name(path), '.');
    for (size_t i = 0; ending && i < COUNT_OF(endings); ++i) {
        if (strcasecmp(ending, endings[i]) == 0) {
            return true;
        }
    }
    return !ending;
}

static void export_sources(const char *top, const char *commit, const char *folder) {
    const char *index = path_join(scratch_folder(), "index");
    TextList options = TEXTS("-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false");
    text_list_add_all(&options, TEXTS("read-tree", commit));
    git_or_die(top, index, options);
    Buffer listing = git_or_die(top, index, TEXTS("ls-files", "-z")).output;
    TextList files = {0};
    for (size_t at = 0; at < listing.length; at += strlen(listing.chars + at) + 1) {
        if (may_be_included(listing.chars + at)) {
            LIST_PUSH(files, listing.chars + at);
        }
    }
    for (size_t first = 0; first < files.count; first += FILES_PER_CALL) {
        size_t left = files.count - first;
        TextList words = TEXTS("checkout-index", text_format("--prefix=%s/", folder), "--");
        text_list_add_all(
            &words, (TextList){files.items + first, left < FILES_PER_CALL ? left : FILES_PER_CALL});
        git_or_die(top, index, words);
    }
}

const char *git_sources_at(const char *top, const char *commit) {
    const char *folder = home_cache(path_join("revisions", commit));
    if (!path_is_folder(folder)) {
        const char *draft = text_format("%s.%d", folder, (int)getpid());
        folder_make(draft);
        cleanup_add_tree(draft);
        export_sources(top, commit, draft);
        // Failing means that another job got there first, with the same files.
        if (rename(draft, folder) != 0 && !path_is_folder(folder)) {
            die_of_write_failure(folder);
        }
    }
    return folder;
}

const char *git_path_among(const char *sources, const char *top, const char *path) {
    char *real = realpath(path, NULL);
    size_t length = strlen(top);
    bool inside = real && text_starts_with(real, top) && (!real[length] || real[length] == '/');
    const char *old = inside ? text_format("%s%s", sources, real + length) : NULL;
    free(real);
    return old && path_exists(old) ? old : NULL;
}
