#include "measure/gate/reproduce.h"

#include "engine/setup.h"

// An input file selects its scenario, so it goes only with that one.
static bool applies(const char *flag, const Trial *trial) {
    static const char *const INPUTS[][2] = {{"--map", "pathfinding"},
                                            {"--queries", "pathfinding"},
                                            {"--workload", "workload"},
                                            {"--trace", "trace"},
                                            {"--window", "trace"}};
    for (size_t i = 0; i < COUNT_OF(INPUTS); ++i) {
        if (text_equal(flag, INPUTS[i][0])) {
            return text_equal(trial->group->scenario, INPUTS[i][1]);
        }
    }
    return !text_list_has(TEXTS("--pool", "--strategy", "--scenario", "--set", "--sweep", "--study",
                                "--shard", "--out", "--base-rev"),
                          flag);
}

static bool was_chosen(const Gate *gate, const Trial *trial, const char *key) {
    const CaseContext *context = &trial->group->context;
    if (param_find(STRATEGY_PARAMS, key) &&
        !text_list_has(trial->new.worker.strategy->settings, key)) {
        return false;
    }
    return context->study ? !text_starts_with(key, "input")
                          : params_text(gate->request.selection.settings, key) ||
                                params_text(context->swept, key);
}

const char *gate_reproduce(const Gate *gate, const Trial *trial, const char *commit) {
    const StrategyNote *note = &trial->new.worker.strategy->note;
    TextList words = TEXTS("poolbench gate",
                           note->option ? note->option : text_format("--strategy %s", note->name));
    if (commit) {
        LIST_PUSH(words, text_format("--base-rev %.12s", commit));
    }
    FOR_EACH (option, gate->options) {
        if (applies(option->key, trial)) {
            LIST_PUSH(words, *option->text
                                 ? text_format("%s %s", option->key, text_shell_quote(option->text))
                                 : option->key);
        }
    }
    LIST_PUSH(words, text_format("--scenario %s", trial->group->scenario));
    FOR_EACH (param, trial->group->params) {
        if (was_chosen(gate, trial, param->key)) {
            const char *setting = text_format("%s=%s", param->key, param->text);
            LIST_PUSH(words, text_format("--set %s", text_shell_quote(setting)));
        }
    }
    return text_join(words, " ");
}
