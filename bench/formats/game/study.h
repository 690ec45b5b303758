// A study's file: a question, and parts that each select, chart and answer. bench/studies.md has
// the format.
#ifndef FORMATS_GAME_STUDY_H
#define FORMATS_GAME_STUDY_H

#include "formats/ini.h"
#include "model/selection.h"

typedef struct {
    Study study;
    double order;                  // its place among the studies
    LIST_OF(Selection) selections; // one for each part
} StudyFile;
typedef LIST_OF(StudyFile) StudyFiles;

// The name is the file's stem. With `quick`, the file's smaller settings apply.
bool study_read(const char *path, bool quick, StudyFile *file, Error *error);
// Those in scripts/studies, in order.
StudyFiles studies_built_in(bool quick);

#endif
