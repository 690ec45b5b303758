// Parameters as a person would write them.
#ifndef MODEL_WORDING_H
#define MODEL_WORDING_H

#include "model/run.h"

// In a phrase, # is the value and (s) a plural. A switch has a phrase for 0, a bar, and one for 1.
typedef struct {
    const char *key, *phrase, *axis;
    Unit unit;
} Wording;

// An unknown key has no phrase, and is its own axis.
Wording param_wording(const char *key);
// Such a zero is no small amount, and has no place on an axis.
bool param_means_never(const char *key, double value);
// "16 kinds and a trim". A parameter that has no words stays as it was typed.
const char *params_phrase(Params params);

#endif
