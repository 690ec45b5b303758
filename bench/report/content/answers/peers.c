// One pool among its rivals: by how much it wins, where it loses, and what it holds.
#include <math.h>

#include "analysis/summary.h"
#include "base/units.h"
#include "report/content/answers/rule.h"

static const double MIN_SPEED = 0.95;

static Interval speed_against(const MicroCell *cell, const char *strategy, const char *rival) {
    const MicroCase *ours = micro_case(cell, strategy);
    const MicroCase *theirs = micro_case(cell, rival);
    if (!ours || !theirs || ours->failure || theirs->failure) {
        return (Interval){NAN, NAN, NAN};
    }
    // Not divided among comparisons: a loss of the pool in question is easier to show than a win.
    return paired_ratio(theirs->pair_ns, ours->pair_ns, PLAIN_ALPHA);
}

TextList rule_speedup(const Question *question) {
    Samples logarithms = {0};
    double squared_margins = 0;
    TextList cells = {0};
    FOR_EACH (cell, question->cells) {
        Interval speed = speed_against(cell, question->strategy, question->other);
        if (isfinite(speed.value)) {
            LIST_PUSH(logarithms, log(speed.value));
            squared_margins += pow(log(speed.high / speed.value), 2);
            LIST_PUSH(cells, text_format("%s at %s", show_ratio(speed.value), micro_label(cell)));
        }
    }
    if (cells.count == 0) {
        return cells;
    }
    double centre = exp(mean(logarithms));
    double spread = exp(sqrt(squared_margins) / (double)cells.count);
    return TEXTS(text_format("As a geometric mean, %s is %s as fast as %s (95%% interval %s to "
                             "%s), from %s.",
                             question->strategy, show_ratio(centre), question->other,
                             show_ratio(centre / spread), show_ratio(centre * spread),
                             text_join(cells, "; ")));
}

// Not the pool itself, by whatever calls, and not a mere reference line.
static bool is_rival(const Question *question, const StrategyNote *note) {
    return !text_equal(note->name, question->strategy) && !text_equal(note->form, "reference") &&
           !text_starts_with(note->name, text_format("%s-", question->strategy));
}

typedef struct {
    double speed;
    const char *text;
} Loss;

static TextList losses_in_cells(const Question *question) {
    TextList named = {0}; // the worst first
    Samples speeds = {0};
    size_t cells = 0;
    FOR_EACH (cell, question->cells) {
        Loss loss = {.speed = INFINITY};
        FOR_EACH (note, question->run->strategies) {
            Interval speed = speed_against(cell, question->strategy, note->name);
            if (is_rival(question, note) && speed.high < MIN_SPEED && speed.value < loss.speed) {
                loss = (Loss){speed.value,
                              text_format("%s as fast as %s at %s", show_ratio(speed.value),
                                          note->name, micro_label(cell))};
            }
        }
        cells += micro_case(cell, question->strategy) != NULL;
        if (loss.text) {
            LIST_INSERT_SORTED(named, speeds, loss.text, loss.speed);
        }
    }
    if (cells == 0) {
        return (TextList){0};
    }
    return TEXTS(text_format(
        "In %zu of %zu cells, the 95%% interval of %s's speed against some other strategy lies "
        "wholly below %s%s%s.",
        named.count, cells, question->strategy, show_ratio(MIN_SPEED),
        named.count > 0 ? ": it is " : "", text_join(named, "; ")));
}

static TextList losses_in_games(const Question *question) {
    Groups groups = question_groups(question);
    TextList losses = {0};
    FOR_EACH (group, groups) {
        TextList winners = {0};
        FOR_EACH (note, question->run->strategies) {
            const Case *rival = group_case(group, note->name);
            if (!rival || !is_rival(question, note)) {
                continue;
            }
            PairedComparison found = compare_cases(group, group_case(group, question->strategy),
                                                   rival, question->run->tolerance);
            if (found.verdict == VERDICT_SLOWER) {
                LIST_PUSH(winners, text_format("%s (%s its time)", note->name,
                                               show_ratio(found.ratio.value)));
            }
        }
        if (winners.count > 0) {
            LIST_PUSH(losses, text_format("%s than %s", question_place(question, group),
                                          text_join_and(winners)));
        }
    }
    if (groups.count == 0) {
        return losses;
    }
    return TEXTS(losses.count > 0 ? text_format("In whole games, %s is slower %s.",
                                                question->strategy, text_join(losses, "; and "))
                                  : text_format("In no game is %s slower than another strategy.",
                                                question->strategy));
}

TextList rule_losses(const Question *question) {
    TextList sentences = losses_in_cells(question);
    text_list_add_all(&sentences, losses_in_games(question));
    return sentences;
}

TextList rule_overhead(const Question *question) {
    TextList figures = {0};
    FOR_EACH (cell, question->cells) {
        const MicroCase *item = micro_case(cell, question->strategy);
        if (item && isfinite(item->peak_bytes)) {
            LIST_PUSH(figures, text_format("%s at %s",
                                           show_ratio(item->peak_bytes / cell->live / cell->size),
                                           micro_label(cell)));
        }
    }
    if (figures.count == 0) {
        return figures;
    }
    return TEXTS(text_format("Over the bytes of its objects, %s holds %s.", question->strategy,
                             text_join(figures, "; ")));
}
