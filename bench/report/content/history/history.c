#include "report/content/history/history.h"

#include <glib.h>

#include "analysis/chain.h"
#include "analysis/trend.h"
#include "base/units.h"
#include "formats/codec.h"
#include "report/content/gate/comparison_words.h"
#include "report/content/history/history_words.h"
#include "report/render/terminal.h"

enum { HISTORY_FORMAT = 1, TERMINAL_ROWS = 20, PAGE_ROWS = 200 };

static const char *outcome_of(const History *history, const Changelog *log) {
    if (log->alarms) {
        return text_format("FAILED: the newest run confirms %s.",
                           show_counted(log->alarms, "regression"));
    }
    if (history->nights.count == 0) {
        return history->skipped.count ? "COULD NOT TELL: no run could be used."
                                      : "PASSED: there is no run yet, and so no baseline.";
    }
    if (log->standing) {
        return log->standing == 1
                   ? "PASSED, but an earlier change for the worse still stands."
                   : text_format("PASSED, but %zu earlier changes for the worse still stand.",
                                 log->standing);
    }
    return history->nights.count == 1 && !history->of_gates
               ? "PASSED: this is the first run, so there is no baseline to compare with yet."
               : "PASSED: the newest run confirms no regression.";
}

static void add_section(Document *document, const char *heading, TextList lines, size_t most) {
    document_section(document, heading, lines, most, "history.json");
}

static const char *resolution_of(const Changelog *log) {
    if (log->resolutions.count == 0) {
        return text_format(
            "A time is judged after %d runs on one machine, counted from its last change.",
            2 * TREND_MIN_NIGHTS);
    }
    const char *typical = show_percent(median(log->resolutions));
    const char *worst = show_percent(quantile(log->resolutions, 1));
    return text_format(
        "The next %d runs would confirm a slowdown of %s%s.", TREND_MIN_NIGHTS, typical,
        text_equal(typical, worst) ? "" : text_format(", or %s in the noisiest case", worst));
}

static TextList suspects_of(const Changelog *log) {
    return LIST_MAP(TextList, suspect, log->suspects,
                    text_format("%s is %s slower than usual.", suspect->track->label,
                                show_percent(suspect->ratio - 1)));
}

static Tracks chained_tracks(const History *history) {
    Tracks tracks = LIST_FILTER(track, history->tracks,
                                history->of_gates && !track->count && chain_level(track).value > 0);
    return LIST_SORTED(track, tracks, -chain_level(track).value);
}

static Document findings(const History *history, const Changelog *log, size_t most) {
    Document document = {.title = "poolbench history"};
    if (history->nights.count > 1) {
        document_paragraph(
            &document,
            text_format("%s, from %s to %s.",
                        show_counted(history->nights.count, history->of_gates ? "gate" : "run"),
                        night_day(history->nights.items), night_day(LIST_LAST(history->nights))));
    }
    TextList alarms = {0};
    TextList standing = {0};
    TextList others = {0};
    FOR_EACH (point, log->points) {
        TextList *lines = point->alarm ? &alarms : point->standing ? &standing : &others;
        LIST_PUSH(*lines, change_point_show(point));
    }
    add_section(&document, "Regressions that the newest run confirms", alarms, most);
    add_section(&document, "Changes for the worse that still stand", standing, most);
    add_section(&document, "Slow in the newest run, and not yet confirmed", suspects_of(log), most);
    add_section(&document, "Other changes", others, most);
    add_section(&document, "Time since the first gate, with its 95% interval",
                LIST_MAP(TextList, track, chained_tracks(history),
                         text_format("%s: %s", track->label, ratio_show(chain_level(track)))),
                most);
    add_section(&document, "Notes", history_notes(history), most);
    add_section(&document, "Skipped", history->skipped, SIZE_MAX);
    document_paragraph(&document, history->of_gates ? NULL : resolution_of(log));
    return document;
}

void history_print(const History *history, const Changelog *log) {
    Document document = findings(history, log, TERMINAL_ROWS);
    document_heading(&document, 2, outcome_of(history, log));
    document_print(&document, stdout);
}

static void set_night(json_object *object, const Night *night) {
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc((gint64)night->seconds);
    json_set_text(object, "run", night->name);
    json_set_text(object, "date", date ? text_take(g_date_time_format(date, "%FT%TZ")) : NULL);
    json_set_text(object, "commit", night->commit);
}

static void add_point(json_object *points, const ChangePoint *point) {
    json_object *object = json_append_object(points);
    json_set_text(object, "case", point->track->label);
    const char *measure = point->kind == SHIFT_FAILURE ? "failure" : "time";
    json_set_text(object, "measure", point->track->count ? point->track->count : measure);
    json_set_text(object, "shape", point->kind == SHIFT_DRIFT ? "drift" : "step");
    json_set_number(object, "from", point->from);
    json_set_number(object, "to", point->to);
    json_set_bool(object, "regression", change_point_is_regression(point));
    json_set_bool(object, "alarm", point->alarm);
    json_set_bool(object, "standing", point->standing);
    json_set_text(object, "remark", change_point_remark(point));
    set_night(json_add_object(object, "before"), point->before);
    set_night(json_add_object(object, "after"), point->after);
    set_night(json_add_object(object, "confirmed"), point->confirmed);
}

static const char *as_json(const History *history, const Changelog *log) {
    json_object *document = json_object_new_object();
    json_set_number(document, "format", HISTORY_FORMAT);
    json_set_text(document, "outcome", outcome_of(history, log));
    json_set_number(document, "tolerance", log->tolerance);
    json_set_number(document, "alarms", (double)log->alarms);
    json_set_number(document, "standing", (double)log->standing);
    json_object *points = json_add_array(document, "change_points");
    FOR_EACH (point, log->points) {
        add_point(points, point);
    }
    Tracks chained = chained_tracks(history);
    Codec trends = {.object = json_add_array(document, "trends"), .writing = true};
    FOR_EACH (track, chained) {
        Codec trend = codec_element(trends, 0);
        Interval level = chain_level(track);
        json_set_text(trend.object, "case", track->label);
        codec_interval(trend, "ratio", &level);
    }
    json_set_texts(document, "unconfirmed", suspects_of(log));
    json_set_texts(document, "notes", history_notes(history));
    json_set_texts(document, "skipped", history->skipped);
    json_object *runs = json_add_array(document, "runs");
    FOR_EACH (night, history->nights) {
        set_night(json_append_object(runs), night);
    }
    return json_finish(document);
}

void history_write(const History *history, const Changelog *log, const char *folder) {
    file_write_text(path_join(folder, "history.json"), as_json(history, log));
    Document document = findings(history, log, PAGE_ROWS);
    document.subtitle = outcome_of(history, log);
    document.tone = log->alarms                               ? TONE_BAD
                    : log->standing || !history->nights.count ? TONE_FAINT
                                                              : TONE_GOOD;
    history_add_charts(&document, history, log);
    document_write(&document, folder);
}
