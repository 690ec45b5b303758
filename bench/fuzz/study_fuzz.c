#include "formats/game/study.h"
#include "fuzz/fuzz.h"

void fuzz_input(FuzzInput input) {
    StudyFile study;
    Error error = {0};
    study_read(fuzz_file("study.ini", input.whole), input.whole.length % 2, &study, &error);
}
