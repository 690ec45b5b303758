#include "analysis/answers.h"

TextList study_answer(const Run *run, const Study *study) {
    (void)run, (void)study;
    return (TextList){0};
}

const char *rule_problem(const char *rule) {
    (void)rule;
    return NULL;
}
