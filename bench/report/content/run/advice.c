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

// The kind whose figures stand for the game's; null if they are for all its kinds together.
static const KindUse *main_kind(const Group *group) {
    KindList kinds = kinds_in_order(group);
    return kinds.count == 1 || (kinds.count > 0 && group->lower_bound) ? kinds.items[0] : NULL;
}

static double break_even_of(const Group *group) {
    return main_kind(group) ? main_kind(group)->break_even_ns : group->advice.break_even_ns;
}

static const char *show_budget(const Group *group) {
    return text_format("%s frame", with_article(show_time(group_budget_ns(group))));
}

static const char *show_pause(const Advice *advice) {
    return text_format("%s pause about every %s", with_article(show_rough_time(advice->pause_ns)),
                       show_rough_time(advice->pause_interval_ns));
}

static bool mean_is_sure(const Advice *advice) {
    return advice->mean_is_clear || advice->stated_mean_ns > 0;
}

static bool worst_is_saved(const Advice *advice) {
    return (advice->worst_is_clear || advice->stated_worst_ns > 0) && advice->worst_saving_ns > 0;
}

// "saves 1.10 ms of a 16.7 ms frame and 3.00 ms in the worst one"; null if nothing is clear.
static const char *show_effect(const Group *group) {
    const Advice *advice = &group->advice;
    const char *saves = group->lower_bound ? "saves at least" : "saves";
    const char *mean = show_time(fabs(advice->mean_saving_ns));
    const char *worst = show_time(advice->worst_saving_ns);
    if (!mean_is_sure(advice)) {
        return worst_is_saved(advice) ? text_format("%s %s in the worst frame", saves, worst)
                                      : NULL;
    }
    bool costs = advice->mean_saving_ns < 0;
    const char *effect = costs ? text_format("adds %s to %s", mean, show_budget(group))
                               : text_format("%s %s of %s", saves, mean, show_budget(group));
    return worst_is_saved(advice) ? text_format("%s%s %s in the worst one", effect,
                                                costs ? " but saves" : ", and", worst)
                                  : effect;
}

static void say_yes(TextList *reason, const Group *group, const char *effect) {
    const Advice *advice = &group->advice;
    say(reason, "Pool with %s%s.", as_code(advice->fastest),
        advice->prewarmed ? ", pre-warmed" : "");
    if (advice->removes_pause) {
        say(reason, "That removes %s.", show_pause(advice));
    }
    if (effect) {
        say(reason, "It %s.", effect);
    }
    if (advice->extra_bytes > 0) {
        say(reason, "It takes %s more memory.", show_bytes(advice->extra_bytes));
    }
    TextList ties =
        LIST_FILTER(name, advice->ties,
                    !text_equal(*name, advice->allocator) && !text_equal(*name, advice->moving));
    // Stated costs are saved only by some of them, which the measured times do not show.
    if (ties.count > 0 && !(advice->stated_mean_ns > 0)) {
        say(reason, "It is not clearly ahead of %s.", join_code(ties));
    }
}

static void say_no(TextList *reason, const Group *group, const char *effect) {
    const Advice *advice = &group->advice;
    const char *pool = advice->ties.count > 0 ? "the best pool" : as_code(advice->fastest);
    const char *found =
        effect ? text_format("%s%s %s", pool, advice->prewarmed ? ", pre-warmed," : "", effect)
               : "no pool makes a clear difference";
    if (group->lower_bound) {
        say(reason,
            "Pooling may be worth it, as a trace does not show what constructors cost. On the "
            "allocations alone, %s.",
            found);
    } else if (advice->in_doubt) {
        say(reason,
            "This run can't tell whether pooling is worth it: %s seems to save %s%s, but "
            "that may be noise. Measure for longer.",
            as_code(advice->fastest),
            show_time(fmax(advice->mean_saving_ns, advice->worst_saving_ns)),
            advice->mean_saving_ns < advice->worst_saving_ns ? " in the worst frame" : " a frame");
    } else {
        say(reason, "Pooling is not worth it: %s.", found);
    }
}

static void say_how_modelled(TextList *reason, const Group *group) {
    const Advice *advice = &group->advice;
    TextList parts = TEXTS(
        text_format("the saving measured here is %s a frame", show_time(advice->measured_mean_ns)));
    if (group->slowdown > 0 && group->slowdown != 1) {
        LIST_PUSH(parts, text_format("your device multiplies it by %g", group->slowdown));
    }
    if (advice->stated_mean_ns > 0) {
        LIST_PUSH(parts, text_format("the costs that you stated add %s",
                                     show_time(advice->stated_mean_ns)));
    }
    say(reason, "That is modelled: %s.", text_join_and(parts));
}

