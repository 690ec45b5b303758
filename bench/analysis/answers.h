// A study's answer, computed from the run by the rules that its file names.
#ifndef ANALYSIS_ANSWERS_H
#define ANALYSIS_ANSWERS_H

#include "analysis/run.h"

TextList study_answer(const Run *run, const Study *study);
// Why a rule can't be used; null if it can.
const char *rule_problem(const char *rule);

#endif
