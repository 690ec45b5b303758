#include "model/comparison.h"

Change change_between(const char *label, const char *measure, Unit unit, double old_value,
                      double new_value) {
    return (Change){.label = label,
                    .measure = measure,
                    .unit = unit,
                    .old_value = old_value,
                    .new_value = new_value,
                    .ratio = exactly(old_value > 0 ? new_value / old_value : NAN),
                    .resolution = NAN};
}

Change change_of_failure(const char *label, ChangeReason reason, const char *remark) {
    Change change = change_between(label, "failure", UNIT_COUNT, NAN, NAN);
    change.outcome = CHANGE_REGRESSED;
    change.reason = reason;
    change.remark = remark;
    return change;
}

void change_judge_count(Change *change, bool repeats) {
    if (change->new_value == change->old_value) {
        change->outcome = CHANGE_NONE;
    } else if (!repeats) {
        change->outcome = CHANGE_NOT_COMPARABLE;
        change->reason = REASON_NO_REPEAT;
    } else {
        change->outcome =
            change->new_value > change->old_value ? CHANGE_REGRESSED : CHANGE_IMPROVED;
        change->reason = change->old_value == 0 ? REASON_FROM_ZERO : REASON_NONE;
    }
}
