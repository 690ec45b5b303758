#include "report/content/run/advice.h"

#include <string.h>

#include "analysis/advice.h"
#include "base/files.h"
#include "base/names.h"
#include "report/content/run/declaration.h"
#include "report/content/run/labels.h"
#include "report/content/run/words.h"

typedef LIST_OF(const KindUse *) KindList;

// A trace has many kinds that nobody chose, so those that hold the most memory come first.
static KindList kinds_in_order(const Group *group) {
    KindList kinds = LIST_MAP(KindList, kind, group->kinds, kind);
    return LIST_SORTED(
        kind, kinds,
        group->lower_bound && (*kind)->acquires > 0 ? -(*kind)->prewarm * (*kind)->bytes : 0);
}

static KindList kinds_to_pool(const Group *group) {
    return LIST_FILTER(kind, kinds_in_order(group), is_advised(&(*kind)->decision));
}

// "orb" for bullets/orb.scene.
static const char *short_name(const KindUse *kind) {
    return strchr(kind->name, '/') ? path_stem(kind->name) : kind->name;
}

static TextList names_to_pool(const Group *group) {
    return LIST_MAP(TextList, kind, kinds_to_pool(group), short_name(*kind));
}

static double prewarm_of(const Group *group) {
    double count = 0;
    FOR_EACH (kind, group->kinds) {
        count += is_advised(&kind->decision) ? kind->prewarm : 0;
    }
    return count > 0 ? count : NAN;
}

static bool has_pause(const Group *group) {
    return group->advice.measured.pause_interval_ns > 0 &&
           group->advice.measured.pause_ns.value > 0;
}

// "8.02 ms pause every 38 s".
static const char *show_pause(const Group *group, const char *noun) {
    const Saving *measured = &group->advice.measured;
    return text_format("%s %s every %s",
                       show_time(measured->pause_ns.value * device_slowdown(group)), noun,
                       show_rough_time(measured->pause_interval_ns));
}

// "saves 1.10 ms of a 16.7 ms frame, and 3.00 ms in the worst one".
static const char *show_effect(const Group *group) {
    const Decision *decision = &group->advice.decision;
    double mean_ns = decision->saves_ns[GAIN_MEAN];
    const char *saves = group->lower_bound && !states_costs(group) ? "saves at least" : "saves";
    const char *effect =
        text_format("%s %s %s %s frame", mean_ns < 0 ? "adds" : saves, show_time(fabs(mean_ns)),
                    mean_ns < 0 ? "to" : "of", with_article(show_time(group_budget_ns(group))));
    double line_ns = WORTHWHILE_HITCH_SHARE * group_budget_ns(group);
    return decision->gain != GAIN_WORST && decision->saves_ns[GAIN_WORST] < line_ns
               ? effect
               : text_format("%s, %s %s in the worst one", effect,
                             mean_ns < 0 ? "but saves" : "and",
                             show_time(decision->saves_ns[GAIN_WORST]));
}

static void say_yes(TextList *reason, const Group *group) {
    const Advice *advice = &group->advice;
    TextList names = names_to_pool(group);
    say(reason, "Pool %s with %s, and pre-warm %s%s.", join_code(names), as_code(advice->best),
        show_count(fmax(0, prewarm_of(group))), names.count > 1 ? " in all" : "");
    if (advice->decision.gain == GAIN_PAUSE) {
        say(reason, "That removes %s.", with_article(show_pause(group, "pause")));
    } else {
        say(reason, "That %s.", show_effect(group));
    }
    if (advice->extra_bytes > 0 && names.count == group->kinds.count && !states_costs(group)) {
        say(reason, "It takes %s more memory.", show_bytes(advice->extra_bytes));
    }
}

static void say_no(TextList *reason, const Group *group) {
    const Decision *decision = &group->advice.decision;
    const char *found = text_format("%s %s%s", as_code(group->advice.best), show_effect(group),
                                    decision->is_clear ? "" : ", which may be noise");
    if (decision->answer == ANSWER_MAYBE) {
        say(reason,
            "Pooling may be worth it: a trace does not show what constructors cost, which "
            "`--cost` states. On the allocations alone, %s.",
            found);
    } else if (decision->answer == ANSWER_UNCLEAR) {
        say(reason, "This run can't tell whether pooling is worth it: %s. Measure for longer.",
            found);
    } else {
        say(reason, "Pooling is not worth it: %s.", found);
    }
}

