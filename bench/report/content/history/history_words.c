#include "report/content/history/history_words.h"

#include <math.h>

#include "base/units.h"
#include "report/content/gate/comparison.h"
#include "report/content/gate/comparison_words.h"
#include "report/content/gate/differences.h"

const char *night_day(const Night *night) {
    return axis_show(&(Axis){.dates = true}, night->seconds);
}

static const char *show_range(const ChangePoint *point) {
    const Night *before = point->before;
    const Night *after = point->after;
    const char *since = point->from_base ? before->base : before->commit;
    if (before == after && !(point->from_base && since && after->commit)) {
        return point->from_base ? text_format("in %s", after->name) : "from its first run";
    }
    if (!since || !after->commit) {
        return text_format("between %s and %s", before->name, after->name);
    }
    return since == after->commit
               ? text_format("with no new commit since %s", commit_show(since))
               : text_format("in commits %s..%s", commit_show(since), commit_show(after->commit));
}

static const char *what_happened(const ChangePoint *point) {
    const Track *track = point->track;
    bool worse = point->to > point->from;
    if (point->kind == SHIFT_FAILURE) {
        return text_format("%s %s", track->label, worse ? "fails" : "works again");
    }
    const char *levels = text_format("from %s to %s", figure_show(track->unit, point->from),
                                     figure_show(track->unit, point->to));
    if (track->count) {
        return text_format("in %s, %s %s %s", track->label, track->count_label,
                           worse ? "rose" : "fell", levels);
    }
    return text_format("%s %s %s %s%s", track->label,
                       point->kind == SHIFT_DRIFT ? "gradually became" : "became",
                       show_percent(fabs(point->to / point->from - 1)), worse ? "slower" : "faster",
                       point->from_base ? "" : text_format(", %s", levels));
}

const char *change_point_remark(const ChangePoint *point) {
    static const char *const caveats[] = {
        [CAVEAT_COMPILER] =
            "The compiler or runtime changed at the same time, and may be the cause.",
        [CAVEAT_SYSTEM] = "The system changed at the same time, and may be the cause.",
        [CAVEAT_MACHINE] = "The machine changed at the same time, and may be the cause.",
        [CAVEAT_ALL_SLOWER] = "Every benchmark became slower, so the machine may be the cause.",
        [CAVEAT_METHOD] = "poolbench changed its way of measuring at the same time.",
        [CAVEAT_ODD_RUN] = "It is back to where it was before one odd run."};
    return point->caveat ? caveats[point->caveat] : point->failure;
}

const char *change_point_show(const ChangePoint *point) {
    const char *remark = change_point_remark(point);
    const char *days =
        point->kind == SHIFT_DRIFT && !text_equal(night_day(point->before), night_day(point->after))
            ? text_format("%s to %s", night_day(point->before), night_day(point->after))
            : night_day(point->after);
    const char *ending = remark ? text_format(point->caveat ? ". %s" : ": %s", remark) : ".";
    return text_format("%s: %s, %s%s", days, what_happened(point), show_range(point), ending);
}

typedef struct {
    TextList machines, builds, other_work, added, missing;
} Events;

static void collect(const History *history, const Track *track, Events *events) {
    const Observation *first = track->observations.items;
    FOR_EACH (now, track->observations) {
        Events *tonight = &events[now->night];
        text_list_add_once(&tonight->machines, now->machine);
        text_list_add_once(&tonight->builds, now->build);
        bool seen_before = now == first;
        for (const Observation *earlier = now; earlier > first && !seen_before;) {
            seen_before = observations_share_work(--earlier, now);
        }
        if (now == first) {
            LIST_PUSH(tonight->added, track->label);
        } else if (!seen_before) {
            const char *how = now[-1].setting == now->setting
                                  ? "the game or its input"
                                  : setting_difference(now[-1].setting, now->setting);
            text_list_add_once(&tonight->other_work, text_format("%s (%s)", track->group, how));
        }
    }
    const Night *last = &history->nights.items[LIST_LAST(track->observations)->night];
    if (!history_is_tonight(history, track, last)) {
        LIST_PUSH(events[LIST_LAST(track->observations)->night + 1].missing, track->label);
    }
}

static TextList not_yet_known(NameIndex *known, TextList texts) {
    return LIST_FILTER(text, texts, name_count(known, *text) == 1);
}

static void note(TextList *notes, const Night *night, const char *what, TextList which) {
    if (which.count) {
        LIST_PUSH(*notes,
                  text_format("%s: %s: %s.", night_day(night), what, text_join(which, "; ")));
    }
}

TextList history_notes(const History *history) {
    Events *events = NEW(Events, history->nights.count);
    bool foreign = false;
    FOR_EACH (track, history->tracks) {
        if (!track->count) {
            collect(history, track, events);
            foreign |= track->foreign;
        }
    }
    NameIndex known = {0};
    FOR_EACH (night, history->nights) {
        Events *tonight = &events[night - history->nights.items];
        tonight->machines = not_yet_known(&known, tonight->machines);
        tonight->builds = not_yet_known(&known, tonight->builds);
    }
    TextList notes = foreign ? TEXTS(WEAK_EVIDENCE) : (TextList){0};
    if (LIST_FIND(night, history->nights, night->undated)) {
        LIST_PUSH(notes, "Files with no date in them or in their names are in the order in which "
                         "they were last changed.");
    }
    if (history->gates_left_out) {
        LIST_PUSH(notes, text_format("Left out: %s. Gates are followed in a folder without runs.",
                                     show_counted(history->gates_left_out, "gate")));
    }
    for (size_t i = history->nights.count; i-- > 1;) {
        const Night *night = &history->nights.items[i];
        if (night->method > night[-1].method && night[-1].method > 0) {
            note(&notes, night, "poolbench changed its way of measuring",
                 TEXTS("times are followed afresh"));
        }
        note(&notes, night,
             history->of_gates ? "a new machine" : "a new machine, whose times are followed apart",
             events[i].machines);
        note(&notes, night, "a new compiler or runtime", events[i].builds);
        note(&notes, night, "other work, which is followed apart", events[i].other_work);
        note(&notes, night, "added", events[i].added);
        note(&notes, night, "missing", events[i].missing);
    }
    return notes;
}
