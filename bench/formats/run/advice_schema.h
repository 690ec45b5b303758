// "advice" in summary.json: an entry for each kind, which repeats what holds for its whole group.
#ifndef FORMATS_RUN_ADVICE_SCHEMA_H
#define FORMATS_RUN_ADVICE_SCHEMA_H

#include "formats/codec.h"

// When reading, the run's groups are there already.
void codec_advice(Codec codec, Run *run);

#endif
