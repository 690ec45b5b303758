// How a surveyed trace is replayed: whether it can be, in how many frames, and on what assumptions.
#ifndef FORMATS_TRACE_REPLAY_H
#define FORMATS_TRACE_REPLAY_H

#include "formats/trace/survey.h"

uint64_t replay_frames(const TraceSurvey *survey, uint32_t fps);
// Whether start-up is too long to repeat in full, so that only the blocks it leaves are made.
bool replay_shortens_startup(const TraceSurvey *survey);
// Fails if there is nothing to pool, or more than the limits allow.
bool replay_check(const TraceSurvey *survey, uint32_t fps, Error *error);
// Sentences on what was assumed, and on what a trace can't tell.
TextList replay_notes(const TraceSurvey *survey, uint32_t fps);

#endif
