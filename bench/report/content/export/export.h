// A run's figures in the formats of spreadsheets and CI services.
#ifndef REPORT_CONTENT_EXPORT_EXPORT_H
#define REPORT_CONTENT_EXPORT_EXPORT_H

#include "model/run.h"

// One row for each case.
const char *export_csv(const Run *run);
// The Bencher Metric Format.
const char *export_bencher(const Run *run);
// github-action-benchmark's customSmallerIsBetter.
const char *export_github(const Run *run);
// A case fails when it has no figures. Losing to the baseline is a result, not a failure.
const char *export_junit(const Run *run);
// One row for each scenario, for a job page or a pull request.
const char *export_markdown(const Run *run);

#endif
