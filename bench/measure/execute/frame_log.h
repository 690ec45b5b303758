// Each frame's time in one worker's first rounds, kept to take the frame's median from.
#ifndef MEASURE_EXECUTE_FRAME_LOG_H
#define MEASURE_EXECUTE_FRAME_LOG_H

#include "model/run.h"

enum { MAX_KEPT_ROUNDS = 47 };

typedef struct {
    uint32_t *frame_ns; // by round, then frame; the caller frees it
    size_t frames, rounds, max_rounds;
} FrameLog;

FrameLog frame_log_make(size_t frames, size_t max_rounds);
// Room for one more round's times; null when the log is full.
uint32_t *frame_log_next(FrameLog *log);
// Sets each frame's time_ns and raw_ns.
void frame_log_medians(const FrameLog *log, FrameSeries frames);

#endif
