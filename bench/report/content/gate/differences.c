#include "report/content/gate/differences.h"

#include <math.h>

#include "analysis/statistics.h"
#include "base/units.h"
#include "engine/setup.h"

const char WEAK_EVIDENCE[] =
    "Stored times of different nights are weak evidence: a change in the machine's speed looks "
    "like a change in the code. To measure both sides together, use poolbench gate with "
    "--benchmark or --command.";

// A shared machine's speed wanders by less than this from night to night.
static const double OTHER_SPEED = 1.25;

static const char *words_not_in(const char *text, const char *other) {
    TextList others = text_split(other, " ");
    TextList only = LIST_FILTER(word, text_split(text, " "), !text_list_has(others, *word));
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

static void note_pairs(TextList *notes, ReadingPairs pairs, bool of_runs) {
    Samples speeds = {0};
    FOR_EACH (pair, pairs) {
        if (!pair->old || !pair->new) {
            continue;
        }
        const ReadingGroup *old = pair->old->group;
        const ReadingGroup *new = pair->new->group;
        double speed = pair->new->time.value / pair->old->time.value;
        note_if_different(notes, "The machine", old->machine, new->machine);
        note_if_different(notes, "The compiler or runtime", old->build, new->build);
        if (!text_equal(old->setting, new->setting)) {
            text_list_add_once(notes,
                               text_format("The parameters of %s changed from %s.", new->name,
                                           setting_difference(old->setting, new->setting)));
        } else if (!text_equal(old->digest, new->digest)) {
            text_list_add_once(
                notes, text_format("%s did other work: the game or its input changed.", new->name));
        } else if (of_runs && is_baseline(pair->new->strategy) && speed > 0 && isfinite(speed)) {
            LIST_PUSH(speeds, speed);
        }
    }
    if (fabs(log(median(speeds))) > log(OTHER_SPEED)) {
        LIST_PUSH(*notes,
                  text_format("Without a pool the games take %s their old time. That is a change "
                              "of machine, or of its load, and is not held against a pool.",
                              show_ratio(median(speeds))));
    }
}

// Half of the name is kept, and every exact figure.
static bool looks_renamed(const Reading *old, const Reading *new) {
    bool alike = old->counted && old->group->scenario &&
                 text_equal(old->group->setting, new->group->setting) &&
                 text_equal(old->group->digest, new->group->digest) &&
                 (text_equal(old->group->name, new->group->name) ||
                  text_equal(old->strategy, new->strategy));
    FOR_EACH_METRIC (metric) {
        alike = alike && !(metric->tracked && islessgreater(old->metrics[metric->id].value,
                                                            new->metrics[metric->id].value));
    }
    return alike;
}

static void note_cases(TextList *notes, const char *opening, TextList labels) {
    if (labels.count) {
        LIST_PUSH(*notes, text_format("%s: %s.", opening, text_join(labels, "; ")));
    }
}

static void note_unmatched(TextList *notes, ReadingPairs pairs) {
    ReadingPairs come = LIST_FILTER(pair, pairs, !pair->old);
    ReadingPairs gone = LIST_FILTER(pair, pairs, !pair->new);
    TextList missing = {0};
    TextList renamed = {0};
    FOR_EACH (lost, gone) {
        ReadingPair *heir =
            LIST_FIND(pair, come, !pair->old && looks_renamed(lost->old, pair->new));
        if (heir) {
            heir->old = lost->old;
            LIST_PUSH(renamed, text_format("%s to %s", heir->old->label, heir->new->label));
        } else {
            LIST_PUSH(missing, lost->old->label);
        }
    }
    come = LIST_FILTER(pair, come, !pair->old);
    note_cases(notes, "Missing from the new run", missing);
    note_cases(notes, "Probably renamed, and not compared", renamed);
    note_cases(notes, "Added in the new run", LIST_MAP(TextList, pair, come, pair->new->label));
}

// A run does not keep the path of a user's input: FILE stands for it.
static const char *input_options(const Reading *reading) {
    const Group *played = reading->group->played;
    const char *game = group_game(played);
    const char *options = text_format("--scenario %s", text_shell_quote(game));
    if (text_list_has(TEXTS("workload", "trace"), game)) {
        options = text_format("--%s FILE", game);
    } else if (params_text(reading->item->facts, "total_length")) {
        options = "--map FILE --queries FILE";
    }
    if (played->fps > 0 && played->fps != DEFAULT_FPS) {
        options = text_format("%s --fps %g", options, played->fps);
    }
    return played->runtime
               ? text_format("%s --runtime %s", options, text_shell_quote(played->runtime))
               : options;
}

static const char *reproduce_command(const Record *record, const Reading *reading) {
    const ReadingGroup *group = reading->group;
    // --set refuses a strategy's parameter unless a strategy that reads it is selected.
    bool needs_company = LIST_FIND(param, group->params, param_find(STRATEGY_PARAMS, param->key));
    TextList words = TEXTS("poolbench run", input_options(reading));
    TextList strategies = {0};
    FOR_EACH (other, record->readings) {
        if (other == reading || (other->group == group && needs_company)) {
            const StrategyNote *note = group_strategy(record->run, group->played, other->strategy);
            if (note && note->option) {
                LIST_PUSH(words, note->option);
            }
            LIST_PUSH(strategies, other->strategy);
        }
    }
    LIST_APPEND(words, TEXTS("--strategy", text_shell_quote(text_join(strategies, ","))));
    TextList settings = params_pairs(group->params);
    FOR_EACH (setting, settings) {
        LIST_APPEND(words, TEXTS("--set", text_shell_quote(*setting)));
    }
    return text_join(words, " ");
}

void comparison_explain(Comparison *comparison, const Record *old, const Record *new) {
    TextList *notes = &comparison->notes;
    if (!new->run) {
        LIST_PUSH(*notes, WEAK_EVIDENCE);
        LIST_APPEND(*notes, new->notes);
    }
    if (!old->complete || !new->complete) {
        LIST_PUSH(*notes,
                  text_format("The %s run is not complete.", new->complete ? "old" : "new"));
    } else if (!LIST_FIND(change, comparison->changes, change->outcome != CHANGE_NOT_COMPARABLE)) {
        LIST_PUSH(*notes, "The two runs have no case that can be compared.");
    }
    note_if_different(notes, "The system", old->system, new->system);
    note_if_different(notes, new->tool, old->version, new->version);
    ReadingPairs pairs = readings_paired(old, new);
    note_pairs(notes, pairs, new->run);
    note_unmatched(notes, pairs);
    FOR_EACH (change, comparison->changes) {
        if (new->run && change->outcome == CHANGE_REGRESSED) {
            const Reading *found =
                LIST_FIND(reading, new->readings, text_equal(reading->label, change->label));
            change->reproduce = found ? reproduce_command(new, found) : NULL;
        }
    }
}
