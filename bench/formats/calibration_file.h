// calibration.json.
#ifndef FORMATS_CALIBRATION_FILE_H
#define FORMATS_CALIBRATION_FILE_H

#include "analysis/calibration.h"

void calibration_write(const Calibration *calibration, const char *folder);

#endif
