#include "base/units.h"
#include "formats/trace/replay.h"

static const char *count_of(uint64_t count) {
    return show_count((double)count);
}

static const char *show_span(const TraceSurvey *survey, Span span) {
    return text_format("%s %.10g..%.10g", survey->clocked ? "seconds" : "events",
                       trace_window_value(survey, span.from), trace_window_value(survey, span.to));
}

static const char *window_note(const TraceSurvey *survey) {
    static const char *const sources[] = {
        [WINDOW_GIVEN] = "as `--window` asked",
        [WINDOW_FOUND] = "from the end of start-up until shutdown (`--window A..B` chooses another "
                         "part)",
        [WINDOW_WHOLE] = "because no play with churn could be told apart from start-up (`--window "
                         "A..B` chooses a part)"};
    return text_format("Play is %s of %.10g, %s.", show_span(survey, survey->window),
                       trace_window_value(survey, survey->end), sources[survey->window_source]);
}

static const char *busiest_note(const TraceSurvey *survey) {
    return text_format("Play is too long to replay, so the times are of its busiest part: %s, with "
                       "%s of its %s events. The peaks are counted over the whole %s.",
                       show_span(survey, survey->replayed), count_of(survey->in_replay.events),
                       count_of(survey->in_window.events),
                       survey->window_source == WINDOW_GIVEN ? "window" : "recording");
}

static const char *kinds_note(const TraceSurvey *survey) {
    uint64_t pooled = 0;
    FOR_EACH (group, survey->table.groups) {
        pooled += group->size < TRACE_SPAWN && group->action >= TRACE_SPAWN
                      ? group->counts.play_allocations
                      : 0;
    }
    return text_format("The kinds account for %s of play's %s allocations. The rest stay on malloc "
                       "for every strategy.",
                       count_of(pooled), count_of(survey->in_window.allocations));
}

// Null if every kind has its file and line.
static const char *symbols_note(const TraceSurvey *survey) {
    bool lacks_line = false;
    bool lacks_offset = false;
    FOR_EACH (kind, survey->kinds) {
        const CodePlace *place = &survey->stacks.places.items[kind->body->site->level.place];
        lacks_line |= !place->file;
        lacks_offset |= !place->function && !place->offset;
    }
    TraceFormat format = survey->totals.format;
    if (!lacks_line) {
        return NULL;
    }
    if (format == TRACE_MTRACE) {
        return "mtrace records only the address that called malloc. For functions and lines, build "
               "with `-g` and record with heaptrack.";
    }
    if (format == TRACE_HEAPTRACK_RAW && !survey->stacks.named_from_disk) {
        return "A raw recording holds addresses only. To name them, poolbench needs heaptrack "
               "installed, and the program where it ran, not built again since. Or record without "
               "`--raw`.";
    }
    return text_format(
        "Some of the code has no symbols. For functions and lines, build it with "
        "`-g` and do not strip it, or install its `-dbgsym` package, and record "
        "again.%s",
        lacks_offset && format == TRACE_HEAPTRACK_INTERPRETED
            ? " With `heaptrack --raw`, an address is given as an offset in its module."
            : "");
}

static const char *frames_note(const TraceSurvey *survey) {
    if (survey->clocked) {
        return text_format(
            "A trace has no frames: they were cut at %u a second (`--recorded-fps`) by a "
            "clock that ticks about every 10 ms, so one may hold the work of two.",
            survey->fps);
    }
    return text_format("This trace has no clock, so play was spread evenly over %s frames. Ratios "
                       "and peaks hold, but times per frame and shares of the budget rest on that.",
                       count_of(trace_frames(survey, survey->replayed)));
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

TextList replay_notes(const TraceSurvey *survey) {
    TextList notes = TEXTS(window_note(survey));
    if (survey->replayed.to - survey->replayed.from < survey->window.to - survey->window.from) {
        LIST_PUSH(notes, busiest_note(survey));
    }
    LIST_PUSH(notes, kinds_note(survey));
    const char *symbols = symbols_note(survey);
    if (symbols) {
        LIST_PUSH(notes, symbols);
    }
    LIST_PUSH(notes, frames_note(survey));
    if (survey->totals.format == TRACE_HEAPTRACK_INTERPRETED) {
        LIST_PUSH(notes,
                  "This format does not say which block a free ends, so the replay frees the "
                  "newest of that size and call stack (last in, first out). Counts and peaks "
                  "do not depend on that.");
    }
    add_damage_notes(&survey->totals, &notes);
    LIST_PUSH(notes, "A trace can't tell the cost of construction, the access pattern, or which "
                     "thread made a call.");
    return notes;
}
