// Old against new, as `gate` and `compare` both report it.
#ifndef MODEL_COMPARISON_H
#define MODEL_COMPARISON_H

#include "model/run.h"

typedef enum {
    CHANGE_NONE,
    CHANGE_IMPROVED,
    CHANGE_REGRESSED,
    CHANGE_UNCLEAR,
    CHANGE_NOT_COMPARABLE
} ChangeOutcome;

// Why a change has its outcome, where its figures do not say. report/content has the words.
typedef enum {
    REASON_NONE,
    REASON_NO_REPEAT,
    REASON_FROM_ZERO,
    REASON_TOO_FEW_ROUNDS,
    REASON_ONE_SAMPLE,
    REASON_ZERO_TIME,
    REASON_OTHER_WORK,
    REASON_OTHER_MACHINE,
    REASON_OTHER_BUILD,
    REASON_OTHER_METHOD,
    REASON_WITHIN_DRIFT,
    REASON_ALL_SLOWER,
    REASON_WORKS_NOW,
    REASON_FAILED_BEFORE_TOO,
    REASON_NEW_FAILS,
    REASON_OLD_FAILS,
    REASON_BOTH_FAIL,
    REASON_SHARED_CHANGE,
    REASON_NOT_MEASURED,
    REASON_BREAKS_CONTRACT,
    REASON_CONFIRMED,
    REASON_NOT_CONFIRMED,
    REASON_CODE_MOVED,
    REASON_FULL_LENGTH,
    REASON_SAME_PROGRAM,
    REASON_COUNTER,
    REASON_OLD_BUILD_WROTE,
    REASON_NOT_WATCHED,
    REASON_COUNT
} ChangeReason;

// One measure of one case.
typedef struct {
    const char *label;   // "blaster/queue"
    const char *measure; // "time", "play_allocations", "peak_bytes", "instructions", "budget ..."
    Unit unit;
    double old_value, new_value; // for a budget, the old value is the limit
    Interval ratio;              // new over old; exact figures have no low and high
    double resolution;           // the smallest slowdown it could have seen, as a fraction; or NaN
    double tolerance; // of a time in a gate, which may be wider than the comparison's; else 0
    ChangeOutcome outcome;
    bool bars_passing; // if it is unclear, a gate cannot pass
    ChangeReason reason;
    const char *remark;    // what a program said or did; or null
    const char *output;    // its last lines, each indented after a newline; or null
    const char *reproduce; // a command line; or null
    // What --bisect found; or null. Commits that gave no answer may be to blame in its place.
    const char *first_bad_commit;
    TextList skipped_commits;
} Change;
typedef LIST_OF(Change) Changes;

// What a gate found besides its changes.
typedef enum {
    NOTE_NEW,
    NOTE_REMOVED,
    NOTE_SKIPPED,
    NOTE_SHARED,
    NOTE_WALL_TIME,
    NOTE_LAYOUT,
    NOTE_WAIVED,
    NOTE_STUDY_PARTS,
    NOTE_NOT_PLAYED,
    NOTE_SAME_PROGRAM,
    NOTE_NOT_COUNTED,
    NOTE_COUNT
} GateNote;

typedef struct {
    const char *old_name, *new_name; // a gate of budgets alone has no old one
    // Of a gate; null where it is not known. Uncommitted work is "COMMIT-dirty".
    const char *old_commit, *new_commit, *date, *machine;
    double tolerance;
    Changes changes;
    TextList notes; // sentences: another machine, missing cases, the smallest change seen
    TextList gate_notes[NOTE_COUNT]; // the names that each is about
    Status status;
} Comparison;

// With the plain ratio of the two values, and no outcome yet.
Change change_between(const char *label, const char *measure, Unit unit, double old_value,
                      double new_value);
// A regression that has no figures.
Change change_of_failure(const char *label, ChangeReason reason, const char *remark);
// Judges a count of which less is better. It is exact only if it `repeats` from run to run.
void change_judge_count(Change *change, bool repeats);

#endif