static void say_where_it_turns(TextList *reason, const Group *group) {
    const Decision *decision = &group->advice.decision;
    const char *close = decision->close_call ? "This is a close call: " : "";
    const char *slowdown = show_ratio(decision->pays_from_slowdown);
    KindList kinds = kinds_in_order(group);
    const KindUse *kind = kinds.count == 1 || group->lower_bound ? *kinds.items : NULL;
    double cost_ns = kind ? kind->decision.break_even_ns : decision->break_even_ns;
    TextList turns = {0};
    const char *here =
        states_costs(group) && device_slowdown(group) == 1 ? "yours" : "this machine";
    if (decision->pays_from_slowdown >= 1) {
        LIST_PUSH(turns, text_format("on a device at least %s slower than %s", slowdown, here));
    } else if (decision->pays_from_slowdown > 0) {
        LIST_PUSH(turns, text_format("on any device that takes at least %s as long as %s", slowdown,
                                     here));
    }
    if (cost_ns > 0 && !is_advised(decision)) {
        LIST_PUSH(turns, text_format("once each %s costs %s to make and destroy",
                                     kind ? as_code(short_name(kind)) : "object",
                                     show_rough_time(cost_ns)));
    }
    if (turns.count > 0 && (*close || !is_advised(decision))) {
        say(reason, "%sa pool pays %s.", close, text_join(turns, ", or "));
    }
}

static void say_pause(TextList *reason, const Run *run, const Group *group) {
    const Decision *decision = &group->advice.decision;
    const RuntimeNote *runtime = run_runtime(run, group->runtime);
    if (!is_advised(decision) || decision->gain != GAIN_PAUSE) {
        bool is_rare = group->advice.measured.pause_interval_ns > WORTHWHILE_HITCH_INTERVAL_NS;
        say(reason, "Without a pool there is %s%s.", with_article(show_pause(group, "pause")),
            is_rare ? ", which is too seldom to count" : "");
    }
    say(reason, "%s is extrapolated from the game's garbage%s.",
        pause_is_extrapolated(group) ? "That pause was not seen in play: it" : "How often it comes",
        runtime && runtime->collector ? text_format(", under %s", runtime->collector) : "");
}

static void say_others(TextList *reason, const Advice *advice) {
    TextList ties =
        LIST_FILTER(name, advice->ties,
                    !text_equal(*name, advice->allocator) && !text_equal(*name, advice->moving));
    if (ties.count > 0 && is_advised(&advice->decision)) {
        say(reason, "%s is not clearly ahead of %s.", as_code(advice->best), join_code(ties));
    }
    if (advice->moving) {
        say(reason,
            "%s does at least as well, at a price: its objects move, so you keep handles "
            "to them instead of pointers.",
            as_code(advice->moving));
    }
    if (advice->allocator) {
        say(reason, "Linking %s does at least as well, with no change to your code.",
            as_code(advice->allocator));
    }
    if (advice->slower.count > 0) {
        say(reason, "%s %s slower than not pooling.", join_code(advice->slower),
            advice->slower.count == 1 ? "is" : "are");
    }
}

// Null if the figures are as they were measured.
static const char *how_modelled(const Group *group) {
    double slowdown = device_slowdown(group);
    TextList inputs = without_nulls(
        TEXTS(states_costs(group) ? "the costs that you stated" : NULL,
              slowdown != 1 ? text_format("a device %g times slower than this", slowdown) : NULL));
    return inputs.count > 0 ? text_format("modelled for %s", text_join_and(inputs)) : NULL;
}

const char *advice_reason(const Run *run, const Group *group) {
    const Advice *advice = &group->advice;
    TextList reason = {0};
    if (!advice->best || group->kinds.count == 0) {
        return "There is no advice, as no suitable pool has results.";
    }
    (is_advised(&advice->decision) ? say_yes : say_no)(&reason, group);
    if (how_modelled(group)) {
        say(&reason, "That is %s.", how_modelled(group));
    }
    if (has_pause(group)) {
        say_pause(&reason, run, group);
    }
    say_where_it_turns(&reason, group);
    // Only some of them save stated costs, which the measured times do not show.
    if (!states_costs(group)) {
        say_others(&reason, advice);
    }
    return paragraph_of(reason);
}

