// What was read from each kind of input, as `poolbench inspect` prints it. Each function adds
// members to `object`, starting with `type`.
#ifndef FORMATS_INSPECT_INSPECTION_H
#define FORMATS_INSPECT_INSPECTION_H

#include "formats/foreign/results.h"
#include "formats/game/map.h"
#include "formats/game/recording.h"
#include "formats/game/study.h"
#include "formats/game/workload.h"
#include "formats/trace/survey.h"

void inspect_workload(json_object *object, const Workload *workload);
void inspect_study(json_object *object, const StudyFile *file);
void inspect_trace(json_object *object, const TraceSurvey *survey);
void inspect_recording(json_object *object, const GameRecording *recording);
void inspect_foreign(json_object *object, const ForeignResults *results);
// Either may be null.
void inspect_map(json_object *object, const GridMap *map, const MapQueries *queries);
void inspect_strategy(json_object *object, const StrategyNote *note);
void inspect_run(json_object *object, const Run *run);

#endif
