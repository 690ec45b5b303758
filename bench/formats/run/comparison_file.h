// comparison.json, which `gate` and `compare` write. It holds words, not reasons: each change's
// remark and the notes are as a person reads them.
#ifndef FORMATS_RUN_COMPARISON_FILE_H
#define FORMATS_RUN_COMPARISON_FILE_H

#include "model/comparison.h"

#define COMPARISON_FILE "comparison.json"
extern const char *const OUTCOME_NAMES[CHANGE_NOT_COMPARABLE + 1];

const char *comparison_json(Comparison comparison, const char *outcome);
// Whether it is such a file under any name, or a folder that holds one.
bool path_is_comparison(const char *path);
bool comparison_read(const char *path, Comparison *comparison, Error *error);
// Whether its sides were measured together, as against two stored runs.
bool comparison_is_gate(const Comparison *comparison);

#endif
