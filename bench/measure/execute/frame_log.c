#include "measure/execute/frame_log.h"

#include <math.h>

#include "analysis/statistics.h"

FrameLog frame_log_make(size_t frames, size_t most_rounds) {
    most_rounds = most_rounds < MAX_KEPT_ROUNDS ? most_rounds : MAX_KEPT_ROUNDS;
    return (FrameLog){NEW(uint32_t, frames * most_rounds), frames, 0, most_rounds};
}

uint32_t *frame_log_next(FrameLog *log) {
    return log->rounds < log->most_rounds ? log->frame_ns + log->frames * log->rounds++ : NULL;
}

void frame_log_medians(const FrameLog *log, FrameSeries frames) {
    double across[MAX_KEPT_ROUNDS];
    for (size_t frame = 0; frame < frames.count; ++frame) {
        for (size_t round = 0; round < log->rounds; ++round) {
            across[round] = log->frame_ns[round * log->frames + frame];
        }
        frames.items[frame].time_ns = round(median((Samples){across, log->rounds}));
    }
}
