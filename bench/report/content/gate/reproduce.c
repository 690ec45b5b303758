#include "report/content/gate/reproduce.h"

#include "engine/setup.h"

// --set refuses a strategy's parameter unless a strategy that reads it is selected.
static bool needs_company(const ReadingGroup *bench) {
    FOR_EACH (param, bench->params) {
        if (param_find(STRATEGY_PARAMS, param->key)) {
            return true;
        }
    }
    return false;
}

static const char *input_option(const Reading *reading) {
    const char *scenario = reading->bench->scenario;
    if (text_list_has(TEXTS("workload", "trace"), scenario)) {
        return text_format("--%s FILE", scenario);
    }
    if (reading->item && params_text(reading->item->facts, "total_length")) {
        return "--map FILE --queries FILE";
    }
    return text_format("--scenario %s", text_shell_quote(scenario));
}

const char *reproduce_command(const Run *run, Readings all, const Reading *reading) {
    const ReadingGroup *bench = reading->bench;
    TextList words = TEXTS("poolbench run", input_option(reading));
    TextList strategies = {0};
    FOR_EACH (other, all) {
        if (other == reading || (other->bench == bench && needs_company(bench))) {
            const StrategyNote *note = run_strategy(run, other->strategy);
            if (note && note->option) {
                LIST_PUSH(words, note->option);
            }
            LIST_PUSH(strategies, other->strategy);
        }
    }
    LIST_PUSH(words, text_format("--strategy %s", text_shell_quote(text_join(strategies, ","))));
    FOR_EACH (param, bench->params) {
        const char *assignment = text_format("%s=%s", param->key, param->text);
        LIST_PUSH(words, text_format("--set %s", text_shell_quote(assignment)));
    }
    if (bench->fps > 0 && bench->fps != DEFAULT_FPS) {
        LIST_PUSH(words, text_format("--fps %g", bench->fps));
    }
    return text_join(words, " ");
}
