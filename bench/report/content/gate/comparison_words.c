#include "report/content/gate/comparison_words.h"

#include <math.h>

#include "analysis/statistics.h"
#include "base/names.h"
#include "base/units.h"

static const char ALL_CHANGES[] = "comparison.json";

static const char *const REASONS[REASON_COUNT] = {
    [REASON_NO_REPEAT] = "this count does not repeat from run to run",
    [REASON_FROM_ZERO] = "from zero, so not comparable as a ratio",
    [REASON_TOO_FEW_ROUNDS] = "too few rounds for an interval",
    [REASON_ONE_SAMPLE] = "too few samples for an interval",
    [REASON_ZERO_TIME] = "a time of zero, or none, gives no ratio",
    [REASON_OTHER_WORK] = "other parameters or another input",
    [REASON_OTHER_MACHINE] = "another machine",
    [REASON_OTHER_BUILD] = "another compiler or other flags",
    [REASON_OTHER_METHOD] = "poolbench measured the two runs by different methods",
    [REASON_WITHIN_DRIFT] = "within what a machine drifts between nights",
    [REASON_ALL_SLOWER] = "every benchmark is slower, so the machine may be the cause",
    [REASON_WORKS_NOW] = "it failed before and works now",
    [REASON_FAILED_BEFORE_TOO] = "it failed in both runs",
    [REASON_NEW_FAILS] = "the new side fails",
    [REASON_BOTH_FAIL] = "both sides fail",
    [REASON_SHARED_CHANGE] =
        "it has changed, but the old side uses today's version too, so the change is not gated",
    [REASON_NOT_MEASURED] = "the gate has no such figure for this case",
    [REASON_OLD_FAILS] = "the old side fails",
    [REASON_BREAKS_CONTRACT] = "it breaks the contract",
    [REASON_CONFIRMED] = "a second, fresh run confirms it",
    [REASON_NOT_CONFIRMED] = "a first run looked worse, but this fresh one does not confirm it"};

static const char *const NOTES[NOTE_COUNT] = {
    [NOTE_NEW] = "New, so there is nothing to compare with",
    [NOTE_REMOVED] = "Removed since the old side",
    [NOTE_SKIPPED] = "Skipped by one side or both, so not compared",
    [NOTE_SHARED] = "Shared by both sides, so a change there would not show",
    [NOTE_WALL_TIME] = "Compared by wall time, which is noisier, as they wait, use threads or "
                       "cannot run twice at once",
    [NOTE_LAYOUT] = "Code layout is not controlled, so a change of a few percent can come from "
                    "code that only moved",
    [NOTE_WAIVED] = "Rules of the contract that were waived",
    [NOTE_STUDY_PARTS] = "Studies whose parts on misuse were left out",
    [NOTE_NOT_PLAYED] = "Not played, because the gate had already failed"};

const char *change_remark(const Change *change) {
    const char *reason = REASONS[change->reason];
    if (reason && change->remark) {
        return text_format("%s: %s", reason, change->remark);
    }
    return reason ? reason : change->remark;
}

TextList comparison_notes(const Comparison *comparison) {
    TextList notes = LIST_COPY(comparison->notes);
    for (size_t kind = 0; kind < NOTE_COUNT; ++kind) {
        TextList names = comparison->gate_notes[kind];
        if (names.count > 0) {
            LIST_PUSH(notes, kind == NOTE_LAYOUT
                                 ? text_format("%s.", NOTES[kind])
                                 : text_format("%s: %s.", NOTES[kind], text_join(names, "; ")));
        }
    }
    return notes;
}

const char *figure_show(Unit unit, double value) {
    if (unit == UNIT_BYTES) {
        return text_format("%s B", show_count(value));
    }
    return unit == UNIT_RATIO ? text_format("%s× none", show_number(value))
                              : unit_show(unit, value);
}

