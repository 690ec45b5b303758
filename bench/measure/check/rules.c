#include "measure/check/rules.h"

enum { MAX_MODEST_SIZE = 256 };

TextList rules_all(void) {
    return TEXTS("failed-allocation", "batch", "size-below-a-pointer", "alignment", "large-blocks",
                 "capacity", "reserve", "leak", "thread-safety", "idle-processing");
}

// `micro` would time batch calls that give wrong blocks.
bool rule_may_be_waived(const char *rule) {
    return !text_equal(rule, "batch") && text_list_has(rules_all(), rule);
}

ProbeScript script_without_rules(ProbeScript script, TextList rules) {
    for (ProbeKind *kind = script.kinds; kind < script.kinds + PROBE_KINDS; ++kind) {
        bool is_tiny = kind->size > 0 && kind->size < sizeof(void *);
        if ((is_tiny && text_list_has(rules, "size-below-a-pointer")) ||
            (kind->size > 0 && kind->align > EVERYDAY_KIND.align &&
             text_list_has(rules, "alignment")) ||
            (kind->size > MAX_MODEST_SIZE && text_list_has(rules, "large-blocks"))) {
            *kind = EVERYDAY_KIND;
        }
    }
    bool may_fail = !text_list_has(rules, "failed-allocation");
    script.failing_init &= may_fail;
    for (ProbeStep *step = script.steps; step < script.steps + script.step_count; ++step) {
        step->failing &= may_fail;
        step->batch &= !text_list_has(rules, "batch");
    }
    script.may_misalign |= text_list_has(rules, "alignment");
    script.may_be_full |= text_list_has(rules, "capacity");
    script.may_reserve_less |= text_list_has(rules, "reserve");
    script.may_leak |= text_list_has(rules, "leak");
    return script;
}

TextList rules_waived(TextList words) {
    TextList choices = LIST_FILTER(rule, rules_all(), rule_may_be_waived(*rule));
    TextList essential = TEXTS("overlap", "contents-lost", "bad-block", "no-block", "not-reset",
                               "lent-twice", "no-object", "error", "batch", "crash", "hang");
    TextList rules = {0};
    TextList names = text_split(text_lower(text_join(words, ",")), ",");
    FOR_EACH (name, names) {
        const char *rule = text_join(text_split(*name, " -_"), "-");
        if (text_list_has(essential, rule)) {
            die(STATUS_BAD_INPUT,
                "--waive %s: a pool that breaks this rule cannot be timed. These rules can be "
                "waived: %s",
                *name, text_join(choices, ", "));
        }
        if (!text_list_has(choices, rule)) {
            die(STATUS_BAD_INPUT, "--waive: unknown rule '%s'; %s", *name,
                text_suggest(rule, choices));
        }
        text_list_add_once(&rules, rule);
    }
    return rules;
}
