#include "report/content/run/games.h"

#include "report/content/run/labels.h"
#include "report/content/run/words.h"

// Of the frame budget.
static const double NOTABLE_PAUSE_SHARE = 0.1;

// A case, and where it was found.
typedef struct {
    const Group *group;
    const Case *item;
    double value;
} Sighting;

const char *tell_comparison(PairedComparison found) {
    if (verdict_is_clear(found.verdict)) {
        return compared(found.ratio.value);
    }
    return found.verdict == VERDICT_SAME ? "takes the same time as" : "can't be told from";
}

static void keep_highest(Sighting *highest, const Group *group, const Case *item, double value) {
    if (value > highest->value) {
        *highest = (Sighting){.group = group, .item = item, .value = value};
    }
}

static const char *tell_largest(const char *what, GroupList groups, Sighting found) {
    return text_format("The largest %s is in %s, where %s %s not pooling.", what,
                       group_name(groups, found.group), as_code(found.item->strategy),
                       compared(case_value(found.item, METRIC_RATIO)));
}

const char *finding_of_extremes(GroupList groups) {
    Sighting best = {0};
    Sighting worst = {0};
    bool any = false;
    FOR_EACH (group, groups) {
        FOR_EACH (item, (*group)->cases) {
            if (case_contends(item)) {
                any = true;
                double added = case_value(item, METRIC_DIFFERENCE_US);
                keep_highest(&best, *group, item, item->verdict == VERDICT_FASTER ? -added : 0);
                keep_highest(&worst, *group, item, item->verdict == VERDICT_SLOWER ? added : 0);
            }
        }
    }
    const char *no_gain = any ? "No pool is clearly faster than not pooling." : NULL;
    return paragraph_of(TEXTS(best.item ? tell_largest("gain", groups, best) : no_gain,
                              worst.item ? tell_largest("loss", groups, worst) : NULL));
}

// Outside C the tables give each round's longest frame, so nothing is hidden there.
const char *finding_of_hidden_pause(GroupList groups) {
    Sighting longest = {0};
    FOR_EACH (group, groups) {
        FOR_EACH (item, (*group)->cases) {
            double pause_ns = case_value(item, METRIC_RAW_MAX);
            if (!(*group)->runtime && item->moving_pause &&
                pause_ns > NOTABLE_PAUSE_SHARE * group_budget_ns(*group)) {
                keep_highest(&longest, *group, item, pause_ns);
            }
        }
    }
    if (!longest.item) {
        return NULL;
    }
    return text_format(
        "In %s, %s has a pause of %s that its worst frame of %s leaves out. It moves "
        "from round to round, as a collector's or a busy machine's does.",
        game_name(groups, longest.group), as_code(longest.item->strategy), show_time(longest.value),
        show_time(case_value(longest.item, METRIC_WORST_FRAME)));
}

static void say_threads(TextList *sentences, const Group *group, const Case *item) {
    say(sentences, "The times are the main thread's alone.");
    double wait_frames = params_number(item->facts, "wait_frames");
    if (!isnan(wait_frames)) {
        say(sentences, "A request waits %s (%s) for its path.", show_counted(wait_frames, "frame"),
            show_time(wait_frames * group_budget_ns(group)));
    }
    if (case_value(item, METRIC_BACKGROUND) > 0) {
        say(sentences, "The workers finish at most %s after a frame.",
            show_time(case_value(item, METRIC_BACKGROUND)));
    }
}

static void say_queries(TextList *sentences, Params facts) {
    double wrong = params_number(facts, "wrong_lengths");
    say(sentences, "%s of the %s queries were solved, with a total length of %.3f; %s.",
        show_count(params_number(facts, "solved")), show_count(params_number(facts, "queries")),
        params_number(facts, "total_length"),
        wrong > 0 ? text_format("the file gives another length for %s of them", show_count(wrong))
                  : "each length is the file's");
}

static void say_object_costs(TextList *sentences, const Group *group, const Case *baseline) {
    say(sentences, "One object takes %s to make and %s to destroy.",
        show_time(case_value(baseline, METRIC_CREATE_COST)),
        show_time(case_value(baseline, METRIC_DESTROY_COST)));
    const Case *pool = group_case(group, group->advice.best);
    if (pool && case_value(pool, METRIC_REUSE_COST) > 0) {
        say(sentences, "Putting it away and bringing it back takes %s with %s.",
            show_time(case_value(pool, METRIC_REUSE_COST)), as_code(pool->strategy));
    }
}

const char *finding_of_game(const Group *group) {
    TextList sentences = {0};
    const Case *first = group->cases.items;
    if (case_value(first, METRIC_CREATE_COST) > 0) {
        say_object_costs(&sentences, group, first);
    }
    if (case_value(first, METRIC_PAUSE) > 0) {
        double level = params_number(group->params, "level_objects");
        say(&sentences, "%sa collection takes %s and comes after %s of garbage.",
            level >= 0
                ? text_format("With %s in the level, ", show_counted(level, "long-lived object"))
                : "",
            show_rough_time(case_value(first, METRIC_PAUSE)),
            show_bytes(case_value(first, METRIC_COLLECTION_BYTES)));
    }
    FOR_EACH (item, group->cases) {
        if (item->reference && item->verdict == VERDICT_FASTER) {
            say(&sentences, "%s, which has no separate objects at all, %s not pooling.",
                as_code(item->strategy), compared(case_value(item, METRIC_RATIO)));
        }
    }
    if (group->threaded && !first->failure) {
        say_threads(&sentences, group, first);
    }
    if (params_text(first->facts, "queries")) {
        say_queries(&sentences, first->facts);
    }
    return paragraph_of(sentences);
}
