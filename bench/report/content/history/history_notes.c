#include "report/content/history/history_notes.h"

#include "report/content/gate/differences.h"

typedef struct {
    TextList platforms, other_work, added, missing;
} Events;

static bool work_seen_before(const Track *track, const Observation *now) {
    for (const Observation *earlier = now; earlier > track->observations.items;) {
        if (observations_share_work(--earlier, now)) {
            return true;
        }
    }
    return false;
}

static void collect(const History *history, const Track *track, Events *events) {
    FOR_EACH (now, track->observations) {
        Events *tonight = &events[now->night];
        text_list_add_once(&tonight->platforms, now->platform);
        if (now == track->observations.items) {
            if (now->night > 0) {
                LIST_PUSH(tonight->added, track->label);
            }
        } else if (!work_seen_before(track, now)) {
            text_list_add_once(
                &tonight->other_work,
                text_format("%s (%s)", track->bench,
                            now[-1].setting == now->setting
                                ? "another digest"
                                : setting_difference(now[-1].setting, now->setting)));
        }
    }
    size_t after_last = LIST_LAST(track->observations)->night + 1;
    if (after_last < history->nights.count) {
        LIST_PUSH(events[after_last].missing, track->label);
    }
}

static void note(TextList *notes, const Night *night, const char *what, TextList which) {
    if (which.count) {
        LIST_PUSH(*notes, text_format("From %s (%s), %s: %s.", night->name, night->date, what,
                                      text_join(which, "; ")));
    }
}

TextList history_notes(const History *history) {
    Events *events = NEW(Events, history->nights.count);
    FOR_EACH (track, history->tracks) {
        collect(history, track, events);
    }
    TextList known = {0};
    TextList notes = {0};
    for (size_t i = 0; i < history->nights.count; ++i) {
        const Night *night = &history->nights.items[i];
        FOR_EACH (platform, events[i].platforms) {
            if (i > 0 && !text_list_has(known, *platform)) {
                note(&notes, night,
                     "another machine, compiler or set of flags, whose times are followed apart",
                     TEXTS(*platform));
            }
            text_list_add_once(&known, *platform);
        }
        note(&notes, night, "other parameters or input, followed apart", events[i].other_work);
        note(&notes, night, "added", events[i].added);
        note(&notes, night, "missing", events[i].missing);
    }
    TextList latest_first = {0};
    for (size_t i = notes.count; i-- > 0;) {
        LIST_PUSH(latest_first, notes.items[i]);
    }
    return latest_first;
}