static void say_break_even(TextList *reason, const Group *group) {
    const KindUse *kind = main_kind(group);
    const char *object = kind ? as_code(path_stem(kind->name)) : "object";
    if (kind && kind->note.site) {
        object = text_format("object from %s", as_code(kind->note.site));
    }
    say(reason, "%spooling pays once each %s costs %s to make and destroy.",
        group->advice.removes_pause ? "Pauses aside, " : "", object,
        show_rough_time(break_even_of(group)));
}

static void say_alternatives(TextList *reason, const Advice *advice) {
    if (advice->moving) {
        say(reason,
            "%s saves %s a frame, at a price: its objects move, so you keep handles to "
            "them instead of pointers.",
            as_code(advice->moving), show_time(advice->moving_saving_ns));
    }
    if (advice->allocator) {
        say(reason, "Linking %s saves %s a frame with no change to your code.",
            as_code(advice->allocator), show_time(advice->allocator_saving_ns));
    }
    if (advice->slower.count > 0) {
        say(reason, "%s %s slower than not pooling.", join_code(advice->slower),
            advice->slower.count == 1 ? "is" : "are");
    }
}

const char *advice_reason(const Group *group) {
    const Advice *advice = &group->advice;
    TextList reason = {0};
    if (!advice->fastest) {
        say(&reason, "There is no advice, as no suitable pool has results.");
    } else if (advice->pool) {
        say_yes(&reason, group, show_effect(group));
    } else {
        say_no(&reason, group, show_effect(group));
    }
    if (advice->fastest && advice->modelled) {
        say_how_modelled(&reason, group);
    }
    if (advice->pause_interval_ns > 0 && advice->pause_ns > 0 && !advice->removes_pause) {
        say(&reason, "Without a pool there is %s.", show_pause(advice));
    }
    if (break_even_of(group) > 0) {
        say_break_even(&reason, group);
    }
    if (advice->close_call && !advice->in_doubt) {
        say(&reason, "This is a close call, so another run may decide otherwise.");
    }
    say_alternatives(&reason, advice);
    return paragraph_of(reason);
}

static bool is_undecided(const Group *group) {
    const Advice *advice = &group->advice;
    return !advice->pool && (group->lower_bound || advice->in_doubt || !advice->fastest);
}

static const char *decision_word(const Group *group, bool pool) {
    const Advice *advice = &group->advice;
    if (!pool && is_undecided(group)) {
        return group->lower_bound ? "maybe" : "can't tell";
    }
    return text_format("%s%s", pool ? "yes" : "no",
                       advice->close_call && pool == advice->pool ? ", narrowly" : "");
}

// The saving that decided.
static void add_saving(Table *table, const Group *group) {
    const Advice *advice = &group->advice;
    const char *text = advice->fastest ? "nothing clear" : "";
    const char *least = group->lower_bound ? "at least " : "";
    double enough_ns = WORTHWHILE_BUDGET_SHARE * group_budget_ns(group);
    bool mean_decides = mean_is_sure(advice) && advice->mean_saving_ns >= enough_ns;
    if (advice->removes_pause) {
        text = text_format("%s pause every %s", show_rough_time(advice->pause_ns),
                           show_rough_time(advice->pause_interval_ns));
    } else if (advice->pool && !mean_decides) {
        text = text_format("%s%s in the worst frame", least, show_time(advice->worst_saving_ns));
    } else if (mean_is_sure(advice) && advice->mean_saving_ns > 0) {
        text = text_format("%s%s a frame", least, show_time(advice->mean_saving_ns));
    } else if (mean_is_sure(advice)) {
        text = "nothing";
    } else if (advice->pause_interval_ns > WORTHWHILE_PAUSE_INTERVAL_NS) {
        text = text_format("pauses only every %s", show_rough_time(advice->pause_interval_ns));
    }
    table_text(table, text_format("%s%s", text, advice->modelled ? " (modelled)" : ""));
}

static void add_break_even(Table *table, double nanoseconds) {
    table_shown(table, nanoseconds > 0 ? show_rough_time(nanoseconds) : "", nanoseconds);
}

