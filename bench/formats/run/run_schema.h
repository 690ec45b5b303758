// The fields of samples/run.json and of summary.json.
#ifndef FORMATS_RUN_RUN_SCHEMA_H
#define FORMATS_RUN_RUN_SCHEMA_H

#include "formats/codec.h"

void codec_run(Codec codec, Run *run);

#endif
