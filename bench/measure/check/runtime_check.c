#include "measure/check/runtime_check.h"

#include <math.h>

#include "base/units.h"

enum { SPIKE = 200, STEADY = 4, STEADY_ROUNDS = 50, MAX_LIVE = 70000 };

// What games do to a pool, by the name of the trial.
static const Param MISHAPS[] = {{"release-twice", "releasing an object twice"},
                                {"release-null", "releasing null"},
                                {"foreign", "releasing an object that it did not lend"},
                                {"trim", "a spike, then trim()"},
                                {"idle-limit", "a spike past its idle limit"},
                                {"freed", "a node freed while idle or lent"},
                                {"physics-signal", "a release in a physics signal"},
                                {"idle", "an idle node with timers, sounds, bodies and groups"},
                                {"onready", "onready members in reset()"},
                                {"old-place", "moving a node after acquire()"},
                                {"reparent", "a lent node with another parent"},
                                {"free-pool", "freeing the pool"}};

static TrialResults try_all(const Runtime *runtime, const StrategyInfo *pool, TextList trials) {
    Error error = {0};
    TrialResults results = checker_try(runtime, pool, trials, &error);
    if (results.count == 0) {
        die(STATUS_BAD_INPUT, "%s does not load in %s:\n    %s", pool->path, runtime->note.label,
            error.message);
    }
    return results;
}

static bool is(TrialResult result, const char *word) {
    return text_equal(result.word, word);
}

static void add_fault(Conformance *found, const StrategyInfo *pool, const char *rule,
                      const char *text) {
    if (!text_list_has(pool->note.waived, rule) &&
        !LIST_FIND(fault, found->faults, text_equal(fault->rule, rule))) {
        LIST_PUSH(found->faults, (Fault){.text = text, .rule = rule});
    }
}

// False if the script did not reach its end.
static bool judge_script(Conformance *found, const StrategyInfo *pool, TrialResult result) {
    if (is(result, "twice")) {
        add_fault(found, pool, NULL, "lent twice: it handed out an object that was still in use");
    } else if (is(result, "dirty")) {
        add_fault(found, pool, NULL, "not reset: it handed out a used object without its reset");
    } else if (is(result, "full")) {
        add_fault(found, pool, NULL,
                  text_format("no object: with %.0f in use, %s", result.count, result.detail));
    } else if (is(result, "fail")) {
        add_fault(found, pool, NULL, text_format("error: %s", result.detail));
    }
    return is(result, "done");
}

static void judge_reuse(Conformance *found, const StrategyInfo *pool, double count,
                        const TrialResult *results) {
    TrialResult small = results[0], large = results[1], steady = results[2], warmed = results[3];
    // An idle limit keeps as many of a large spike as of a small one.
    bool limited = large.reused >= STEADY && (small.count == 0 || small.reused == large.reused);
    if (large.count > 0 && large.reused + steady.reused == 0) {
        add_fault(found, pool, "leak", "never reuses: it made a new object for every acquire");
    } else if (steady.count > 0 || (small.count + large.count > 0 && !limited)) {
        add_fault(
            found, pool, "leak",
            text_format("loses idle objects: it made %.0f where released ones would have done",
                        small.count + large.count + steady.count));
    }
    if (warmed.count > (limited && large.count > 0 ? fmax(0, count - large.reused) : 0)) {
        add_fault(found, pool, "reserve",
                  text_format("pre-warms too few: after a pre-warm of %.0f, as many acquires made "
                              "%.0f objects",
                              count, warmed.count));
    }
}

Conformance runtime_check(const Runtime *runtime, const StrategyInfo *pool, double live) {
    Conformance found = {0};
    TrialResult growth =
        *try_all(runtime, pool, TEXTS(text_format("a%.0f,", fmax(live, SPIKE)))).items;
    found.fills_up = is(growth, "full");
    if (!found.fills_up && !judge_script(&found, pool, growth)) {
        return found;
    }
    // A pool that does not grow has what its constructor made, or else what it is pre-warmed with.
    bool needs_prewarm = found.fills_up && growth.count < 2;
    const char *start = needs_prewarm ? text_format("w%d,", SPIKE) : "";
    int most = found.fills_up && !needs_prewarm ? (int)fmin(growth.count, SPIKE) : SPIKE;
    int half = most / 2, few = (int)fmin(STEADY, half);
    Buffer steady = {0};
    for (int round = 0; round < STEADY_ROUNDS; ++round) {
        buffer_printf(&steady, "a%d,r%d,%s", few, few, round == 0 ? "m," : "");
    }
    TextList trials = TEXTS(
        text_format("%sa%d,r%d,m,a%d,", start, half, half, half),
        text_format("%sa%d,r%d,m,a%d,", start, most, most, most),
        text_format("%s%s", start, steady.chars), text_format("w%d,m,a%d,", half, half),
        text_format("%sa%d,r1,a%d,r%d,a%d,r1,a1,", start, half, half, few, few), "idle-processing");
    TrialResults results = try_all(runtime, pool, trials);
    bool whole = true;
    for (size_t i = 0; i + 1 < results.count; ++i) {
        whole = judge_script(&found, pool, results.items[i]) && whole;
    }
    if (whole) {
        judge_reuse(&found, pool, half, results.items);
    }
    if (whole && is(*LIST_LAST(results), "fail")) {
        add_fault(&found, pool, "idle-processing",
                  text_format("idle processing: %s", LIST_LAST(results)->detail));
    }
    return found;
}

TrialResult runtime_fill(const Runtime *runtime, const StrategyInfo *pool, double prewarm,
                         double live) {
    TrialResult result =
        *try_all(runtime, pool, TEXTS(text_format("w%.0f,a%.0f,", prewarm, live))).items;
    result.count = is(result, "full") ? result.count : live;
    return result;
}

Conformance runtime_check_all(const Runtime *runtime, const StrategyInfo *pool) {
    double live = fmin(runtime->max_live / 4, MAX_LIVE);
    Conformance found = runtime_check(runtime, pool, live);
    if (LIST_FIND(fault, found.faults, !fault->rule)) {
        return found;
    }
    TrialResult fill =
        found.fills_up ? runtime_fill(runtime, pool, SPIKE, live) : (TrialResult){.count = live};
    if (fill.count < live) {
        add_fault(&found, pool, "capacity",
                  text_format("capacity: it is full at %s, after a pre-warm of %d (%s)",
                              show_count(fill.count), SPIKE, fill.detail));
    }
    TrialResults results =
        try_all(runtime, pool, LIST_MAP(TextList, mishap, AS_LIST(MISHAPS), mishap->key));
    for (size_t i = 0; i < results.count; ++i) {
        if (is(results.items[i], "pass")) {
            LIST_PUSH(found.survived, MISHAPS[i].text);
        } else if (is(results.items[i], "fail")) {
            LIST_PUSH(found.not_survived,
                      text_format("%s: %s", MISHAPS[i].text, results.items[i].detail));
        }
    }
    return found;
}
