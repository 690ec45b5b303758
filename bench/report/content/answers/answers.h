// A study's answer, computed from the run by the rules that its file names.
#ifndef REPORT_CONTENT_ANSWERS_ANSWERS_H
#define REPORT_CONTENT_ANSWERS_ANSWERS_H

#include "model/run.h"

TextList study_answer(const Run *run, const Study *study);
// Why a rule can't be used; null if it can.
const char *rule_problem(const char *rule);

#endif
