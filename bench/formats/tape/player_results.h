// What a player wrote about one pass. scenarios/players/adding.md has the format.
#ifndef FORMATS_TAPE_PLAYER_RESULTS_H
#define FORMATS_TAPE_PLAYER_RESULTS_H

#include "formats/tape/tape.h"

// PASS_TURNS is PASS_TIME, played a few frames at a time.
typedef enum { PASS_CHECK, PASS_TIME, PASS_TURNS } PlayerPass;

typedef struct {
    const char *name;
    double value;
} PlayerFigure;

typedef struct {
    // Each has a number for every frame, or is empty.
    Samples digests, allocations, allocated_bytes, objects, frame_ns;
    // The lines of one number, and the sums of those above: total_ns, raw_max_ns, late_frames,
    // play_allocations and play_bytes.
    LIST_OF(PlayerFigure) figures;
} PlayerResults;

// Refuses a file that is not whole, or lacks what the pass requires.
bool player_results_read(const char *path, const Tape *tape, PlayerPass pass,
                         PlayerResults *results, Error *error);
// NaN if the player did not give it.
double player_figure(const PlayerResults *results, const char *name);
// Why the pauses that a timed pass reports can't be true; null if they can. `garbage` is the bytes
// allocated in play, or NaN.
const char *player_contradiction(const PlayerResults *results, double garbage);

#endif
