#include "report/content/gate/differences.h"

#include <math.h>

#include "analysis/statistics.h"
#include "base/units.h"
#include "engine/setup.h"

// A shared machine's speed wanders by less than this from night to night.
static const double OTHER_SPEED = 1.25;

static const char *words_not_in(const char *text, const char *other) {
    TextList words = text_split(text, " ");
    TextList others = text_split(other, " ");
    TextList only = {0};
    FOR_EACH (word, words) {
        if (!text_list_has(others, *word)) {
            LIST_PUSH(only, *word);
        }
    }
    return only.count ? text_join(only, " ") : "unset";
}

const char *setting_difference(const char *old_setting, const char *new_setting) {
    return text_format("%s to %s", words_not_in(old_setting, new_setting),
                       words_not_in(new_setting, old_setting));
}

static void note_if_different(TextList *notes, const char *what, const char *old, const char *new) {
    if (!text_equal(old, new)) {
        text_list_add_once(notes, text_format("%s changed from \"%s\" to \"%s\".", what,
                                              old ? old : "unknown", new ? new : "unknown"));
    }
}

static void note_pairs(TextList *notes, Readings old, Readings new) {
    Samples speeds = {0};
    FOR_EACH (now, new) {
        const Reading *before = reading_find(old, now->label);
        if (!before) {
            continue;
        }
        const ReadingGroup *bench = now->bench;
        note_if_different(notes, "The machine", before->bench->machine, bench->machine);
        if (!text_equal(before->bench->setting, bench->setting)) {
            text_list_add_once(
                notes, text_format("The parameters of %s changed from %s.", bench->name,
                                   setting_difference(before->bench->setting, bench->setting)));
        } else if (is_baseline(now->strategy) && before->time.value > 0 && now->time.value > 0) {
            LIST_PUSH(speeds, now->time.value / before->time.value);
            if (!text_equal(before->bench->digest, bench->digest)) {
                text_list_add_once(notes,
                                   text_format("%s has another digest: the scenario or its input "
                                               "changed, and with it the work.",
                                               bench->name));
            }
        }
    }
    double speed = median(speeds);
    if (fabs(log(speed)) > log(OTHER_SPEED)) {
        LIST_PUSH(*notes, text_format("The baseline itself takes %s its old time. That is a change "
                                      "of machine, or of its load, and is not held against a pool.",
                                      show_ratio(speed)));
    }
}

static Readings readings_not_in(Readings readings, Readings others) {
    Readings only = {0};
    FOR_EACH (reading, readings) {
        if (!reading_find(others, reading->label)) {
            LIST_PUSH(only, *reading);
        }
    }
    return only;
}

// Half of the name is kept, and every exact figure.
static bool looks_renamed(const Reading *old, const Reading *new) {
    bool alike = text_equal(old->bench->setting, new->bench->setting) &&
                 text_equal(old->bench->digest, new->bench->digest) &&
                 (text_equal(old->bench->name, new->bench->name) ||
                  text_equal(old->strategy, new->strategy));
    for (size_t kind = 0; kind < COUNT_KINDS; ++kind) {
        alike = alike && !islessgreater(old->counts[kind], new->counts[kind]);
    }
    return alike;
}

static void note_cases(TextList *notes, const char *opening, TextList labels) {
    if (labels.count) {
        LIST_PUSH(*notes, text_format("%s: %s.", opening, text_join(labels, "; ")));
    }
}

static void note_unmatched(TextList *notes, Readings gone, Readings come) {
    TextList missing = {0};
    TextList renamed = {0};
    TextList added = {0};
    bool *taken = NEW(bool, come.count);
    FOR_EACH (old, gone) {
        size_t match = 0;
        while (match < come.count && (taken[match] || !looks_renamed(old, &come.items[match]))) {
            ++match;
        }
        if (match < come.count) {
            taken[match] = true;
            LIST_PUSH(renamed, text_format("%s to %s", old->label, come.items[match].label));
        } else {
            LIST_PUSH(missing, old->label);
        }
    }
    for (size_t i = 0; i < come.count; ++i) {
        if (!taken[i]) {
            LIST_PUSH(added, come.items[i].label);
        }
    }
    note_cases(notes, "Missing from the new run", missing);
    note_cases(notes, "Seemingly renamed (equal counts), and not compared", renamed);
    note_cases(notes, "Added in the new run", added);
}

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

static const char *reproduce_command(const Run *run, Readings all, const Reading *reading) {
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

void comparison_explain(Comparison *comparison, const Run *old_run, const Run *new_run) {
    TextList notes = {0};
    if (!old_run->complete) {
        LIST_PUSH(notes, "The old run is not complete.");
    }
    if (!new_run->complete) {
        LIST_PUSH(notes, "The new run is not complete.");
    }
    note_if_different(&notes, "The system", old_run->machine.system, new_run->machine.system);
    note_if_different(&notes, "The compiler", old_run->build.compiler, new_run->build.compiler);
    note_if_different(&notes, "The flags", old_run->build.flags, new_run->build.flags);
    note_if_different(&notes, "poolbench", old_run->build.version, new_run->build.version);
    Readings old = readings_of(old_run);
    Readings new = readings_of(new_run);
    note_pairs(&notes, old, new);
    note_unmatched(&notes, readings_not_in(old, new), readings_not_in(new, old));
    comparison->notes = notes;
    FOR_EACH (change, comparison->changes) {
        if (change->outcome == CHANGE_REGRESSED) {
            change->reproduce = reproduce_command(new_run, new, reading_find(new, change->label));
        }
    }
}
