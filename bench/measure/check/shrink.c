// The search for the shortest script that shows a fault.
#include <math.h>
#include <string.h>

#include "base/progress.h"
#include "measure/check/attempt.h"
#include "measure/check/rules.h"

static const double ATTEMPT_SECONDS = 2;
static const double MIN_HANG_SECONDS = 0.15;

typedef struct {
    const Probe *probe;
    Attempt best;
    AttemptLimits limits;
    double deadline;
    bool improved;
} Search;

// Every script offered is simpler than the best, so one that fails no later takes its place.
static bool offer(Search *search, ProbeScript script) {
    if (seconds_now() > search->deadline) {
        return false;
    }
    Attempt attempt = attempt_run(search->probe, &script, search->limits);
    if (!attempt.fault || attempt.hung != search->best.hung ||
        attempt.calls_made > search->best.calls_made) {
        return false;
    }
    search->best = attempt;
    search->improved = true;
    return true;
}

static ProbeScript without_steps(ProbeScript script, uint32_t from, uint32_t count) {
    script.step_count -= count;
    memmove(&script.steps[from], &script.steps[from + count],
            (script.step_count - from) * sizeof(ProbeStep));
    return script;
}

static ProbeScript without_kind(ProbeScript script, uint32_t kind) {
    script.kinds[kind].size = 0;
    for (uint32_t i = script.step_count; i-- > 0;) {
        if (script.steps[i].kind == kind) {
            script = without_steps(script, i, 1);
        }
    }
    return script;
}

static void drop_kinds(Search *search) {
    for (uint32_t kind = PROBE_KINDS; kind-- > 0;) {
        if (search->best.script.kinds[kind].size > 0) {
            offer(search, without_kind(search->best.script, kind));
        }
    }
}

// A fault that is left with one kind is shown on the first, and on an everyday layout, if it can
// be.
static void make_kind_plain(Search *search) {
    ProbeScript script = search->best.script;
    if (LIST_FILTER(kind, AS_LIST(script.kinds), kind->size > 0).count != 1) {
        return;
    }
    ProbeKind *used = LIST_FIND(kind, AS_LIST(script.kinds), kind->size > 0);
    if (used != &script.kinds[0]) {
        script.kinds[0] = *used;
        used->size = 0;
        for (uint32_t i = 0; i < script.step_count; ++i) {
            script.steps[i].kind = 0;
        }
        offer(search, script);
    }
    if (script.kinds[0].size != EVERYDAY_KIND.size ||
        script.kinds[0].align != EVERYDAY_KIND.align) {
        script.kinds[0] = EVERYDAY_KIND;
        offer(search, script);
    }
}

static void drop_steps(Search *search) {
    for (uint32_t width = search->best.script.step_count; width > 0; width /= 2) {
        for (uint32_t end = search->best.script.step_count; end >= width; end -= width) {
            offer(search, without_steps(search->best.script, end - width, width));
        }
    }
}

// Lowers the counts of the steps from `first` up to `end` by one amount, found by bisection.
static void lower_counts(Search *search, uint32_t first, uint32_t end) {
    uint32_t room = UINT32_MAX;
    for (uint32_t i = first; i < end; ++i) {
        uint32_t count = search->best.script.steps[i].count;
        room = count > 0 && count - 1 < room ? count - 1 : room;
    }
    for (uint32_t cut = room; room > 0 && room != UINT32_MAX; cut = (room + 1) / 2) {
        ProbeScript script = search->best.script;
        for (uint32_t i = first; i < end; ++i) {
            script.steps[i].count -= script.steps[i].count > 0 ? cut : 0;
        }
        room = offer(search, script) ? room - cut : cut - 1;
    }
}

static void simplify_steps(Search *search) {
    ProbeScript script = search->best.script;
    if (script.failing_init) {
        script.failing_init = false;
        offer(search, script);
    }
    for (uint32_t i = 0; i < script.step_count; ++i) {
        script = search->best.script;
        if (script.steps[i].failing) {
            script.steps[i].failing = false;
            offer(search, script);
        }
        script = search->best.script;
        if (script.steps[i].batch) {
            script.steps[i].batch = false;
            offer(search, script);
        }
        for (ProbeOrder order = PROBE_OLDEST; order < search->best.script.steps[i].order; ++order) {
            script = search->best.script;
            script.steps[i].order = order;
            offer(search, script);
        }
        lower_counts(search, i, i + 1);
    }
}

AttemptLimits limits_to_repeat(const Attempt *failed) {
    double slowest = failed->found.slowest_call_seconds;
    return (AttemptLimits){.seconds = ATTEMPT_SECONDS,
                           .hang_seconds = failed->hung ? fmin(MIN_HANG_SECONDS + 20 * slowest, 1)
                                                        : ATTEMPT_SECONDS};
}

Attempt attempt_shrink(const Probe *probe, const Attempt *failed, double seconds) {
    Search search = {.probe = probe,
                     .best = *failed,
                     .limits = limits_to_repeat(failed),
                     .deadline = seconds_now() + seconds,
                     .improved = true};
    while (search.improved) {
        search.improved = false;
        drop_kinds(&search);
        drop_steps(&search);
        lower_counts(&search, 0, search.best.script.step_count);
        simplify_steps(&search);
        make_kind_plain(&search);
    }
    return search.best;
}
