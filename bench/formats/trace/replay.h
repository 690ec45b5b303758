// How a surveyed trace is replayed: whether it can be, in how many frames, and on what assumptions.
#ifndef FORMATS_TRACE_REPLAY_H
#define FORMATS_TRACE_REPLAY_H

#include "formats/trace/survey.h"

uint64_t trace_frames(const TraceSurvey *survey, Span span);
// Fails if there is nothing to pool, or more than the limits allow.
bool replay_check(const TraceSurvey *survey, Error *error);
// Sentences on what was assumed, and on what a trace can't tell.
TextList replay_notes(const TraceSurvey *survey);

#endif
