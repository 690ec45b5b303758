#include "measure/check/scripts.h"

#include <string.h>

#include "engine/random.h"

enum { FEW = 3, MANY = 300, RANDOM_STEPS = 80 };

// Everyday sizes come first, so that a fault is shown on an odd one only if it needs one.
static const ProbeKind LAYOUTS[][PROBE_KINDS] = {{{64, 8}, {24, 8}, {16, 16}, {1048, 8}},
                                                 {{64, 64}, {1048, 64}, {32, 32}, {40, 16}},
                                                 {{8, 8}, {5000, 8}, {12, 4}, {256, 128}},
                                                 {{1, 1}, {2, 2}, {3, 1}, {4, 4}},
                                                 {{5, 1}, {6, 2}, {7, 1}, {9, 1}}};

static ProbeScript script_on(const ProbeKind *kinds) {
    ProbeScript script = {0};
    memcpy(script.kinds, kinds, sizeof script.kinds);
    return script;
}

static void for_each_kind(ProbeScript *script, ProbeAction action, uint32_t count,
                          ProbeOrder order) {
    for (uint32_t kind = 0; kind < PROBE_KINDS; ++kind) {
        script->steps[script->step_count++] = (ProbeStep){action, kind, count, order, false};
    }
}

// Grows, gives back some blocks and then all, and grows again past where it was.
static ProbeScript tide(const ProbeKind *kinds, uint32_t count) {
    ProbeScript script = script_on(kinds);
    for_each_kind(&script, PROBE_ACQUIRE, count, PROBE_OLDEST);
    for_each_kind(&script, PROBE_RELEASE, count / 2, PROBE_ANY);
    for_each_kind(&script, PROBE_END_FRAME, 0, PROBE_OLDEST);
    for_each_kind(&script, PROBE_ACQUIRE, count / 2 + 1, PROBE_OLDEST);
    for_each_kind(&script, PROBE_RELEASE, count + 1, PROBE_NEWEST);
    for_each_kind(&script, PROBE_ACQUIRE, count + 2, PROBE_OLDEST);
    return script;
}

static void add_random_steps(ProbeScript *script, Rng *rng) {
    static const ProbeAction ACTIONS[] = {PROBE_ACQUIRE, PROBE_ACQUIRE,   PROBE_ACQUIRE,
                                          PROBE_RELEASE, PROBE_RELEASE,   PROBE_RELEASE,
                                          PROBE_PREWARM, PROBE_END_FRAME, PROBE_TRIM};
    for (int i = 0; i < RANDOM_STEPS; ++i) {
        ProbeStep *step = &script->steps[script->step_count++];
        step->action = ACTIONS[rng_below(rng, COUNT_OF(ACTIONS))];
        step->kind = rng_below(rng, PROBE_KINDS);
        step->count = 1 + rng_below(rng, 1U << rng_below(rng, 8));
        step->order = (ProbeOrder)rng_below(rng, PROBE_ANY + 1);
    }
}

static ProbeScript with_failures(ProbeScript script) {
    script.failing_init = true;
    for (uint32_t i = 0; i < script.step_count; ++i) {
        script.steps[i].failing = true;
    }
    return script;
}

static ProbeScript one_step(ProbeKind kind, ProbeAction action, uint32_t count) {
    return (ProbeScript){
        .kinds = {kind}, .step_count = 1, .steps = {{.action = action, .count = count}}};
}

ProbeScripts conformance_scripts(void) {
    ProbeScripts scripts = {0};
    Rng rng = {1};
    for (size_t i = 0; i < COUNT_OF(LAYOUTS); ++i) {
        LIST_PUSH(scripts, tide(LAYOUTS[i], FEW));
    }
    LIST_PUSH(scripts, with_failures(tide(LAYOUTS[0], FEW)));
    for (size_t i = 0; i < COUNT_OF(LAYOUTS); ++i) {
        ProbeScript script = script_on(LAYOUTS[i]);
        add_random_steps(&script, &rng);
        LIST_PUSH(scripts, script);
        script = tide(LAYOUTS[i], MANY);
        add_random_steps(&script, &rng);
        LIST_PUSH(scripts, script);
        if (i < 2) {
            LIST_PUSH(scripts, with_failures(script));
        }
    }
    LIST_PUSH(scripts, one_step((ProbeKind){1048, 8}, PROBE_CHURN, 0));
    LIST_PUSH(scripts, with_failures(tide((ProbeKind[PROBE_KINDS]){{64, 8}}, 5000)));
    // Past what 16 bits can count.
    LIST_PUSH(scripts, one_step((ProbeKind){16, 8}, PROBE_ACQUIRE, 70000));
    return scripts;
}