static Table summary_table(GroupList groups, const char *title) {
    Table table = {.title = title,
                   .headers = TEXTS("game", "pool?", "with", "pre-warm", "saves", "break-even")};
    FOR_EACH (each, groups) {
        const Group *group = *each;
        const Advice *advice = &group->advice;
        double prewarm = 0;
        FOR_EACH (kind, group->kinds) {
            bool counts = main_kind(group) ? kind == main_kind(group) : kind->pool || !advice->pool;
            prewarm += counts ? kind->prewarm : 0;
        }
        bool is_open = advice->pool || group->lower_bound;
        table_row(&table, NULL);
        const char *name = group_name(groups, group);
        table_text(&table, group->lower_bound && main_kind(group)
                               ? text_format("%s: %s", name, main_kind(group)->name)
                               : name);
        table_text(&table, decision_word(group, advice->pool));
        table_tone(&table, advice->pool ? TONE_GOOD : TONE_PLAIN);
        table_text(&table, is_open ? advice->fastest : "");
        table_figure(&table, UNIT_COUNT, is_open ? prewarm : NAN);
        add_saving(&table, group);
        add_break_even(&table, break_even_of(group));
    }
    return table;
}

static const char *game_and_point(const Group *group) {
    return group->context.point ? text_format("%s with %s", group_game(group), point_phrase(group))
                                : group_game(group);
}

// "pays throughout", for the groups of one runtime.
static const char *where_it_pays(GroupList groups) {
    GroupList paying = LIST_FILTER(group, groups, (*group)->advice.pool);
    if (paying.count == 0) {
        return LIST_FIND(group, groups, is_undecided(*group)) ? "may or may not pay"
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

void add_summary(Document *document, const Run *run) {
    GroupList all = groups_of_part(run, NULL, NULL);
    if (!run_has_advice(run) || all.count == 0) {
        return;
    }
    document_named_paragraph(document, "decision",
                             all.count == 1 ? advice_reason(*all.items) : overall_decision(all));
    document_named_table(document, "summary",
                         summary_table(game_by_game(advised_groups(run)), NULL));
    GroupLists sweeps = swept_groups(run);
    FOR_EACH (sweep, sweeps) {
        if (sweep->count > LONGEST_SHORT_SWEEP) {
            document_named_table(document, text_format("advice-%s", sweep->items[0]->scenario),
                                 summary_table(*sweep, game_name(all, *sweep->items)));
        }
    }
    if (all.count > 1) {
        document_paragraph(document,
                           text_format("A pool pays when it saves %s of a frame or removes "
                                       "a pause. The break-even is what an object must "
                                       "cost to make and destroy for a pool to save that.",
                                       show_percent(WORTHWHILE_BUDGET_SHARE)));
    }
}

Table prewarm_table(GroupList groups) {
    Table table = {.title = "Objects to pre-warm",
                   .headers = TEXTS("kind", "game", "pool?", "pre-warm", "for 99% of frames",
                                    "break-even", "made in")};
    FOR_EACH (group, groups) {
        KindList kinds = kinds_in_order(*group);
        bool traced = (*group)->lower_bound;
        FOR_EACH (each, kinds) {
            const KindUse *kind = *each;
            table_row(&table, NULL);
            table_text(&table, kind->name);
            table_text(&table, groups.count > 1 ? group_name(groups, *group) : "");
            table_text(&table, traced ? "" : decision_word(*group, kind->pool));
            table_tone(&table, kind->pool ? TONE_GOOD : TONE_PLAIN);
            table_figure(&table, UNIT_COUNT, kind->prewarm);
            // A percentile of the frames played says nothing of a peak that lies outside them.
            table_figure(&table, UNIT_COUNT,
                         traced || kind->prewarm > kind->peak_live ? NAN : kind->p99_live);
            add_break_even(&table, kind->break_even_ns);
            table_text(&table, kind->note.site);
        }
    }
    return table_pruned(table);
}

void add_code(Document *document, GroupList groups, const Group *group, size_t most) {
    const Advice *advice = &group->advice;
    KindList kinds =
        LIST_FILTER(kind, kinds_in_order(group), (*kind)->code && ((*kind)->pool || !advice->pool));
    bool loses = !advice->pool && advice->mean_is_clear && advice->mean_saving_ns < 0;
    if (kinds.count == 0 || !advice->fastest || loses) {
        return;
    }
    Buffer code = {0};
    for (size_t i = 0; i < kinds.count && i < most; ++i) {
        // The lines before the first blank one are the same for all kinds.
        const char *own = i > 0 ? strstr(kinds.items[i]->code, "\n\n") : NULL;
        buffer_add(&code, own ? own + 1 : kinds.items[i]->code);
    }
    const char *lead = advice->pool ? "To pool with" : "If you do pool, use";
    const char *rest =
        text_format(" (%zu of %zu kinds; `summary.json` has the rest)", most, kinds.count);
    document_paragraph(document, text_format("%s %s%s:", lead, as_code(advice->fastest),
                                             kinds.count > most ? rest : ""));
    const char *language = declaration_language(group, code.chars);
    document_add(document, text_format("code-%s", group_key(groups, group)),
                 (Block){.type = BLOCK_CODE, .text = code.chars, .language = language});
}
