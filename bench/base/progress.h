// Progress on stderr: a bar with the time left on a terminal, one line per stage elsewhere.
#ifndef BASE_PROGRESS_H
#define BASE_PROGRESS_H

#include <stdbool.h>
#include <stdio.h>

// On a clock that never goes back.
double seconds_now(void);

// Starts a stage of about `seconds`, with `seconds_after` expected for all that follows it.
void progress_stage(const char *label, double seconds, double seconds_after);
// `done` runs from 0 to 1 over the stage.
void progress_update(double done);
void progress_clear(void);

bool stream_takes_color(FILE *stream);

#endif