static void add_answer(Table *table, const Decision *decision) {
    static const char *const WORDS[] = {"no", "yes", "maybe", "can't tell"};
    bool is_close = decision->close_call && decision->answer != ANSWER_UNCLEAR;
    table_text(table, text_format("%s%s", WORDS[decision->answer], is_close ? ", close" : ""));
    table_tone(table, is_advised(decision) ? TONE_GOOD : TONE_PLAIN);
}

static void add_slowdown(Table *table, const Decision *decision) {
    double slowdown = decision->pays_from_slowdown;
    const char *never = decision->is_clear ? "never" : "";
    table_shown(table, slowdown > 0 ? show_ratio(slowdown) : never, slowdown);
}

// The saving that goes furthest.
static void add_saving(Table *table, const Group *group) {
    const Decision *decision = &group->advice.decision;
    double saved_ns = decision->saves_ns[decision->gain];
    const char *text =
        text_format("%s%s %s", saved_ns < 0 ? "costs " : "", show_time(fabs(saved_ns)),
                    decision->gain == GAIN_MEAN ? "a frame" : "worst frame");
    if (decision->gain == GAIN_PAUSE) {
        text =
            text_format("%s%s", show_pause(group, "GC"), pause_is_extrapolated(group) ? "*" : "");
    } else if (!decision->is_clear) {
        text = text_format("%s?", text);
    }
    table_shown(table, group->advice.best ? text : "", saved_ns);
    table_tone(table, saved_ns < 0 && decision->is_clear ? TONE_BAD : TONE_PLAIN);
}

static Table summary_table(GroupList groups, const char *title, bool is_narrow) {
    Table table = {.headers =
                       TEXTS("game", "pool?", "kinds", "with", "pre-warm", "saves", "pays from")};
    FOR_EACH (each, groups) {
        const Group *group = *each;
        TextList names = names_to_pool(group);
        const char *kinds = join_some(names);
        if (names.count > 1 && names.count == group->kinds.count) {
            kinds = text_format("all %zu", names.count);
        } else if (is_narrow && groups.count > 1 && names.count > 0 && group->kinds.count > 1) {
            kinds = text_format("%zu of %zu", names.count, group->kinds.count);
        }
        title = title || !how_modelled(group) ? title : capitalized(how_modelled(group));
        table_row(&table, NULL);
        LIST_LAST(table.rows)->link = group_link(group);
        table_text(&table, group_name(groups, group));
        add_answer(&table, &group->advice.decision);
        table_text(&table, kinds);
        table_text(&table, names.count > 0 ? group->advice.best : "");
        table_figure(&table, UNIT_COUNT, prewarm_of(group));
        add_saving(&table, group);
        add_slowdown(&table, &group->advice.decision);
    }
    table.title = title;
    return table;
}

static const char *game_and_point(const Group *group) {
    return group->context.point ? text_format("%s with %s", group_game(group), point_phrase(group))
                                : group_game(group);
}

// "pays throughout", for the groups of one runtime.
static const char *where_it_pays(GroupList groups) {
    GroupList paying = LIST_FILTER(group, groups, is_advised(&(*group)->advice.decision));
    if (paying.count == 0) {
        return LIST_FIND(group, groups, (*group)->advice.decision.answer != ANSWER_NO)
                   ? "may or may not pay"
                   : "is not worth it";
    }
    if (paying.count == groups.count) {
        return groups.count > 1 ? "pays throughout" : "pays";
    }
    return text_format("pays in %s",
                       join_some(LIST_MAP(TextList, group, paying, game_and_point(*group))));
}

