// A record's figures in the formats of spreadsheets and CI services.
#ifndef REPORT_CONTENT_EXPORT_EXPORT_H
#define REPORT_CONTENT_EXPORT_EXPORT_H

#include "model/readings.h"

// One row for each case.
const char *export_csv(const Record *record);
// The Bencher Metric Format.
const char *export_bencher(const Record *record);
// github-action-benchmark's customSmallerIsBetter.
const char *export_github(const Record *record);
// A case fails when it has no figures. Losing to the baseline is a result, not a failure.
const char *export_junit(const Record *record);
// One row for each scenario, for a job page or a pull request.
const char *export_markdown(const Record *record);

#endif
