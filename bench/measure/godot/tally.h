// Lays measured costs over a recording's frames.
#ifndef MEASURE_GODOT_TALLY_H
#define MEASURE_GODOT_TALLY_H

#include "formats/game/recording.h"
#include "model/run.h"

// How many of the scene come in the frame of a typical spawn.
double usual_batch(const GameRecording *recording, const RecordedScene *scene);
// The counts of one scene. It also works out what the scene's costs come to.
KindUse tally_scene(const GameRecording *recording, const RecordedScene *recorded, OwnScene *scene);
// The game's frames as they were, into the baseline's case and `game`, which has its scenes.
void tally_frames(const GameRecording *recording, const Group *group, Case *baseline,
                  OwnGame *game);

#endif
