#include "measure/gate/instructions.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "measure/build/cores.h"

static const double CALLGRIND_SLOWDOWN = 50;

static Launch under_callgrind(const RunSpec *spec, const Side *side) {
    Worker worker = side->worker;
    worker.program = side->programs[0];
    Launch launch = worker_launch(&worker, NULL);
    TextList words = TEXTS("valgrind", "--tool=callgrind", "--command-line-only=yes", "--vgdb=no",
                           "--callgrind-out-file=/dev/null");
    text_list_add_all(&words, launch.arguments);
    launch.arguments = words;
    launch.timeout = spec->timeout * CALLGRIND_SLOWDOWN;
    return launch;
}

static double instructions_in(const Outcome *outcome) {
    static const char label[] = "Collected :";
    const char *line = strstr(buffer_text(&outcome->errors), label);
    if (!outcome->ok || !line) {
        die(STATUS_CANNOT_TELL, "cannot count instructions: valgrind %s",
            outcome_describe(outcome));
    }
    return strtod(line + strlen(label), NULL);
}

Change instructions_judge(const Trial *trial, double tolerance) {
    const char *label = trial_label(trial);
    if (trial->group->threaded) {
        Change change = change_between(label, "instructions", UNIT_COUNT, NAN, NAN);
        change.outcome = CHANGE_NOT_COMPARABLE;
        change.reason = REASON_NO_REPEAT;
        return change;
    }
    Launch launches[] = {under_callgrind(trial->spec, &trial->old),
                         under_callgrind(trial->spec, &trial->new)};
    Outcome outcomes[COUNT_OF(launches)] = {0};
    pin_to_one_core(false);
    process_run_all(launches, COUNT_OF(launches), outcomes, NULL);
    Change change = change_between(label, "instructions", UNIT_COUNT, instructions_in(&outcomes[0]),
                                   instructions_in(&outcomes[1]));
    if (fabs(log(change.ratio.value)) > log1p(tolerance)) {
        change.outcome = change.ratio.value > 1 ? CHANGE_REGRESSED : CHANGE_IMPROVED;
    }
    return change;
}
