#include <glib.h>
#include <inttypes.h>

#include "formats/inspect/inspection.h"
#include "formats/trace/places.h"
#include "formats/trace/replay.h"

// Beyond this many, only the sites of kinds are listed.
enum { MAX_SITES = 500 };
enum { MAX_SIZES = 256 }; // of one place

static void inspect_totals(json_object *object, const TraceTotals *totals) {
    static const char *const formats[] = {[TRACE_HEAPTRACK_RAW] = "heaptrack-raw",
                                          [TRACE_HEAPTRACK_INTERPRETED] = "heaptrack-interpreted",
                                          [TRACE_MTRACE] = "mtrace"};
    json_set_text(object, "format", formats[totals->format]);
    json_set_number(object, "allocations", totals->allocations);
    json_set_number(object, "frees", totals->frees);
    json_set_number(object, "unknown_frees", totals->unknown_frees);
    json_set_number(object, "missed_frees", totals->missed_frees);
    json_set_number(object, "peak_live", totals->peak_live);
    json_set_number(object, "peak_bytes", totals->peak_bytes);
    json_set_bool(object, "cut_off", totals->cut_after_line > 0);
}

static void inspect_span(json_object *object, const TraceSurvey *survey, Span span,
                         const SpanCounts *counts) {
    json_set_number(object, "from", trace_window_value(survey, span.from));
    json_set_number(object, "to", trace_window_value(survey, span.to));
    json_set_text(object, "unit", survey->clocked ? "seconds" : "events");
    json_set_number(object, "frames", trace_frames(survey, span));
    json_set_number(object, "allocations", counts->allocations);
    json_set_number(object, "events", counts->events);
    json_set_number(object, "events_before", counts->events_before);
}

static void append_sizes(json_object *array, const uint32_t *sizes, size_t count) {
    for (size_t i = 0; i < count; ++i) {
        json_object_array_add(array, json_of_number(sizes[i]));
    }
}

static void inspect_kind(json_object *entry, const ChosenKind *kind) {
    json_set_text(entry, "name", kind->name);
    json_set_text(entry, "site", kind->site);
    json_set_number(entry, "size", kind->layout.size);
    json_set_number(entry, "align", TRACE_ALIGN);
    append_sizes(json_add_array(entry, "components"), kind->layout.component_sizes,
                 kind->layout.component_count);
    json_set_number(entry, "allocations", kind->body->counts.play_allocations);
    json_set_number(entry, "frees", kind->body->counts.play_frees);
    json_set_number(entry, "peak_live", kind->body->counts.peak_live);
}

static void inspect_place(json_object *entry, const CallStacks *stacks, const Site *site) {
    const CodePlace *place = &stacks->places.items[site->level.place];
    json_set_text(entry, "function", place_name(place));
    json_set_text(entry, "file", place->file);
    json_set_number(entry, "line", place->file ? (double)place->line : NAN);
    json_set_text(entry, "module", place->module);
    json_set_text(entry, "offset", place->offset ? text_format("0x%" PRIx64, place->offset) : NULL);
}

static void inspect_site(json_object *entry, const CallStacks *stacks, const Site *site) {
    inspect_place(entry, stacks, site);
    TextList names = {0};
    for (StackNode level = site->level; level.place && names.count < MAX_STACK_DEPTH;
         level = stack_caller(stacks, level)) {
        LIST_PUSH(names, place_name(&stacks->places.items[level.place]));
    }
    json_set_texts(entry, "stack", names);
    json_object *sizes = json_add_array(entry, "sizes");
    json_set_number(entry, "allocations", site->counts.allocations);
    json_set_number(entry, "peak_live", site->counts.peak_live);
    json_object *others = json_add_array(entry, "together_with");
    FOR_EACH (part, site->parts) {
        append_sizes(sizes, (*part)->sizes.items, MIN((*part)->sizes.count, MAX_SIZES));
        if (*part != site) {
            inspect_place(json_append_object(others), stacks, *part);
        }
    }
}

void inspect_trace(json_object *object, const TraceSurvey *survey) {
    json_set_text(object, "type", "trace");
    inspect_totals(object, &survey->totals);
    json_set_number(object, "seconds",
                    survey->clocked ? trace_window_value(survey, survey->totals.milliseconds)
                                    : NAN);
    inspect_span(json_add_object(object, "window"), survey, survey->window, &survey->in_window);
    inspect_span(json_add_object(object, "replayed"), survey, survey->replayed, &survey->in_replay);
    json_object *kinds = json_add_array(object, "kinds");
    FOR_EACH (kind, survey->kinds) {
        inspect_kind(json_append_object(kinds), kind);
    }
    json_object *sites = json_add_array(object, "sites");
    FOR_EACH (site, survey->objects) {
        if (json_length(sites) < MAX_SITES ||
            LIST_FIND(kind, survey->kinds, kind->body->site == *site)) {
            inspect_site(json_append_object(sites), &survey->stacks, *site);
        }
    }
    Error refusal = {0};
    replay_check(survey, &refusal);
    json_set_text(object, "refusal", refusal.message);
    json_set_texts(object, "notes", replay_notes(survey));
}
