#include "measure/check/conformance.h"

#include <math.h>
#include <string.h>

#include "base/progress.h"
#include "base/units.h"
#include "measure/check/attempt.h"
#include "measure/check/rules.h"

// From the start of the build. A hang may add HANG_SECONDS, and the whole stays within 20 s.
static const double CHECK_SECONDS = 13;
static const double MIN_SCRIPT_SECONDS = 0.2, MAX_SHRINK_SECONDS = 5;
// A crash with fewer live does not look like a full pool.
enum { MIN_LIKELY_LIMIT = 16 };
// Each is an instantiation, and a comparison in the calls of those after it.
enum { MAX_TYPED_LAYOUTS = 256 };

typedef struct {
    Probe probe;
    double deadline;
    TextList lifted; // rules that were waived, or have been found broken
    Conformance result;
    ProbeTraits traits; // known even for a script that there is no time for
    bool gave_block, allocated, allocated_unseen;
    TextList unfinished, refused, too_big;
} Checker;

static double seconds_left(const Checker *checker) {
    return checker->deadline - seconds_now();
}

static bool is_stopped(const Checker *checker) {
    return checker->result.faults.count > 0 && !LIST_LAST(checker->result.faults)->rule;
}

static bool passes_without(const Checker *checker, const Attempt *failed, const char *rule) {
    ProbeScript script = script_without_rules(failed->script, TEXTS(rule));
    // The other rules only stop the probe from finding a fault of their own name.
    bool may_matter =
        text_starts_with(failed->fault, rule) ||
        memcmp(script.kinds, failed->script.kinds, sizeof script.kinds) != 0 ||
        (text_equal(rule, "capacity") && failed->found.traits.capacity != UINT64_MAX) ||
        (text_equal(rule, "failed-allocation") &&
         LIST_FIND(call, failed->calls, call->failed_allocation)) ||
        (text_equal(rule, "batch") &&
         LIST_FIND(call, failed->calls,
                   call->action == PROBE_ACQUIRE_MANY || call->action == PROBE_RELEASE_MANY));
    if (!may_matter) {
        return false;
    }
    Attempt again = attempt_run(&checker->probe, &script, limits_to_repeat(failed));
    return !again.fault && !again.found.cut_short && !again.found.too_big &&
           !LIST_FIND(refused, AS_LIST(again.found.refused), *refused);
}

// The rule without which the script passes; or null.
static const char *rule_broken(const Checker *checker, const Attempt *failed) {
    TextList rules = LIST_FILTER(rule, rules_all(), !text_list_has(checker->lifted, *rule));
    const char **broken = LIST_FIND(rule, rules, passes_without(checker, failed, *rule));
    if (!broken) {
        // It may break a second rule further on.
        broken = LIST_FIND(rule, rules, text_starts_with(failed->fault, *rule));
    }
    return broken ? *broken : NULL;
}

static Fault explain(const Checker *checker, const Attempt *failed) {
    Attempt shortest = attempt_shrink(&checker->probe, failed,
                                      fmin(seconds_left(checker) / 2, MAX_SHRINK_SECONDS));
    if (text_starts_with(shortest.fault, "crash")) {
        AttemptLimits limits = limits_to_repeat(&shortest);
        limits.locate = true;
        Attempt located = attempt_run(&checker->probe, &shortest.script, limits);
        shortest = located.fault && !located.hung ? located : shortest;
    }
    const char *rule = rule_broken(checker, &shortest);
    Fault fault = {.text = shortest.fault,
                   .calls = attempt_show_calls(&shortest),
                   .rule = rule_may_be_waived(rule) ? rule : NULL};
    if (rule && !text_starts_with(fault.text, rule)) {
        fault.text = text_format("%s: %s", text_replace(rule, "-", " "), fault.text);
    }
    bool overflowed =
        !rule && shortest.found.live >= MIN_LIKELY_LIMIT && shortest.calls.count > 0 &&
        LIST_LAST(shortest.calls)->action == PROBE_ACQUIRE &&
        (text_starts_with(fault.text, "crash") || text_starts_with(fault.text, "bad block"));
    if ((overflowed || text_starts_with(fault.text, "capacity")) &&
        shortest.found.live < shortest.found.traits.capacity) {
        fault.limit = shortest.found.live;
    }
    return fault;
}

static void note_coverage(Checker *checker, const char *topic, const Attempt *attempt) {
    const ProbeFindings *found = &attempt->found;
    checker->traits = found->traits;
    checker->gave_block |= found->gave_block;
    checker->allocated |= found->allocated;
    checker->allocated_unseen |= found->allocated_unseen;
    if (found->cut_short) {
        text_list_add_once(&checker->unfinished, topic);
    }
    for (uint32_t i = 0; i < PROBE_KINDS; ++i) {
        ProbeKind kind = attempt->script.kinds[i];
        if (found->refused[i]) {
            text_list_add_once(&checker->refused, text_format("%s bytes aligned to %u",
                                                              show_count(kind.size), kind.align));
        }
    }
    if (found->too_big) {
        text_list_add_once(&checker->too_big, topic);
    }
}

