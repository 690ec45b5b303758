#include "analysis/history.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *copy(const char *text) {
    return text ? text_copy(text, strlen(text)) : NULL;
}

static const char *shared(History *history, const char *text) {
    if (!text) {
        return NULL;
    }
    for (size_t i = history->texts.count; i-- > 0;) {
        if (text_equal(history->texts.items[i], text)) {
            return history->texts.items[i];
        }
    }
    LIST_PUSH(history->texts, copy(text));
    return *LIST_LAST(history->texts);
}

// Runs list their cases in one order, so the search starts after the last one found.
static size_t track_for(History *history, const Reading *reading, size_t start) {
    for (size_t i = 0; i < history->tracks.count; ++i) {
        size_t index = (start + i) % history->tracks.count;
        if (text_equal(history->tracks.items[index].label, reading->label)) {
            return index;
        }
    }
    LIST_PUSH(history->tracks, (Track){.label = copy(reading->label),
                                       .bench = shared(history, reading->bench->name),
                                       .strategy = copy(reading->strategy)});
    return history->tracks.count - 1;
}

static Observation surroundings(History *history, const ReadingGroup *bench, const char *build) {
    const char *platform = text_format("%s; %s", bench->machine, build);
    Observation observation = {.night = history->nights.count,
                               .platform = shared(history, platform),
                               .setting = shared(history, bench->setting),
                               .digest = shared(history, bench->digest)};
    memory_free(platform);
    return observation;
}

void history_add(History *history, Night night, const Run *run, Readings readings) {
    const char *build = shared(history, build_show(&run->build));
    Observation observation = {0};
    size_t track = 0;
    FOR_EACH (reading, readings) {
        if (reading == readings.items || reading->bench != reading[-1].bench) {
            observation = surroundings(history, reading->bench, build);
        }
        bool timed = reading->timed && reading->ratio.value > 0 && isfinite(reading->ratio.value);
        night.timed_cases += timed;
        observation.failure = shared(history, reading->failure);
        observation.ratio = reading->ratio;
        // Without an interval, the spread between nights is all there is to go by.
        observation.error = timed ? fmax(reading_error(reading), 0) : NAN;
        for (size_t kind = 0; kind < COUNT_KINDS; ++kind) {
            observation.counts[kind] = reading->counted ? reading->counts[kind] : NAN;
        }
        track = track_for(history, reading, track);
        LIST_PUSH(history->tracks.items[track].observations, observation);
    }
    night.date = copy(run->date);
    night.commit = copy(run->commit);
    night.system = shared(history, run->machine.system);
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

static int compare_observations(const void *a, const void *b) {
    size_t left = ((const Observation *)a)->night;
    size_t right = ((const Observation *)b)->night;
    return (left > right) - (left < right);
}

void history_sort(History *history) {
    if (history->nights.count == 0) {
        return;
    }
    qsort(history->nights.items, history->nights.count, sizeof(Night), compare_nights);
    size_t *place = NEW(size_t, history->nights.count);
    for (size_t i = 0; i < history->nights.count; ++i) {
        place[history->nights.items[i].arrival] = i;
        history->nights.items[i].arrival = i;
    }
    FOR_EACH (track, history->tracks) {
        FOR_EACH (observation, track->observations) {
            observation->night = place[observation->night];
        }
        qsort(track->observations.items, track->observations.count, sizeof(Observation),
              compare_observations);
    }
}

bool observations_share_work(const Observation *a, const Observation *b) {
    return a->setting == b->setting && a->digest == b->digest;
}
