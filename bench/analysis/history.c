#include "analysis/history.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/compare.h"

static void observe(History *history, const Reading *reading, const Metric *count, Unit unit,
                    Interval value) {
    g_autofree char *key = g_strconcat(count ? count->name : "", " ", reading->label, NULL);
    size_t number = name_number(&history->keys, g_intern_string(key));
    if (number >= history->tracks.count) {
        LIST_PUSH(history->tracks, (Track){.label = g_intern_string(reading->label),
                                           .group = g_intern_string(reading->group->name),
                                           .strategy = g_intern_string(reading->strategy),
                                           .count = count,
                                           .unit = unit});
    }
    // Without an interval, the spread between nights is all there is to go by.
    LIST_PUSH(history->tracks.items[number].observations,
              (Observation){.night = history->nights.count,
                            .machine = g_intern_string(reading->group->machine),
                            .build = g_intern_string(reading->group->build),
                            .setting = g_intern_string(reading->group->setting),
                            .digest = g_intern_string(reading->group->digest),
                            .failure = g_intern_string(reading->failure),
                            .value = value,
                            .error = count ? 0 : fmax(reading_error(reading), 0)});
}

void history_add(History *history, Night night, const Record *record) {
    FOR_EACH (reading, record->readings) {
        bool timed = reading->timed && reading->judged.value > 0 && isfinite(reading->judged.value);
        night.timed_cases += timed;
        observe(history, reading, NULL, record_unit(record),
                timed ? reading->judged : exactly(NAN));
        FOR_EACH_METRIC (metric) {
            if (metric->tracked && reading->counted && !isnan(reading->metrics[metric->id].value)) {
                observe(history, reading, metric, metric->unit, reading->metrics[metric->id]);
            }
        }
    }
    night.commit = g_intern_string(record->commit);
    night.system = g_intern_string(record->system);
    night.method = record->method;
    night.arrival = history->nights.count;
    LIST_PUSH(history->nights, night);
}

static int compare_nights(const void *a, const void *b) {
    const Night *left = a;
    const Night *right = b;
    if (left->seconds != right->seconds) {
        return left->seconds < right->seconds ? -1 : 1;
    }
    return strverscmp(left->name, right->name);
}

void history_sort(History *history) {
    if (history->nights.count == 0) {
        return;
    }
    qsort(history->nights.items, history->nights.count, sizeof(Night), compare_nights);
    size_t *place = NEW(size_t, history->nights.count);
    for (size_t i = 0; i < history->nights.count; ++i) {
        place[history->nights.items[i].arrival] = i;
    }
    FOR_EACH (track, history->tracks) {
        FOR_EACH (observation, track->observations) {
            observation->night = place[observation->night];
        }
        Observation *unsorted = track->observations.items;
        track->observations = LIST_SORTED(seen, track->observations, seen->night);
        memory_free(unsorted);
    }
}

bool history_is_tonight(const History *history, const Track *track, const Night *night) {
    enum { ONE_NIGHT_SECONDS = 6 * 3600 };
    const Night *newest = LIST_LAST(history->nights);
    const Night *last = &history->nights.items[LIST_LAST(track->observations)->night];
    return night == newest || (track->unit == UNIT_NANOSECONDS && night == last &&
                               newest->seconds - night->seconds < ONE_NIGHT_SECONDS);
}

bool observations_share_work(const Observation *a, const Observation *b) {
    return a->setting == b->setting && a->digest == b->digest;
}
