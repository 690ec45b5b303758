// What follows from the figures of a user's own Godot project.
#ifndef ANALYSIS_OWN_GAME_H
#define ANALYSIS_OWN_GAME_H

#include "model/run.h"

// Whether it is the game or the lone scene of the run's project, as against a tape that was played.
bool group_is_own(const Run *run, const Group *group);
// What the kind's objects are; null if they are no scene of the user's.
const OwnScene *scene_of_kind(const Run *run, const KindUse *kind);
// Fills in the advice of such a group.
void advise_own(const Run *run, Group *group);

// The game brings its instances back more than it makes or frees them.
bool is_pooled_already(const KindUse *kind, const OwnScene *scene);
// From how many spawns in every frame a pool pays, and from how many in one. NaN if it never does.
double spawns_that_pay(const Group *group, const OwnScene *scene);
double burst_that_pays(const Group *group, const OwnScene *scene);

typedef enum { CAUSE_NONE, CAUSE_SPAWNING, CAUSE_FIRST_LOAD, CAUSE_NEW_LEVEL, CAUSE_OTHER } Cause;
// Of what the frame takes beyond the usual one; none if that is too little to see.
Cause cause_of(const Run *run, const LongFrame *frame);
// Its file was read in the frame of its first spawn, as far as that frame's length bears it out.
bool loads_in_play(const Run *run, const OwnScene *scene);

#endif
