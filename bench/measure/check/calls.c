// An attempt's calls, written as C.
#include "base/units.h"
#include "measure/check/attempt.h"

enum { MAX_UNFOLDED_RUN = 3, MAX_LINES = 60 };

// call_text fills in the words in capitals.
static const struct {
    const char *of_block_pool, *of_strategy;
} CALLS[] = {
    [PROBE_INIT] = {"block_pool_init(&POOL, LAYOUT)", "strategy_init(&s, {LAYOUTS})"},
    [PROBE_ACQUIRE] = {"BLOCK = block_pool_acquire(&POOL)", "BLOCK = strategy_acquire(&s, KIND)"},
    [PROBE_RELEASE] = {"block_pool_release(&POOL, BLOCK)", "strategy_release(&s, KIND, BLOCK)"},
    [PROBE_PREWARM] = {"block_pool_reserve(&POOL, COUNT)", "strategy_prewarm(&s, KIND, COUNT)"},
    [PROBE_ACQUIRE_MANY] = {"block_pool_acquire_many(&POOL, blocks, COUNT)", ""},
    [PROBE_RELEASE_MANY] = {"block_pool_release_many(&POOL, blocks, COUNT)", ""},
    [PROBE_END_FRAME] = {"", "strategy_end_frame(&s)"},
    [PROBE_TRIM] = {"block_pool_trim(&POOL)", "strategy_trim(&s)"},
    [PROBE_CHURN] = {"block_pool_release(&POOL, block_pool_acquire(&POOL))",
                     "strategy_release(&s, KIND, strategy_acquire(&s, KIND)), "
                     "strategy_end_frame(&s)"},
    [PROBE_DESTROY] = {"block_pool_destroy(&POOL)", "strategy_destroy(&s)"}};

static const char *call_text(const Attempt *attempt, const ProbeCall *call) {
    const ProbeKind *kinds = attempt->script.kinds;
    TextList layouts = {0};
    for (uint32_t i = 0; i < PROBE_KINDS; ++i) {
        if (kinds[i].size > 0) {
            LIST_PUSH(layouts,
                      text_format("k%u: size %u, align %u", i, kinds[i].size, kinds[i].align));
        }
    }
    const char *text = attempt->found.traits.is_block_pool ? CALLS[call->action].of_block_pool
                                                           : CALLS[call->action].of_strategy;
    text = text_replace(text, "LAYOUTS", text_join(layouts, "; "));
    text = text_replace(text, "LAYOUT",
                        text_format("%u, %u", kinds[call->kind].size, kinds[call->kind].align));
    text = text_replace(text, "POOL", text_format("%c", 'p' + call->kind));
    text = text_replace(text, "KIND", text_format("k%u", call->kind));
    text = text_replace(text, "COUNT", text_format("%u", call->count));
    return text_replace(text, "BLOCK",
                        call->first == call->last
                            ? text_format("b%u", call->first)
                            : text_format("b%u..b%u", call->first, call->last));
}

static const char *line_of(const Attempt *attempt, const ProbeCall *call) {
    TextList remarks = {0};
    if (call->times > 1) {
        LIST_PUSH(remarks, text_format("%s times", show_count(call->times)));
    }
    if (call->action == PROBE_ACQUIRE_MANY && !call->refused) {
        LIST_PUSH(remarks,
                  text_format("gives b%u..b%u", call->first, call->first + call->count - 1));
    }
    if (call->failed_allocation) {
        LIST_PUSH(remarks, text_format("its allocation number %u fails", call->failed_allocation));
    }
    if (call->refused) {
        LIST_PUSH(remarks, call->action == PROBE_ACQUIRE ? "returns null" : "returns false");
    }
    return text_format("%s%s%s", call_text(attempt, call), remarks.count ? "  // " : "",
                       text_join(remarks, "; "));
}

TextList attempt_show_calls(const Attempt *attempt) {
    TextList lines = {0};
    FOR_EACH (run, attempt->calls) {
        if (run->action > PROBE_RELEASE || run->times > MAX_UNFOLDED_RUN) {
            LIST_PUSH(lines, line_of(attempt, run));
            continue;
        }
        for (uint32_t i = 0; i < run->times; ++i) {
            ProbeCall call = *run;
            call.first = call.last = run->first < run->last ? run->first + i : run->first - i;
            call.times = 1;
            LIST_PUSH(lines, line_of(attempt, &call));
        }
    }
    if (lines.count > MAX_LINES) {
        TextList ending = {.items = lines.items + lines.count - MAX_LINES / 2,
                           .count = MAX_LINES / 2};
        lines = text_list_from(lines.items, MAX_LINES / 2);
        LIST_PUSH(lines, "...");
        LIST_APPEND(lines, ending);
    }
    return lines;
}
