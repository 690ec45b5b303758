// A tape, and the C player whose digests every other player must give.
// scenarios/players/adding.md has the format.
#ifndef FORMATS_TAPE_TAPE_H
#define FORMATS_TAPE_TAPE_H

#include "model/run.h"

#define TAPE_HEADER "poolbench-tape 1"

typedef struct {
    long components;
    double buffers, buffer_bytes;
    bool outlives_frame; // known once the tape has been played
} TapeKind;

typedef struct {
    const char *path;
    uint32_t fps, frames;
    double level_objects;
    LIST_OF(TapeKind) kinds;
    LIST_OF(int32_t) events;
    LIST_OF(size_t) ends; // in `events`: of the load, and then of each frame
    double prewarmed, spawns, peak_live;
    double steps; // live objects, summed over the frames
} Tape;

bool tape_read(const char *path, Tape *tape, Error *error);
// Plays it, and gives each frame's digest.
Samples tape_digests(Tape *tape);
// All the frames' digests as one, for a case.
const char *tape_digest_text(Samples digests);

#endif