static const char *overall_decision(GroupList groups) {
    GroupLists runtimes = groups_by_runtime(groups);
    TextList sentences = {0};
    FOR_EACH (runtime, runtimes) {
        const char *decision = where_it_pays(*runtime);
        GroupLists alike =
            LIST_FILTER(other, runtimes, text_equal(where_it_pays(*other), decision));
        TextList names = LIST_MAP(TextList, other, alike, runtime_name(other->items[0]));
        text_list_add_once(&sentences,
                           text_format("In %s, pooling %s.", text_join_and(names), decision));
    }
    return paragraph_of(sentences);
}

GroupList advised_groups(const Run *run) {
    GroupList groups = plain_groups(run);
    GroupLists sweeps = swept_groups(run);
    FOR_EACH (sweep, sweeps) {
        if (sweep->count <= LONGEST_SHORT_SWEEP) {
            LIST_APPEND(groups, *sweep);
        }
    }
    return groups;
}

// A reader looks up a game, and then compares its runtimes.
static GroupList game_by_game(GroupList groups) {
    NameIndex games = {0};
    return LIST_SORTED(group, groups, name_number(&games, group_game(*group)));
}

static const char *summary_note(GroupList groups) {
    bool has_star =
        LIST_FIND(group, groups,
                  (*group)->advice.decision.gain == GAIN_PAUSE && pause_is_extrapolated(*group));
    return text_format(
        "A pool pays when it saves %s of the mean frame's budget, or %s in a frame or a pause that "
        "comes at least every %s. “Pays from” is how many times slower than this machine a device "
        "must be for that, and a close call may go the other way in another run.%s%s",
        show_percent(WORTHWHILE_BUDGET_SHARE), show_percent(WORTHWHILE_HITCH_SHARE),
        show_rough_time(WORTHWHILE_HITCH_INTERVAL_NS),
        LIST_FIND(group, groups, !(*group)->advice.decision.is_clear)
            ? " A saving with ? may be noise."
            : "",
        has_star ? " GC is a collector's pause; one with * was extrapolated, not seen in play."
                 : "");
}

void add_summary(Document *document, const Run *run, bool is_narrow) {
    GroupList all = groups_of_part(run, NULL, NULL);
    if (!run_has_advice(run) || all.count == 0) {
        return;
    }
    document_named_paragraph(document, "decision",
                             all.count == 1 ? advice_reason(run, *all.items)
                                            : overall_decision(all));
    document_named_table(document, "summary",
                         summary_table(game_by_game(advised_groups(run)), NULL, is_narrow));
    GroupLists sweeps = swept_groups(run);
    FOR_EACH (sweep, sweeps) {
        if (sweep->count > LONGEST_SHORT_SWEEP) {
            document_named_table(document, text_format("advice-%s", sweep->items[0]->scenario),
                                 summary_table(*sweep, game_name(all, *sweep->items), is_narrow));
        }
    }
    document_named_paragraph(document, "summary-note", all.count > 1 ? summary_note(all) : NULL);
}

// With a null kind, the row is that of the game's decision.
static void add_kind(Table *table, const char *game, const Group *group, const KindUse *kind) {
    const Decision *decision = kind ? &kind->decision : &group->advice.decision;
    const char *gaining = decision->pays_from_slowdown > 0 ? "(those that gain)" : "(all)";
    const char *together = is_advised(decision) ? "(those to pool)" : gaining;
    KindNote note = kind ? kind->note : (KindNote){0};
    // A percentile of the frames played says nothing of a peak that lies outside them.
    bool has_p99 = kind && !group->lower_bound && kind->prewarm <= kind->peak_live;
    double saved_ns = decision->saves_ns[GAIN_MEAN];
    double cost_ns = decision->break_even_ns;
    table_row(table, NULL);
    table_text(table, kind ? kind->name : together);
    table_text(table, game);
    add_answer(table, decision);
    table_figure(table, UNIT_COUNT, kind ? kind->prewarm : prewarm_of(group));
    table_figure(table, UNIT_COUNT, has_p99 ? kind->p99_live : NAN);
    table_figure(table, UNIT_NANOSECONDS, saved_ns);
    table_tone(table, saved_ns < 0 && decision->is_clear ? TONE_BAD : TONE_PLAIN);
    table_figure(table, UNIT_NANOSECONDS, hitch_saved_ns(decision));
    add_slowdown(table, decision);
    table_shown(table, cost_ns > 0 ? show_rough_time(cost_ns) : "", cost_ns);
    table_text(table, note.costs.given ? text_format("%s, %s, %s", show_time(note.costs.create_ns),
                                                     show_time(note.costs.destroy_ns),
                                                     show_time(note.costs.reuse_ns))
                                       : NULL);
    table_text(table, note.site);
}