static const char *show_figures(const Change *change) {
    const char *old = figure_show(change->unit, change->old_value);
    const char *new = figure_show(change->unit, change->new_value);
    Interval ratio = change->ratio;
    if (text_starts_with(change->measure, "budget")) {
        return text_format("%s against a limit of %s", new, old);
    }
    if (unit_is_exact(change->unit) && change->old_value == change->new_value) {
        return text_format("still %s", new);
    }
    if (!isfinite(ratio.value) || change->outcome == CHANGE_NOT_COMPARABLE) {
        return text_format("from %s to %s", old, new);
    }
    const char *(*show)(double) = ratio.value >= 3 ? show_ratio : show_change;
    bool has_width = isfinite(ratio.low) && !text_equal(show(ratio.low), show(ratio.high));
    const char *interval =
        has_width ? text_format(" (%s to %s)", show(ratio.low), show(ratio.high)) : "";
    return text_format("%s%s, from %s to %s", show(ratio.value), interval, old, new);
}

const char *change_show(const Change *change) {
    const char *remark = change_remark(change);
    if (isnan(change->new_value) &&
        (isnan(change->old_value) || change->reason == REASON_NOT_MEASURED)) {
        return remark ? remark : "no figures";
    }
    const char *figures = show_figures(change);
    return remark ? text_format("%s; %s", figures, remark) : figures;
}

const char *change_blame(const Change *change) {
    if (!change->first_bad_commit) {
        return NULL;
    }
    TextList others = LIST_MAP(TextList, id, change->skipped_commits, text_format("%.12s", *id));
    return text_format("The first bad commit is %.12s%s%s.", change->first_bad_commit,
                       others.count ? ", or one that could not be gated: " : "",
                       text_join(others, ", "));
}

static const char *change_line(const Change *change) {
    return text_format("%s, %s: %s", change->label, change->measure, change_show(change));
}

static double size_of(const Change *change) {
    return isnan(change->ratio.value) ? INFINITY : fabs(log(change->ratio.value));
}

Changes changes_with(const Comparison *comparison, ChangeOutcome outcome) {
    Changes changes = LIST_FILTER(change, comparison->changes, change->outcome == outcome);
    return LIST_SORTED(change, changes, -size_of(change));
}

static const char *the_rest(size_t count, const char *file) {
    return text_format("and %zu more, all in the %s that --out writes", count, file);
}

static void add_in_full(Document *document, const char *heading, Changes changes,
                        size_t most_rows) {
    if (changes.count) {
        document_heading(document, 2, heading);
    }
    for (size_t i = 0; i < changes.count && i < most_rows; ++i) {
        const Change *change = &changes.items[i];
        document_list(document, TEXTS(change_line(change)));
        document_paragraph(document, change_blame(change));
        if (change->output && *change->output) {
            document_code(document, "text", text_replace(change->output, "\n    ", "\n") + 1);
        }
        if (change->reproduce) {
            document_code(document, "sh", change->reproduce);
        }
    }
    if (changes.count > most_rows) {
        document_list(document, TEXTS(the_rest(changes.count - most_rows, ALL_CHANGES)));
    }
}

void document_section(Document *document, const char *heading, TextList lines, size_t most_rows,
                      const char *file) {
    TextList shown = text_list_from(lines.items, lines.count < most_rows ? lines.count : most_rows);
    if (lines.count > most_rows) {
        LIST_PUSH(shown, the_rest(lines.count - most_rows, file));
    }
    if (shown.count) {
        document_heading(document, 2, heading);
        document_list(document, shown);
    }
}

static TextList lines_of(Changes changes) {
    return LIST_MAP(TextList, change, changes, change_line(change));
}

// One line for each measure and remark that many changes share.
static TextList summarised(Changes changes) {
    enum { MOST_LISTED = 12 };
    NameIndex kinds = {0};
    Changes *of_kind = NEW(Changes, changes.count);
    FOR_EACH (change, changes) {
        const char *remark = change_remark(change);
        size_t kind =
            name_number(&kinds, text_format("%s\n%s", change->measure, remark ? remark : ""));
        LIST_PUSH(of_kind[kind], *change);
    }
    TextList lines = {0};
    for (size_t kind = 0; kind < kinds.names.count; ++kind) {
        Changes alike = of_kind[kind];
        const Change *first = alike.items;
        const char *remark = change_remark(first);
        bool minor = first->outcome == CHANGE_NONE && !text_equal(first->measure, "time") &&
                     !text_starts_with(first->measure, "budget");
        if (minor || alike.count > MOST_LISTED) {
            LIST_PUSH(lines,
                      text_format("%s in %s%s%s", first->measure, show_counted(alike.count, "case"),
                                  remark ? ": " : "", remark ? remark : ""));
        } else {
            LIST_APPEND(lines, lines_of(alike));
        }
    }
    return lines;
}

