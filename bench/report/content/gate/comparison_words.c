#include "report/content/gate/comparison_words.h"

#include <math.h>
#include <string.h>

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
    [REASON_NOT_CONFIRMED] = "a first run looked worse, but this fresh one does not confirm it",
    [REASON_CODE_MOVED] = "it does the same work",
    [REASON_FULL_LENGTH] = "timed at full length, where short samples gave another answer",
    [REASON_SAME_PROGRAM] = "both sides are the same program, so this is noise",
    [REASON_OLD_BUILD_WROTE] =
        "the old side's build wrote it, and the new side loads it; give each a folder of its own",
    [REASON_NOT_WATCHED] = "there is no telling whether the old side read new files from it"};

static const char *const NOTES[NOTE_COUNT] = {
    [NOTE_NEW] = "New, so there is nothing to compare with",
    [NOTE_REMOVED] = "Removed since the old side",
    [NOTE_SKIPPED] = "Skipped by one side or both, so not compared",
    [NOTE_SHARED] = "Shared by both sides, so a change there would not show",
    [NOTE_WALL_TIME] = "Compared by wall time, which is noisier, as they wait, use threads or "
                       "cannot run twice at once",
    [NOTE_LAYOUT] =
        "A slowdown under 10% passes as code that only moved, if it comes with the same "
        "instructions and cache misses",
    [NOTE_WAIVED] = "Rules of the contract that were waived",
    [NOTE_STUDY_PARTS] = "Studies whose parts on misuse were left out",
    [NOTE_NOT_PLAYED] = "Not played, because the gate had already failed",
    [NOTE_SAME_PROGRAM] = "Both sides are the same program, so only what it loads can differ",
    [NOTE_NOT_COUNTED] = "Allocations could not be counted, as in a program that is linked "
                         "statically or has its own malloc"};

const char *measure_words(const char *measure) {
    static const char BUDGET[] = "budget ";
    if (text_starts_with(measure, BUDGET)) {
        const Metric *limited = metric_find(measure + strlen(BUDGET));
        return limited ? text_format("budget for %s", limited->label) : measure;
    }
    const Metric *metric = metric_find(measure);
    if (metric) {
        return metric->label;
    }
    return text_equal(measure, "allocations") ? "allocations in an iteration"
           : text_equal(measure, "shared")    ? "shared file"
                                              : measure;
}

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
    if (unit == UNIT_COUNT && value != floor(value)) {
        return show_number(value);
    }
    return unit == UNIT_RATIO ? text_format("%s× none", show_number(value))
                              : unit_show(unit, value);
}

