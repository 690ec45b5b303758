#include "analysis/history.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/chain.h"
#include "analysis/compare.h"

static const Pairing *pairing_of(const Comparison *gate, const Change *change) {
    if (!gate || !change) {
        return NULL;
    }
    Pairing *pairing = NEW(Pairing, 1);
    *pairing = (Pairing){.ratio = change->ratio,
                         .old_value = change->old_value,
                         .tolerance = change->tolerance > gate->tolerance ? change->tolerance : 0,
                         .outcome = change->outcome};
    return pairing;
}

// The time is a measure without a name.
static void observe(History *history, const Record *record, const Reading *reading,
                    const Measure *measure) {
    g_autofree char *key =
        g_strconcat(measure->name ? measure->name : "", "\n", reading->label, NULL);
    size_t number = name_number(&history->keys, g_intern_string(key));
    if (number >= history->tracks.count) {
        LIST_PUSH(history->tracks, (Track){.label = g_intern_string(reading->label),
                                           .group = g_intern_string(reading->group->name),
                                           .strategy = g_intern_string(reading->strategy),
                                           .count = g_intern_string(measure->name),
                                           .count_label = g_intern_string(measure->label),
                                           .unit = measure->unit,
                                           .slack = measure->slack,
                                           .foreign = !record->run && !record->gate});
    }
    // Without an interval, the spread between nights is all there is to go by.
    LIST_PUSH(history->tracks.items[number].observations,
              (Observation){.night = history->nights.count,
                            .machine = g_intern_string(reading->group->machine),
                            .build = g_intern_string(reading->group->build),
                            .setting = g_intern_string(reading->group->setting),
                            .digest = g_intern_string(reading->group->digest),
                            .failure = g_intern_string(reading->failure),
                            .value = measure->value,
                            .error = measure->name ? 0 : fmax(reading_error(reading), 0),
                            .divisor = measure->name ? measure->iterations : reading->divisor,
                            .pairing = pairing_of(record->gate, measure->change)});
}

void history_add(History *history, Night night, const Record *record) {
    FOR_EACH (reading, record->readings) {
        bool timed = reading->timed && reading->judged.value > 0 && isfinite(reading->judged.value);
        night.timed_cases += timed;
        observe(history, record, reading,
                &(Measure){.unit = record->gate ? UNIT_RATIO : record_unit(record),
                           .value = timed ? reading->judged : exactly(NAN),
                           .change = timed ? reading->change : NULL});
        Measures measures = reading_measures(reading);
        FOR_EACH (measure, measures) {
            if (measure->tracked && reading->counted) {
                observe(history, record, reading, measure);
            }
        }
        memory_free(measures.items);
    }
    history->of_gates = record->gate;
    night.base = record->gate ? g_intern_string(record->gate->old_commit) : NULL;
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

// As the newest night's tool divides among threads.
static void divide_alike(Track *track) {
    double newest = 1;
    FOR_EACH (seen, track->observations) {
        newest = seen->divisor > 0 ? seen->divisor : newest;
    }
    FOR_EACH (seen, track->observations) {
        seen->value = interval_scaled(seen->value, fmax(seen->divisor, 1) / newest);
    }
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
        if (history->of_gates && !track->count) {
            chain_levels(history, track);
        } else if (!track->count) {
            divide_alike(track);
        }
    }
}

bool history_is_tonight(const History *history, const Track *track, const Night *night) {
    enum { ONE_NIGHT_SECONDS = 6 * 3600 };
    const Night *newest = LIST_LAST(history->nights);
    const Night *last = &history->nights.items[LIST_LAST(track->observations)->night];
    if (history->of_gates && commits_equal(night->commit, newest->commit)) {
        return night == newest || !commits_equal(newest->base, newest->commit);
    }
    return night == newest || ((track->foreign || history->of_gates) && night == last &&
                               newest->seconds - night->seconds < ONE_NIGHT_SECONDS);
}

bool observations_share_work(const Observation *a, const Observation *b) {
    return a->setting == b->setting && a->digest == b->digest;
}
