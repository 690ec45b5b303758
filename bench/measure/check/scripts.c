#include "measure/check/scripts.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "base/units.h"
#include "engine/random.h"

enum { FEW = 3, MANY = 300, RANDOM_STEPS = 80 };
enum { PAST_16_BITS = 70000, MAX_LIVE_TRIED = 2000000 };

// Everyday sizes come first, so that a fault is shown on an odd one only if it needs one.
static const ProbeKind LAYOUTS[][PROBE_KINDS] = {{{64, 8}, {24, 8}, {16, 16}, {1048, 8}},
                                                 {{64, 64}, {1048, 64}, {32, 32}, {40, 16}},
                                                 {{8, 8}, {5000, 8}, {12, 4}, {256, 128}},
                                                 {{1, 1}, {2, 2}, {3, 1}, {4, 4}},
                                                 {{5, 1}, {6, 2}, {7, 1}, {9, 1}}};
static const ProbeKind LARGE_ALIGNMENTS[PROBE_KINDS] = {
    {256, 256}, {100, 512}, {24, 4096}, {4096, 4096}};
static const uint32_t LARGE_SIZES[] = {65544, 1 << 20, 16 << 20};

static ProbeScript script_on(const ProbeKind *kinds) {
    ProbeScript script = {0};
    memcpy(script.kinds, kinds, sizeof script.kinds);
    return script;
}

static void for_each_kind(ProbeScript *script, ProbeAction action, uint32_t count,
                          ProbeOrder order) {
    for (uint32_t kind = 0; kind < PROBE_KINDS && script->kinds[kind].size > 0; ++kind) {
        script->steps[script->step_count++] =
            (ProbeStep){.action = action, .kind = kind, .count = count, .order = order};
    }
}

static void add_turnover(ProbeScript *script, uint32_t count, ProbeOrder order) {
    for_each_kind(script, PROBE_RELEASE, count, order);
    for_each_kind(script, PROBE_END_FRAME, 0, PROBE_OLDEST);
    for_each_kind(script, PROBE_ACQUIRE, count, PROBE_OLDEST);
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
        step->batch = rng_below(rng, 2);
    }
}

static ProbeScript with_failures(ProbeScript script) {
    script.failing_init = true;
    for (uint32_t i = 0; i < script.step_count; ++i) {
        script.steps[i].failing = true;
    }
    return script;
}

static ProbeScript in_batches(ProbeScript script) {
    for (uint32_t i = 0; i < script.step_count; ++i) {
        script.steps[i].batch = true;
    }
    return script;
}

// Each kind is reserved and then taken: from an empty pool, and from one with idle blocks.
static ProbeScript reserving(const ProbeKind *kinds) {
    static const ProbeAction ACTIONS[] = {PROBE_PREWARM, PROBE_ACQUIRE, PROBE_RELEASE};
    static const uint32_t COUNTS[] = {1, FEW, MANY};
    ProbeScript script = script_on(kinds);
    for (uint32_t kind = 0; kind < PROBE_KINDS; ++kind) {
        for (size_t i = 0; i < COUNT_OF(COUNTS) * COUNT_OF(ACTIONS); ++i) {
            script.steps[script.step_count++] =
                (ProbeStep){.action = ACTIONS[i % COUNT_OF(ACTIONS)],
                            .kind = kind,
                            .count = COUNTS[i / COUNT_OF(ACTIONS)]};
        }
        for_each_kind(&script, PROBE_END_FRAME, 0, PROBE_OLDEST);
    }
    return script;
}

static ProbeScript tide_of_one(uint32_t size, uint32_t count) {
    return tide((ProbeKind[PROBE_KINDS]){{.size = size, .align = 8}}, count);
}

static void add(ProbeScripts *scripts, const char *topic, ProbeScript script) {
    LIST_PUSH(*scripts, (NamedScript){.topic = topic, .script = script});
}

ProbeScripts scripts_of_contract(bool to_the_limits) {
    ProbeScripts scripts = {0};
    Rng rng = {.state = 1};
    for (size_t i = 0; i < COUNT_OF(LAYOUTS); ++i) {
        add(&scripts, "everyday sizes", tide(LAYOUTS[i], FEW));
    }
    add(&scripts, "batches", in_batches(tide(LAYOUTS[0], FEW)));
    add(&scripts, "reserving", reserving(LAYOUTS[0]));
    add(&scripts, "failed allocations", with_failures(tide(LAYOUTS[0], FEW)));
    for (size_t i = 0; i < COUNT_OF(LAYOUTS); ++i) {
        ProbeScript script = script_on(LAYOUTS[i]);
        add_random_steps(&script, &rng);
        add(&scripts, "random calls", script);
        script = tide(LAYOUTS[i], MANY);
        add_random_steps(&script, &rng);
        add(&scripts, "random calls", script);
        if (i < 2) {
            add(&scripts, "failed allocations", with_failures(script));
        }
    }
    add(&scripts, "batches", with_failures(in_batches(tide(LAYOUTS[0], PROBE_MAX_BATCH - 2))));
    add(&scripts, "the reuse of blocks",
        (ProbeScript){.kinds = {{.size = 1048, .align = 8}},
                      .step_count = 1,
                      .steps = {{.action = PROBE_CHURN}}});
    if (to_the_limits) {
        add(&scripts, "large alignments", tide(LARGE_ALIGNMENTS, MANY));
        for (size_t i = 0; i < COUNT_OF(LARGE_SIZES); ++i) {
            add(&scripts, "large blocks", tide_of_one(LARGE_SIZES[i], FEW));
        }
    }
    add(&scripts, "failed allocations", with_failures(tide_of_one(64, 5000)));
    ProbeScript crowded = {.kinds = {{.size = 16, .align = 8}}};
    for_each_kind(&crowded, PROBE_ACQUIRE, PAST_16_BITS, PROBE_OLDEST);
    add_turnover(&crowded, 1, PROBE_NEWEST);
    add_turnover(&crowded, PAST_16_BITS, PROBE_ANY);
    add(&scripts, "more than 65,536 live blocks", crowded);
    return scripts;
}

NamedScript script_of_use(ProbeKind kind, double live) {
    uint32_t count = (uint32_t)fmin(live, MAX_LIVE_TRIED);
    ProbeScript script = {.kinds = {kind}};
    for_each_kind(&script, PROBE_ACQUIRE, count, PROBE_OLDEST);
    add_turnover(&script, count, PROBE_ANY);
    return (NamedScript){.topic =
                             text_format("%s live blocks of %u bytes", show_count(live), kind.size),
                         .script = script};
}
