#include "measure/gate/bisect.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include "base/cleanup.h"

typedef enum { COMMIT_SKIPPED, COMMIT_GOOD, COMMIT_BAD } Judgement;

// The search for one regression. Commits are gated against the base, so "bad" means what it did
// there.
typedef struct {
    Change *change;
    const char *bad; // the earliest known; at first HEAD, which is only taken to be
    TextList good;   // each as "^COMMIT"
    TextList tried;
    TextList suspects; // the best to try first; none once the search has failed
} Search;
typedef LIST_OF(Search *) Searches;

static Judgement judgement_in(Changes changes, const Change *wanted) {
    Changes of_case = LIST_FILTER(change, changes, text_equal(change->label, wanted->label));
    const Change *same = LIST_FIND(change, of_case, text_equal(change->measure, wanted->measure));
    if (!same) {
        return of_case.count > 0 && text_equal(wanted->measure, "failure") ? COMMIT_GOOD
                                                                           : COMMIT_SKIPPED;
    }
    if (same->outcome == CHANGE_NONE || same->outcome == CHANGE_IMPROVED) {
        return COMMIT_GOOD;
    }
    if (same->outcome == CHANGE_UNCLEAR && same->ratio.high < sqrt(wanted->ratio.value)) {
        return COMMIT_GOOD;
    }
    return same->outcome == CHANGE_REGRESSED ? COMMIT_BAD : COMMIT_SKIPPED;
}

// In a child, since whatever keeps a commit from being gated ends the program.
static void gate_commit(const Gating *gating, const char *commit, Searches searches,
                        Judgement *judgements) {
    pid_t child = cleanup_fork();
    if (child == 0) {
        Revision candidate = revision_check_out(commit, gating->revision->top);
        TextList labels = LIST_MAP(TextList, search, searches, (*search)->change->label);
        Comparison found = gate_candidate(gating, &candidate, labels);
        for (size_t i = 0; i < searches.count; ++i) {
            judgements[i] = judgement_in(found.changes, searches.items[i]->change);
        }
        exit(0);
    }
    while (waitpid(child, NULL, 0) < 0 && errno == EINTR) {
        kill(child, SIGTERM);
    }
    stop_if_interrupted();
}

static void find_suspects(const Gating *gating, Search *search) {
    search->suspects = git_commits(gating->revision->top,
                                   LIST_CONCAT(TEXTS("--bisect-all", search->bad), search->good));
}

static void try_commit(const Gating *gating, const char *commit, Searches searches) {
    fprintf(stderr, "bisecting: commit %.12s\n", commit);
    size_t size = searches.count * sizeof(Judgement);
    Judgement *judgements =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (judgements == MAP_FAILED) {
        die(STATUS_CANNOT_TELL, "cannot bisect: %s", strerror(errno));
    }
    gate_commit(gating, commit, searches, judgements);
    for (size_t i = 0; i < searches.count; ++i) {
        Search *search = searches.items[i];
        LIST_PUSH(search->tried, commit);
        if (judgements[i] == COMMIT_BAD) {
            search->bad = commit;
        } else if (judgements[i] == COMMIT_GOOD) {
            LIST_PUSH(search->good, text_format("^%s", commit));
        }
        find_suspects(gating, search);
    }
    munmap(judgements, size);
}

// HEAD comes last: it is not bad if the regression lies in uncommitted work.
static const char *next_commit(const Search *search) {
    const char **next =
        LIST_FIND(commit, search->suspects,
                  !text_list_has(search->tried, *commit) && !text_equal(*commit, search->bad));
    if (next) {
        return *next;
    }
    return search->suspects.count > 0 && !text_list_has(search->tried, search->bad) ? search->bad
                                                                                    : NULL;
}

static void note(Gating *gating, const char *why, Searches searches) {
    TextList labels = {0};
    FOR_EACH (search, searches) {
        text_list_add_once(&labels, (*search)->change->label);
    }
    if (labels.count > 0) {
        LIST_PUSH(gating->found.notes,
                  text_format("No commit is named, since %s: %s.", why, text_join(labels, "; ")));
    }
}

void bisect_regressions(Gating *gating) {
    const char *base = gating->revision->commit;
    const char *head = git_commit(gating->revision->top, "HEAD");
    const char *fork = head ? git_merge_base(gating->revision->top, base, head) : NULL;
    Searches searches = {0};
    FOR_EACH (change, gating->found.changes) {
        if (change->outcome == CHANGE_REGRESSED) {
            Search *search = NEW(Search, 1);
            *search =
                (Search){.change = change, .bad = head, .good = TEXTS(text_format("^%s", base))};
            LIST_PUSH(searches, search);
        }
    }
    if (!fork || gating->several_repositories) {
        note(gating,
             fork ? "the pools are in several repositories"
                  : "no history here joins the two sides (try `git fetch --unshallow`)",
             searches);
        return;
    }
    // A base that has moved on may have become faster, and then every commit here would look bad.
    if (!text_equal(fork, base)) {
        try_commit(gating, fork, searches);
        note(gating, "the base has moved on, and is already better than where this branch left it",
             LIST_FILTER(search, searches, text_equal((*search)->bad, fork)));
        searches = LIST_FILTER(search, searches, !text_equal((*search)->bad, fork));
    }
    FOR_EACH (search, searches) {
        find_suspects(gating, *search);
    }
    // A commit is built once, for every search that still suspects it.
    FOR_EACH (search, searches) {
        for (const char *commit; (commit = next_commit(*search));) {
            try_commit(gating, commit,
                       LIST_FILTER(other, searches, text_list_has((*other)->suspects, commit)));
        }
    }
    note(gating, "HEAD passes, and the regression is in uncommitted work or did not show again",
         LIST_FILTER(search, searches, (*search)->suspects.count == 0));
    FOR_EACH (search, searches) {
        const char *bad = (*search)->bad;
        (*search)->change->first_bad_commit = (*search)->suspects.count > 0 ? bad : NULL;
        (*search)->change->skipped_commits =
            LIST_FILTER(commit, (*search)->suspects, !text_equal(*commit, bad));
    }
}
