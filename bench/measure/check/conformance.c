#include "measure/check/conformance.h"

#include <math.h>

#include "measure/check/calls.h"
#include "measure/check/scripts.h"
#include "measure/check/shrink.h"
#include "protocol/clock.h"

// Only a slow pool comes near these: it plays the start of each script.
static const double ALL_SCRIPTS_SECONDS = 8;
static const double MIN_SCRIPT_SECONDS = 0.2;

static const AttemptLimits FOLLOW_UP = {.seconds = 2, .hang_seconds = HANG_SECONDS, .locate = true};

static bool needs_failed_allocation(const Attempt *attempt) {
    FOR_EACH (call, attempt->calls) {
        if (call->failed_allocation) {
            return true;
        }
    }
    return false;
}

static bool needs_tiny_size(const Probe *probe, const Attempt *attempt) {
    ProbeScript script = attempt->script;
    bool has_tiny = false;
    for (ProbeKind *kind = script.kinds; kind < script.kinds + PROBE_KINDS; ++kind) {
        if (kind->size > 0 && kind->size < sizeof(void *)) {
            kind->size = sizeof(void *);
            has_tiny = true;
        }
    }
    return has_tiny && !attempt_run(probe, &script, FOLLOW_UP).fault;
}

static Conformance explain(const Probe *probe, const Attempt *failed) {
    Attempt shortest = attempt_shrink(probe, failed);
    if (text_starts_with(shortest.fault, "crash")) {
        Attempt located = attempt_run(probe, &shortest.script, FOLLOW_UP);
        shortest = located.fault && !located.hung ? located : shortest;
    }
    const char *condition = "";
    if (needs_failed_allocation(&shortest)) {
        condition = "failed allocation: ";
    } else if (needs_tiny_size(probe, &shortest)) {
        condition = "size below a pointer: ";
    }
    return (Conformance){.fault = text_format("%s%s", condition, shortest.fault),
                         .calls = attempt_show_calls(&shortest)};
}

static Conformance play_scripts(const Probe *probe) {
    ProbeScripts scripts = conformance_scripts();
    double deadline = clock_seconds() + ALL_SCRIPTS_SECONDS;
    bool gave_block = false;
    for (size_t i = 0; i < scripts.count; ++i) {
        double left = deadline - clock_seconds();
        if (gave_block && left < -ALL_SCRIPTS_SECONDS / 2) {
            break;
        }
        AttemptLimits limits = {gave_block ? fmax(left / 4, MIN_SCRIPT_SECONDS) : HANG_SECONDS,
                                HANG_SECONDS, false};
        Attempt attempt = attempt_run(probe, &scripts.items[i], limits);
        if (attempt.fault) {
            return explain(probe, &attempt);
        }
        gave_block = gave_block || attempt.gave_block;
    }
    if (!gave_block) {
        return (Conformance){.fault = "no block: the pool refuses to be set up for any size",
                             .calls = ""};
    }
    return (Conformance){0};
}

Conformance conformance_check(const StrategyInfo *strategy) {
    Probe probe = probe_build(strategy);
    Conformance result = play_scripts(&probe);
    probe_close(&probe);
    return result;
}
