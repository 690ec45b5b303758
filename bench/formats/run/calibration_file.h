// calibration.json.
#ifndef FORMATS_RUN_CALIBRATION_FILE_H
#define FORMATS_RUN_CALIBRATION_FILE_H

#include "model/calibration.h"

void calibration_write(const Calibration *calibration, const char *folder);

#endif
