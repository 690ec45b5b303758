// Weak stand-ins, so that the runner links until each of these parts lands.
#include "formats/input.h"
#include "measure/conformance.h"
#include "measure/misuse.h"

__attribute__((weak)) Conformance conformance_check(const Contender *contender) {
    die(STATUS_CANNOT_TELL, "cannot check %s yet", contender->note.name);
}

__attribute__((weak)) void misuse_measure(Contenders contenders, Run *run) {
    (void)contenders, (void)run;
    die(STATUS_CANNOT_TELL, "the misuse study is not built yet");
}

__attribute__((weak)) bool workload_input_read(const char *path, uint32_t fps, ScenarioInput *input,
                                               Error *error) {
    (void)fps, (void)input;
    return FAIL(error, "%s: workloads are not read yet", path);
}

__attribute__((weak)) bool trace_input_read(const char *path, const char *window, uint32_t fps,
                                            ScenarioInput *input, Error *error) {
    (void)window, (void)fps, (void)input;
    return FAIL(error, "%s: traces are not read yet", path);
}
