// Each step's share of the gain between a part's first point and its last.
#include <math.h>

#include "base/units.h"
#include "report/content/answers/rule.h"

// A figure with no interval may double by chance where it is small beside the whole gain.
static const double MIN_BARE_SHARE = 0.1;

// Steps that are added are measured from the point before; those left out, from the first.
static TextList shares(const Question *question, bool added) {
    Groups groups = question_groups(question);
    if (groups.count < 3) {
        return (TextList){0};
    }
    const Metric *metric = question->metric;
    Interval first = question_figure(question, groups.items);
    Interval last = question_figure(question, LIST_LAST(groups));
    const char *whole = text_format("The %s is %s with no step and %s with all", metric->label,
                                    unit_show(metric->unit, (added ? first : last).value),
                                    unit_show(metric->unit, (added ? last : first).value));
    bool is_gain = (last.value < first.value) == (added != metric->higher_is_better);
    if (!is_gain || !figures_differ(metric, first, last)) {
        return TEXTS(text_format("%s, which is no clear gain to share out.", whole));
    }
    TextList clear = {0};
    TextList unclear = {0};
    for (size_t i = 1; i < groups.count - !added; ++i) {
        const char *step = groups.items[i].context.point;
        Interval from = added ? question_figure(question, &groups.items[i - 1]) : first;
        Interval to = question_figure(question, &groups.items[i]);
        double share = (to.value - from.value) / (last.value - first.value);
        bool shows = !isnan(to.low) || fabs(share) >= MIN_BARE_SHARE;
        if (shows && figures_differ(metric, from, to)) {
            LIST_PUSH(clear,
                      text_format("%s for \"%s\"", show_percent(round(share * 100) / 100), step));
        } else {
            LIST_PUSH(unclear, text_format("\"%s\"", step));
        }
    }
    Buffer sentence = {0};
    buffer_printf(&sentence, "%s.", whole);
    if (clear.count > 0) {
        buffer_printf(&sentence, " The share of that gain %s is %s.", added ? "earned" : "lost",
                      text_join_and(clear));
    }
    if (unclear.count > 0) {
        buffer_printf(&sentence, " There is no clear change for %s.", text_join_and(unclear));
    }
    return TEXTS(sentence.chars);
}

TextList rule_added(const Question *question) {
    return shares(question, true);
}

TextList rule_removed(const Question *question) {
    return shares(question, false);
}
