#include "measure/check/calls.h"

#include "base/units.h"

enum { MAX_UNFOLDED_RUN = 3, MAX_LINES = 60 };

static const char *block_pool_call(const Attempt *attempt, const ProbeCall *call,
                                   const char *block) {
    char pool = (char)('p' + call->kind);
    const ProbeKind *kind = &attempt->script.kinds[call->kind];
    switch (call->action) {
    case PROBE_INIT:
        return text_format("block_pool_init(&%c, %u, %u)", pool, kind->size, kind->align);
    case PROBE_ACQUIRE:
        return text_format("%s = block_pool_acquire(&%c)", block, pool);
    case PROBE_RELEASE:
        return text_format("block_pool_release(&%c, %s)", pool, block);
    case PROBE_PREWARM:
        return text_format("block_pool_reserve(&%c, %u)", pool, call->count);
    case PROBE_ACQUIRE_MANY:
        return text_format("block_pool_acquire_many(&%c, blocks, %u)", pool, call->count);
    case PROBE_RELEASE_MANY:
        return text_format("block_pool_release_many(&%c, blocks, %u)", pool, call->count);
    case PROBE_TRIM:
        return text_format("block_pool_trim(&%c)", pool);
    case PROBE_CHURN:
        return text_format("block_pool_release(&%c, block_pool_acquire(&%c))", pool, pool);
    default:
        return text_format("block_pool_destroy(&%c)", pool);
    }
}

static const char *strategy_call(const Attempt *attempt, const ProbeCall *call, const char *block) {
    TextList kinds = {0};
    for (uint32_t i = 0; i < PROBE_KINDS; ++i) {
        const ProbeKind *kind = &attempt->script.kinds[i];
        if (kind->size > 0) {
            LIST_PUSH(kinds, text_format("k%u: size %u, align %u", i, kind->size, kind->align));
        }
    }
    switch (call->action) {
    case PROBE_INIT:
        return text_format("strategy_init(&s, {%s})", text_join(kinds, "; "));
    case PROBE_ACQUIRE:
        return text_format("%s = strategy_acquire(&s, k%u)", block, call->kind);
    case PROBE_RELEASE:
        return text_format("strategy_release(&s, k%u, %s)", call->kind, block);
    case PROBE_PREWARM:
        return text_format("strategy_prewarm(&s, k%u, %u)", call->kind, call->count);
    case PROBE_END_FRAME:
        return "strategy_end_frame(&s)";
    case PROBE_TRIM:
        return "strategy_trim(&s)";
    case PROBE_CHURN:
        return text_format("strategy_release(&s, k%u, strategy_acquire(&s, k%u)), "
                           "strategy_end_frame(&s)",
                           call->kind, call->kind);
    default:
        return "strategy_destroy(&s)";
    }
}

static const char *line_of(const Attempt *attempt, const ProbeCall *call) {
    const char *block = call->first == call->last
                            ? text_format("b%u", call->first)
                            : text_format("b%u..b%u", call->first, call->last);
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
    return text_format("%s%s%s",
                       (attempt->found.traits.is_block_pool ? block_pool_call
                                                            : strategy_call)(attempt, call, block),
                       remarks.count ? "  // " : "", text_join(remarks, "; "));
}

const char *attempt_show_calls(const Attempt *attempt) {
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
        text_list_add_all(&lines, ending);
    }
    return text_join(lines, "\n");
}
