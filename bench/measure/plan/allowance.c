#include "measure/plan/allowance.h"

#include "analysis/looks.h"
#include "base/limits.h"
#include "base/units.h"

enum { MAX_POINTS = 2000 };
static const double UNASKED_LIMIT_SECONDS = 20 * 60;
static const double PROCESS_START_SECONDS = 0.002, MIN_PLAYER_SECONDS = 0.1;
// Hashing all state makes the untimed passes cost about this many timed ones.
static const double COUNTING_ROUNDS = 5;

static const char *show_duration(double seconds) {
    if (seconds < 120) {
        return text_format("%.0f seconds", ceil(seconds));
    }
    return seconds < 7200 ? text_format("%.0f minutes", seconds / 60)
                          : text_format("%s hours", show_number(seconds / 3600));
}

void allowance_check_points(double points, double seconds_each) {
    if (points > MAX_POINTS) {
        die(STATUS_BAD_INPUT,
            "--sweep: %s points would take about %s, and one run holds at most %d; use fewer "
            "values, or split the sweep into runs and allow each its time with --time-limit",
            show_count(points), show_duration(points * seconds_each), MAX_POINTS);
    }
}

static double round_seconds(const RunSpec *spec, const Group *group) {
    double pass = spec->runtime ? fmax(spec->cost.seconds, MIN_PLAYER_SECONDS)
                                : spec->cost.seconds + PROCESS_START_SECONDS;
    return pass * (double)(group->cases.count + 1);
}

static double least_seconds(const RunSpec *spec, const Group *group, bool quick) {
    double rounds = (double)min_rounds(group, quick) + (spec->runtime ? 1 : COUNTING_ROUNDS);
    return rounds * round_seconds(spec, group);
}

double run_spec_expected_seconds(const RunSpec *spec, const Group *group, bool quick) {
    return fmax(least_seconds(spec, group, quick), spec->seconds);
}

// All of a group's programs are alive at once, unless they take turns.
static void check_memory(const RunSpec *spec, const Group *group, double machine) {
    double bytes =
        spec->cost.bytes * (double)(run_spec_alternates(spec) ? 1 : group->cases.count + 1);
    if (bytes > machine / 2) {
        die(STATUS_BAD_INPUT,
            "%s: %zu strategies side by side would hold about %s, over half of the %s of "
            "memory here; name fewer with --strategy",
            group_label(group), group->cases.count, show_bytes(bytes), show_bytes(machine));
    }
}

// Empty unless one game is slow enough to be the cause.
static const char *slowest_game(const Plan *plan) {
    double longest = 1;
    const char *cause = "";
    FOR_EACH (spec, plan->specs) {
        const Group *group = plan_group(plan, spec);
        const char *input = params_text(group->params, "input");
        if (spec->cost.seconds > longest) {
            longest = spec->cost.seconds;
            cause = text_format(": %s%s%s takes about %s to play once", group_label(group),
                                input ? " with " : "", input ? input : "", show_duration(longest));
        }
    }
    return cause;
}

void allowance_check(const Plan *plan, const Request *request) {
    double least = 0;
    double expected = 0;
    double memory_bytes = machine_limits("/").memory_bytes;
    FOR_EACH (spec, plan->specs) {
        const Group *group = plan_group(plan, spec);
        check_memory(spec, group, memory_bytes);
        least += least_seconds(spec, group, request->quick);
        expected += run_spec_expected_seconds(spec, group, request->quick);
    }
    bool limited = request->time_limit > 0;
    if (limited ? least > fmax(request->time_limit, UNASKED_LIMIT_SECONDS)
                : expected > UNASKED_LIMIT_SECONDS) {
        die(STATUS_BAD_INPUT,
            "this selection would take about %s, and at least %s%s. To allow it, add --time-limit "
            "%.0f; or ask for fewer frames, strategies or points, or use --shard",
            show_duration(expected), show_duration(least), slowest_game(plan), ceil(expected));
    }
}

void allowance_fit(Plan *plan, double time_limit) {
    double allowed = 0;
    FOR_EACH (spec, plan->specs) {
        allowed += spec->seconds;
    }
    double scale = time_limit > 0 && allowed > 0 ? time_limit / allowed : 1;
    FOR_EACH (spec, plan->specs) {
        Group *group = plan_group(plan, spec);
        spec->seconds *= scale;
        spec->looks_early = plan_early_looks(group, spec->seconds / round_seconds(spec, group));
    }
}
