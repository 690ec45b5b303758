// What `calibrate` found.
#ifndef REPORT_CALIBRATION_H
#define REPORT_CALIBRATION_H

#include "analysis/calibration.h"
#include "report/document.h"

Document calibration_document(const Calibration *calibration);

#endif
