// The fields of samples/run.json and of summary.json.
#ifndef FORMATS_RUN_RUN_SCHEMA_H
#define FORMATS_RUN_RUN_SCHEMA_H

#include "formats/codec.h"

void codec_run(Codec codec, Run *run);
// A summary's "advice": an entry for each kind, which repeats what holds for its whole group. When
// reading, the run's groups are there already.
void codec_advice(Codec codec, Run *run);
// The run's "project", if it has one; and the part of a scene that its entry of advice repeats.
void codec_own_game(Codec run, OwnGame *game);
void codec_scene_findings(Codec codec, OwnScene *scene);

#endif
