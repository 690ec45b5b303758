// A run's folder: samples/run.json and samples/frames-*.csv.gz hold what was measured, and
// summary.json what was derived. The summary is written last, so it marks a finished run.
#ifndef FORMATS_RUN_RUN_FILES_H
#define FORMATS_RUN_RUN_FILES_H

#include "model/run.h"

// These write into run->folder.
void run_write_samples(const Run *run);
void run_write_summary(const Run *run);
void frames_write(const Run *run, const Case *item, FrameSeries frames);

// Whether it is a folder, or JSON that claims to be a run's summary.
bool path_is_run(const char *path);
// Reads the raw samples in a run's folder and derives the rest again.
bool run_read(const char *folder, Run *run, Error *error);
// Reads only a summary, given as its folder or its file: every field but the Samples and
// frames_file. It may be one that is not `complete`.
bool run_read_summary(const char *path, Run *run, Error *error);
// The folder of a run with raw samples, given as itself or as its summary.json; else null.
const char *run_sampled_folder(const char *path);
// From the raw samples if `path` has them, else from the summary alone.
bool run_read_fullest(const char *path, Run *run, Error *error);
// The caller drops frames->items.
bool frames_read(const Run *run, const Case *item, FrameSeries *frames, Error *error);

// Fills in every derived field, reading each case's frames. A case whose frames file is gone
// keeps the figures that were stored for it, and loses only its `frames_file`.
bool run_derive(Run *run, Error *error);

#endif