static bool has_wider_tolerance(const Comparison *comparison, const Change *change) {
    return change->tolerance > comparison->tolerance && text_equal(change->measure, "time");
}

static const char *wider_tolerances(const Comparison *comparison) {
    Changes wider =
        LIST_FILTER(change, comparison->changes, has_wider_tolerance(comparison, change));
    if (wider.count == 0) {
        return NULL;
    }
    TextList labels = LIST_MAP(TextList, change, wider, change->label);
    return text_format("The tolerance is %s for what cannot be timed as finely: %s.",
                       show_percent(LIST_LAST(wider)->tolerance),
                       labels.count > 3 ? show_counted(labels.count, "case")
                                        : text_join(labels, "; "));
}

static const char *resolution_of(const Comparison *comparison) {
    Samples resolutions = {0};
    const Change *worst = NULL;
    FOR_EACH (change, comparison->changes) {
        if (!unit_is_exact(change->unit) && isfinite(change->resolution) &&
            !has_wider_tolerance(comparison, change)) {
            LIST_PUSH(resolutions, change->resolution);
            worst = worst && worst->resolution >= change->resolution ? worst : change;
        }
    }
    if (!worst) {
        return NULL;
    }
    const char *size = show_percent(median(resolutions));
    if (!text_equal(size, show_percent(worst->resolution))) {
        size = text_format("%s in a typical case and %s in the noisiest (%s)", size,
                           show_percent(worst->resolution), worst->label);
    }
    return text_format(
        "The smallest slowdown that could have been seen is %s, with a tolerance of %s.", size,
        show_percent(comparison->tolerance));
}

void comparison_describe(Document *document, const Comparison *comparison, size_t most_regressions,
                         size_t most_rows) {
    Changes apart =
        LIST_FILTER(change, comparison->changes, change->outcome == CHANGE_NOT_COMPARABLE);
    Changes old_failures = LIST_FILTER(change, apart, change->output);
    Changes not_comparable = LIST_FILTER(change, apart, !change->output);
    Changes improved = changes_with(comparison, CHANGE_IMPROVED);
    Changes unclear = changes_with(comparison, CHANGE_UNCLEAR);
    Changes unchanged = changes_with(comparison, CHANGE_NONE);
    add_in_full(document, "Regressed", changes_with(comparison, CHANGE_REGRESSED),
                most_regressions);
    add_in_full(document, "Failed on the old side", old_failures, most_rows);
    document_section(document, "Improved", lines_of(improved), most_rows, ALL_CHANGES);
    document_section(document, "Unclear", lines_of(unclear), most_rows, ALL_CHANGES);
    document_section(document, "Not comparable", summarised(not_comparable), most_rows,
                     ALL_CHANGES);
    document_section(document, "Unchanged", summarised(unchanged), most_rows, ALL_CHANGES);
    document_section(document, "Notes", comparison_notes(comparison), SIZE_MAX, ALL_CHANGES);
    document_paragraph(document, resolution_of(comparison));
    document_paragraph(document, wider_tolerances(comparison));
    if (comparison->status == STATUS_CANNOT_TELL &&
        LIST_FIND(change, unclear, change->tolerance > 0)) {
        document_paragraph(document,
                           "Raise --time-limit or --tolerance, or use a quieter machine.");
    }
}

const char *comparison_sides(const Comparison *comparison) {
    return comparison->old_name
               ? text_format("Old: %s. New: %s.", comparison->old_name, comparison->new_name)
               : text_format("Budgets of %s.", comparison->new_name);
}

const char *comparison_outcome(const Comparison *comparison) {
    size_t regressed = changes_with(comparison, CHANGE_REGRESSED).count;
    size_t unclear = changes_with(comparison, CHANGE_UNCLEAR).count;
    const char *doubt =
        unclear ? text_format("; %zu of %zu figures unclear", unclear, comparison->changes.count)
                : "";
    if (comparison->status == STATUS_FINDING) {
        return text_format("FAILED: %s%s.", show_counted(regressed, "regression"), doubt);
    }
    return text_format("%s%s.",
                       comparison->status == STATUS_OK ? "PASSED: no regression" : "COULD NOT TELL",
                       doubt);
}