Table prewarm_table(GroupList groups) {
    Table table = {.title = "Kind by kind",
                   .headers = TEXTS("kind", "game", "pool?", "pre-warm", "for 99% of frames",
                                    "saves a frame", "off a hitch", "pays from", "break-even",
                                    "create, destroy, reuse", "made in")};
    FOR_EACH (group, groups) {
        const char *game = groups.count > 1 ? group_name(groups, *group) : "";
        KindList kinds = kinds_in_order(*group);
        for (size_t i = 0; i < kinds.count + (kinds.count > 1); ++i) {
            add_kind(&table, game, *group, i < kinds.count ? kinds.items[i] : NULL);
        }
    }
    return table_pruned(table);
}

static void add_evidence(Table *table, const Group *group, MetricId metric, Interval saved) {
    Group pass = advice_pass(group);
    // A summary alone lacks the cases of a second pass.
    bool is_known = pass.prewarmed == group->advice.prewarmed;
    const Case *pool = group_case(&pass, group->advice.best);
    Unit unit = METRICS[metric].unit;
    if (pool && !isnan(saved.value)) {
        table_row(table, NULL);
        table_text(table, METRICS[metric].label);
        table_figure(table, unit, is_known ? case_value(pass.cases.items, metric) : NAN);
        table_figure(table, unit, is_known ? case_value(pool, metric) : NAN);
        table_interval(table, unit, saved);
    }
}

Table evidence_table(const Group *group) {
    const Advice *advice = &group->advice;
    const char *pool = text_format("%s%s", advice->best, advice->prewarmed ? ", pre-warmed" : "");
    Table table = {.title = "Measured on this machine, with every kind pooled",
                   .headers = TEXTS("measure", "no pool", pool, "saves")};
    add_evidence(&table, group, METRIC_MEAN_FRAME, advice->measured.mean_ns);
    add_evidence(&table, group, METRIC_WORST_FRAME, advice->measured.worst_ns);
    add_evidence(&table, group, METRIC_PEAK_BYTES, exactly(0 - advice->extra_bytes));
    if (has_pause(group)) {
        table_row(&table, NULL);
        table_text(&table, phrase_of(TEXTS("collector",
                                           pause_is_extrapolated(group) ? "extrapolated" : NULL,
                                           device_slowdown(group) != 1 ? "on your device" : NULL)));
        table_text(&table, show_pause(group, "pause"));
        table_text(&table, advice->stops_garbage ? "little or no garbage" : "");
    }
    return table_pruned(table);
}

void add_code(Document *document, const Run *run, GroupList groups, const Group *group,
              size_t most) {
    const char *name = text_format("code-%s", group_key(groups, group));
    KindList kinds = kinds_to_pool(group);
    Buffer code = {0};
    for (size_t i = 0; i < kinds.count && i < most; ++i) {
        const char *lines = lines_to_paste(run, group, kinds.items[i]);
        // The lines before the first blank one are the same for all kinds.
        const char *own = lines && i > 0 ? strstr(lines, "\n\n") : NULL;
        buffer_add(&code, own ? own + 1 : lines ? lines : "");
    }
    if (code.length > 0) {
        const char *rest =
            text_format(" (%zu of %zu kinds; `summary.json` has the rest)", most, kinds.count);
        document_paragraph(document, text_format("To pool with %s%s:", as_code(group->advice.best),
                                                 kinds.count > most ? rest : ""));
        document_add(document, name,
                     (Block){.type = BLOCK_CODE,
                             .text = code.chars,
                             .language = lines_language(run, group)});
    } else if (kinds.count > 0 && language_is_unknown(group)) {
        document_named_paragraph(document, name,
                                 "For lines to paste, name your game's runtime with `--runtime`.");
    } else if (document->with_extras) {
        document_named_paragraph(document, name, "There are no lines to paste.");
    }
}
