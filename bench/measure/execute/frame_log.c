#include "measure/execute/frame_log.h"

#include <assert.h>

#include "analysis/statistics.h"

FrameLog frame_log_make(size_t frames, size_t max_rounds) {
    max_rounds = max_rounds < MAX_KEPT_ROUNDS ? max_rounds : MAX_KEPT_ROUNDS;
    return (FrameLog){
        .frame_ns = NEW(uint32_t, frames * max_rounds), .frames = frames, .max_rounds = max_rounds};
}

uint32_t *frame_log_next(FrameLog *log) {
    return log->rounds < log->max_rounds ? log->frame_ns + log->frames * log->rounds++ : NULL;
}

// The round whose longest frame is nearest the median of the rounds' longest.
static const uint32_t *typical_round(const FrameLog *log) {
    double longest[MAX_KEPT_ROUNDS] = {0};
    for (size_t i = 0; i < log->rounds * log->frames; ++i) {
        longest[i / log->frames] = fmax(longest[i / log->frames], log->frame_ns[i]);
    }
    double middle = median((Samples){.items = longest, .count = log->rounds});
    size_t nearest = 0;
    for (size_t round = 1; round < log->rounds; ++round) {
        nearest = fabs(longest[round] - middle) < fabs(longest[nearest] - middle) ? round : nearest;
    }
    return log->frame_ns + nearest * log->frames;
}

void frame_log_medians(const FrameLog *log, FrameSeries frames) {
    assert(log->rounds > 0 && frames.count <= log->frames);
    const uint32_t *typical = typical_round(log);
    double across[MAX_KEPT_ROUNDS];
    for (size_t frame = 0; frame < frames.count; ++frame) {
        for (size_t round = 0; round < log->rounds; ++round) {
            across[round] = log->frame_ns[round * log->frames + frame];
        }
        frames.items[frame].time_ns =
            round(median((Samples){.items = across, .count = log->rounds}));
        frames.items[frame].raw_ns = typical[frame];
    }
}