const char *ratio_show(Interval ratio) {
    const char *(*show)(double) = ratio.value >= 3 ? show_ratio : show_change;
    bool has_width = isfinite(ratio.low) && !text_equal(show(ratio.low), show(ratio.high));
    return has_width
               ? text_format("%s (%s to %s)", show(ratio.value), show(ratio.low), show(ratio.high))
               : show(ratio.value);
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
    return text_format("%s, from %s to %s", ratio_show(ratio), old, new);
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

// A terminal has the names that options take, and a page has words.
static const char *change_line(const Change *change, bool on_page) {
    return text_format("%s, %s: %s", change->label,
                       on_page ? measure_words(change->measure) : change->measure,
                       change_show(change));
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

static void add_in_full(Document *document, const char *heading, Changes changes, size_t most_rows,
                        bool on_page) {
    if (changes.count) {
        document_heading(document, 2, heading);
    }
    for (size_t i = 0; i < changes.count && i < most_rows; ++i) {
        const Change *change = &changes.items[i];
        document_list(document, TEXTS(change_line(change, on_page)));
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
    return LIST_MAP(TextList, change, changes, change_line(change, false));
}

// One line for each measure and remark that many changes share.
static TextList summarised(Changes changes) {
    enum { MAX_LISTED = 12 };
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
        if (minor || alike.count > MAX_LISTED) {
            LIST_PUSH(lines,
                      text_format("%s in %s%s%s", first->measure, show_counted(alike.count, "case"),
                                  remark ? ": " : "", remark ? remark : ""));
        } else {
            LIST_APPEND(lines, lines_of(alike));
        }
    }
    return lines;
}

static Table table_of(Changes changes) {
    Table table = {.headers = TEXTS("case", "measure", "new against old")};
    FOR_EACH (change, changes) {
        table_row(&table, NULL);
        table_text(&table, change->label);
        table_text(&table, measure_words(change->measure));
        table_text(&table, change_show(change));
    }
    return table;
}

static void add_section(Document *document, const char *heading, Changes changes,
                        TextList (*in_brief)(Changes), size_t most_rows) {
    if (most_rows < SIZE_MAX) {
        document_section(document, heading, in_brief(changes), most_rows, ALL_CHANGES);
    } else if (changes.count > 0) {
        document_heading(document, 2, heading);
        document_table(document, table_of(changes));
    }
}

static bool has_own_tolerance(const Comparison *comparison, const Change *change) {
    return change->tolerance > 0 && change->tolerance != comparison->tolerance &&
           text_equal(change->measure, "time");
}

static const char *own_tolerances(const Comparison *comparison) {
    Changes own = LIST_FILTER(change, comparison->changes, has_own_tolerance(comparison, change));
    TextList parts = {0};
    FOR_EACH (first, own) {
        Changes alike = LIST_FILTER(change, own, change->tolerance == first->tolerance);
        TextList labels = LIST_MAP(TextList, change, alike, change->label);
        text_list_add_once(&parts, text_format("%s for %s", show_percent(first->tolerance),
                                               labels.count > 3 ? show_counted(labels.count, "case")
                                                                : text_join(labels, "; ")));
        memory_free(alike.items);
    }
    return parts.count ? text_format("The tolerance is %s.", text_join_and(parts)) : NULL;
}

static const char *resolution_of(const Comparison *comparison) {
    Samples resolutions = {0};
    const Change *worst = NULL;
    FOR_EACH (change, comparison->changes) {
        if (!unit_is_exact(change->unit) && isfinite(change->resolution) &&
            !has_own_tolerance(comparison, change)) {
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

static bool is_unchanged(const Change *change) {
    return change->new_value == change->old_value && !text_starts_with(change->measure, "budget");
}

void comparison_describe(Document *document, const Comparison *comparison, size_t most_rows) {
    bool on_page = most_rows == SIZE_MAX;
    Changes all = comparison->changes;
    Changes untimed =
        LIST_FILTER(change, all, change->outcome != CHANGE_REGRESSED && change->output);
    Changes apart =
        LIST_FILTER(change, all, change->outcome == CHANGE_NOT_COMPARABLE && !change->output);
    Changes unclear =
        LIST_FILTER(change, changes_with(comparison, CHANGE_UNCLEAR), !change->output);
    Changes passed = changes_with(comparison, CHANGE_NONE);
    Changes moved = LIST_FILTER(change, passed, change->reason == REASON_CODE_MOVED);
    Changes within =
        LIST_FILTER(change, passed, !is_unchanged(change) && change->reason != REASON_CODE_MOVED);
    add_in_full(document, "Regressed", changes_with(comparison, CHANGE_REGRESSED), SIZE_MAX,
                on_page);
    add_in_full(document, "Could not be timed", untimed, most_rows, on_page);
    add_section(document, "Improved", changes_with(comparison, CHANGE_IMPROVED), lines_of,
                most_rows);
    add_section(document, "Unclear", unclear, lines_of, most_rows);
    add_section(document, "Code that only moved", moved, lines_of, most_rows);
    add_section(document, "Counters that changed",
                LIST_FILTER(change, apart, change->reason == REASON_COUNTER), lines_of, most_rows);
    add_section(document, "Not comparable",
                LIST_FILTER(change, apart, change->reason != REASON_COUNTER), summarised,
                most_rows);
    add_section(document, "Within the limit", within, summarised, most_rows);
    add_section(document, "Unchanged", LIST_FILTER(change, passed, is_unchanged(change)),
                summarised, most_rows);
    document_section(document, "Notes", comparison_notes(comparison), SIZE_MAX, ALL_CHANGES);
    document_paragraph(document, resolution_of(comparison));
    document_paragraph(document, own_tolerances(comparison));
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
