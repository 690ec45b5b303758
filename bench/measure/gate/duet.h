// Timing for programs that can't take turns in lockstep.
#ifndef MEASURE_GATE_DUET_H
#define MEASURE_GATE_DUET_H

#include "measure/gate/trial.h"

// What a process, with its children, used.
typedef struct {
    Outcome outcome;
    double wall_ns, cpu_ns;
    long waits; // how often it gave up the processor
} Usage;

// Free to use every core.
Usage solo_play(const Launch *launch);
// Starts both at once on one core, where the kernel interleaves them, so that they see the same
// machine. Only their processor times mean anything then. `in_turn` plays each solo instead.
void duet_play(const Launch launches[SIDE_COUNT], bool in_turn, Usage usages[SIDE_COUNT]);

// The times of the work itself, which may be a part of its process.
typedef struct {
    double wall_ns, cpu_ns;
} WorkTimes;
// It sets the side's failure, if there is one.
typedef WorkTimes TimesReader(Trial *trial, SideId side, const Usage *usage);

// One round: each side's processor time in a duet, and what it waits when it is alone.
TrialRound duet_round(Trial *trial, const Launch launches[SIDE_COUNT], TimesReader *read_times);

#endif
