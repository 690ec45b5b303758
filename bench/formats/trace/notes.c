#include "base/units.h"
#include "formats/trace/replay.h"

static const char *count_of(uint64_t count) {
    return show_count((double)count);
}

static const char *window_note(const TraceSurvey *survey) {
    static const char *const sources[] = {
        [WINDOW_GIVEN] = "as --window asked",
        [WINDOW_FOUND] = "from when the lasting blocks are in place until shutdown (--window A..B "
                         "chooses another)",
        [WINDOW_WHOLE] = "because no play with churn could be told apart from start-up (--window "
                         "A..B chooses a part)"};
    return text_format("Play is %s %.10g..%.10g of %.10g, %s.",
                       survey->clocked ? "seconds" : "events",
                       trace_window_value(survey, survey->window.from),
                       trace_window_value(survey, survey->window.to),
                       trace_window_value(survey, survey->end), sources[survey->window_source]);
}

static const char *startup_note(const TraceSurvey *survey) {
    if (replay_shortens_startup(survey)) {
        return text_format("Of the %s events before that, only the %s blocks that they leave alive "
                           "are made at load, on malloc.",
                           count_of(survey->startup_events), count_of(survey->startup_live));
    }
    return text_format("The %s events before that are replayed at load, on malloc.",
                       count_of(survey->startup_events));
}

static const char *kinds_note(const TraceSurvey *survey) {
    uint64_t pooled = 0;
    FOR_EACH (churn, survey->kinds) {
        pooled += churn->allocations;
    }
    return text_format("The sizes that churn make %s of play's %s allocations, and each is taken "
                       "for one kind of object. The rest stay on malloc for every strategy.",
                       count_of(pooled), count_of(survey->play_allocations));
}

static const char *frames_note(const TraceSurvey *survey, uint32_t fps) {
    if (survey->clocked) {
        return text_format("A trace has no frames: they were cut at %u a second by a clock that "
                           "ticks about every 10 ms, so one may hold the work of two.",
                           fps);
    }
    return text_format("This trace has no clock, so play was spread evenly over %s frames. Ratios "
                       "and peaks hold, but times per frame and shares of the budget rest on that.",
                       count_of(replay_frames(survey, fps)));
}

static void add_damage_notes(const TraceTotals *totals, TextList *notes) {
    if (totals->unknown_frees > 0) {
        LIST_PUSH(*notes, text_format("Frees of unknown pointers were skipped: %s.",
                                      count_of(totals->unknown_frees)));
    }
    if (totals->missed_frees > 0) {
        LIST_PUSH(*notes, text_format("Blocks taken as freed because their address was handed out "
                                      "again: %s.",
                                      count_of(totals->missed_frees)));
    }
    if (totals->cut_after_line > 0) {
        LIST_PUSH(*notes, text_format("The file is cut off after line %zu, and was read that far.",
                                      totals->cut_after_line));
    }
}

TextList replay_notes(const TraceSurvey *survey, uint32_t fps) {
    TextList notes = TEXTS(window_note(survey));
    if (survey->startup_events > 0) {
        notes.items[0] = text_format("%s %s", notes.items[0], startup_note(survey));
    }
    LIST_PUSH(notes, kinds_note(survey));
    LIST_PUSH(notes, frames_note(survey, fps));
    if (survey->totals.format == TRACE_HEAPTRACK_INTERPRETED) {
        LIST_PUSH(notes,
                  "An interpreted trace does not say which block a free ends. It was assumed "
                  "to be the newest of that size and call stack (last in, first out); "
                  "heaptrack --raw records the true order.");
    }
    add_damage_notes(&survey->totals, &notes);
    LIST_PUSH(notes, "A trace can't tell the cost of construction, the access pattern, or which "
                     "thread made a call. The replay constructs nothing, touches only the ends of "
                     "each block, and runs on one thread, so its frames hold allocation alone.");
    return notes;
}
