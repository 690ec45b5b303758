// What `calibrate` found.
#ifndef REPORT_CONTENT_GATE_CALIBRATION_H
#define REPORT_CONTENT_GATE_CALIBRATION_H

#include "model/calibration.h"
#include "report/document/document.h"

Document calibration_document(const Calibration *calibration);

#endif