// Returns the attempt that passed, or the last.
static Attempt play(Checker *checker, const NamedScript *named) {
    Attempt attempt = {0};
    do {
        if (seconds_left(checker) < 0 && checker->gave_block) {
            text_list_add_once(&checker->unfinished, named->topic);
            return (Attempt){0};
        }
        ProbeScript script = script_without_rules(named->script, checker->lifted);
        AttemptLimits limits = {.seconds = fmax(seconds_left(checker) / 3, MIN_SCRIPT_SECONDS),
                                .hang_seconds = HANG_SECONDS};
        attempt = attempt_run(&checker->probe, &script, limits);
        if (attempt.fault) {
            LIST_PUSH(checker->result.faults, explain(checker, &attempt));
            LIST_PUSH(checker->lifted, LIST_LAST(checker->result.faults)->rule);
        }
    } while (attempt.fault && !is_stopped(checker));
    note_coverage(checker, named->topic, &attempt);
    return attempt;
}

// Each size and alignment once, with the most that any game has live.
static BlockUses distinct_uses(BlockUses uses) {
    BlockUses distinct = {0};
    FOR_EACH (use, uses) {
        BlockUse *same =
            LIST_FIND(other, distinct, other->size == use->size && other->align == use->align);
        if (same) {
            same->live = fmax(same->live, use->live);
        } else {
            LIST_PUSH(distinct, *use);
        }
    }
    return distinct;
}

static Fit play_use(Checker *checker, BlockUse use, TextList waived) {
    NamedScript named = script_of_use((ProbeKind){.size = use.size, .align = use.align}, use.live);
    ProbeFindings found = play(checker, &named).found;
    Fit fit = {.use = use, .refused = found.refused[0], .capacity = INFINITY};
    // A strategy may keep apart kinds that a block pool would be asked for together.
    if (checker->traits.is_block_pool) {
        double declared = (double)checker->traits.capacity;
        fit.capacity = found.was_full ? found.live : declared;
        fit.declared = fit.capacity >= declared || text_list_has(waived, "capacity");
    }
    return fit;
}

static void list_untested(Checker *checker) {
    TextList *untested = &checker->result.untested;
    if (!checker->allocated) {
        LIST_PUSH(*untested, "failed allocations and leaks, because the pool's memory is static or "
                             "is mapped inside a library");
    } else if (checker->allocated_unseen && !text_list_has(checker->lifted, "failed-allocation")) {
        LIST_PUSH(
            *untested,
            "a failed allocation inside a shared library (link it statically to have that tested)");
    }
    if (checker->probe.left_out) {
        LIST_PUSH(*untested, text_format("large blocks and alignments, because the template does "
                                         "not compile for all of them (%s)",
                                         checker->probe.left_out));
    } else if (checker->refused.count > 0) {
        LIST_PUSH(*untested,
                  text_format("%zu of the block sizes, such as %s, because the pool refuses them",
                              checker->refused.count, checker->refused.items[0]));
    }
    if (checker->too_big.count > 0) {
        LIST_PUSH(*untested, text_format("%s, because the pool asks for more than %s at once",
                                         text_join_and(checker->too_big),
                                         show_bytes((double)PROBE_MAX_REQUEST)));
    }
    if (checker->unfinished.count > 0) {
        LIST_PUSH(*untested,
                  text_format("%s, because time ran out", text_join_and(checker->unfinished)));
    }
}

Conformance conformance_check(const StrategyInfo *strategy) {
    BlockUses uses = distinct_uses(strategy->uses);
    if (text_equal(strategy->note.form, "typed-pool") && uses.count > MAX_TYPED_LAYOUTS) {
        die(STATUS_BAD_INPUT,
            "%s: these games have %zu sizes of block, and a TypedPool can be built for at most %d",
            strategy->note.option, uses.count, MAX_TYPED_LAYOUTS);
    }
    bool for_games = uses.count > 0;
    ProbeScripts scripts = scripts_of_contract(!for_games);
    Checker checker = {.deadline = seconds_now() + CHECK_SECONDS,
                       .lifted = LIST_COPY(strategy->note.waived)};
    checker.probe = probe_build(strategy, scripts);
    ThreadVerdict threads = threads_check(strategy);
    // A slow compiler must not leave the pool untested.
    checker.deadline = fmax(checker.deadline, seconds_now() + CHECK_SECONDS / 3);
    progress_stage(text_format("checking %s", strategy->note.name), 1, 0);
    if (for_games) {
        text_list_add_once(&checker.lifted, "capacity");
    }
    for (size_t i = 0; i < uses.count && !is_stopped(&checker); ++i) {
        LIST_PUSH(checker.result.fits, play_use(&checker, uses.items[i], strategy->note.waived));
    }
    for (size_t i = 0; i < scripts.count && !is_stopped(&checker); ++i) {
        play(&checker, &scripts.items[i]);
        progress_update((double)(i + 1) / (double)scripts.count);
    }
    if (!is_stopped(&checker) && !checker.gave_block) {
        LIST_PUSH(checker.result.faults,
                  (Fault){.text = "no block: the pool gives none, of any size"});
    }
    if (!is_stopped(&checker) && threads.fault) {
        LIST_PUSH(checker.result.faults, (Fault){.text = threads.fault, .rule = "thread-safety"});
    }
    if (!is_stopped(&checker)) {
        list_untested(&checker);
    }
    if (threads.obstacle) {
        LIST_PUSH(checker.result.untested, text_format("data races, because %s", threads.obstacle));
    }
    return checker.result;
}

const char *conformance_waivers(Conformance result) {
    if (result.faults.count == 0 || LIST_FIND(fault, result.faults, !fault->rule)) {
        return NULL;
    }
    return text_join(
        LIST_MAP(TextList, fault, result.faults, text_format("--waive %s", fault->rule)), " ");
}
