#include "report/content/history/history_words.h"

#include <string.h>

#include "base/units.h"
#include "report/content/gate/comparison_words.h"

static const char *short_commit(const char *commit) {
    enum { ENOUGH_DIGITS = 12, FULL_DIGITS = 40 };
    size_t digits = strspn(commit, "0123456789abcdef");
    return digits >= FULL_DIGITS ? text_format("%.*s%s", ENOUGH_DIGITS, commit, commit + digits)
                                 : commit;
}

static const char *show_range(const Night *before, const Night *after) {
    if (before == after) {
        return text_format("in its first run, %s", after->name);
    }
    const char *runs = text_format("runs %s to %s", before->name, after->name);
    if (!before->commit || !after->commit) {
        return runs;
    }
    if (text_equal(before->commit, after->commit)) {
        return text_format("%s, both of commit %s", runs, short_commit(after->commit));
    }
    return text_format("commits %s..%s (%s)", short_commit(before->commit),
                       short_commit(after->commit), runs);
}

static const char *show_size(const ChangePoint *point) {
    if (text_equal(point->measure, "failure")) {
        return point->detail ? point->detail : "it works again";
    }
    const char *levels = text_format("from %s to %s", figure_show(point->unit, point->from),
                                     figure_show(point->unit, point->to));
    return point->unit == UNIT_RATIO
               ? text_format("a %s of %s, %s", point->drift ? "slow drift" : "step",
                             show_change(point->to / point->from), levels)
               : levels;
}

const char *change_point_show(const ChangePoint *point) {
    return text_format("%s, %s: %s; %s%s%s.", point->track->label, point->measure, show_size(point),
                       show_range(point->before, point->after), point->excuse ? "; " : "",
                       point->excuse ? point->excuse : "");
}
