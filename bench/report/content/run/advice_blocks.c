#include "report/content/run/advice_blocks.h"

#include <string.h>

#include "report/content/run/scope.h"
#include "report/content/run/words.h"

// A longer sweep gets one sentence and a table, not a paragraph for each point.
enum { MAX_SPOKEN_POINTS = 3, MAX_NAMED = 4 };
enum { MAX_DECLARED = 16, MAX_DECLARED_BRIEFLY = 4 };

typedef LIST_OF(const KindUse *) AdviceList;

static AdviceList advice_for(const Run *run, const Group *group) {
    (void)run;
    AdviceList found = {0};
    FOR_EACH (kind, group->kinds) {
        LIST_PUSH(found, kind);
    }
    return found;
}

static AdviceList pooled_kinds(AdviceList all) {
    AdviceList pooled = {0};
    FOR_EACH (advice, all) {
        if ((*advice)->pool) {
            LIST_PUSH(pooled, *advice);
        }
    }
    return pooled;
}

static GroupList spoken_groups(const Run *run) {
    GroupList groups = plain_groups(run);
    GroupLists sweeps = swept_groups(run);
    FOR_EACH (sweep, sweeps) {
        for (size_t i = 0; i < sweep->count && sweep->count <= MAX_SPOKEN_POINTS; ++i) {
            LIST_PUSH(groups, sweep->items[i]);
        }
    }
    return groups;
}

static const char *full_name(GroupList groups, const Group *group) {
    return group->context.point ? group_label(group) : group_name(groups, group);
}

// `where` is "in" for scenarios and "at" for the points of a sweep.
static const char *overall_decision(const Run *run, GroupList groups, const char *where) {
    TextList worthwhile = {0};
    TextList others = {0};
    FOR_EACH (group, groups) {
        AdviceList pooled = pooled_kinds(advice_for(run, *group));
        const char *name = group_name(groups, *group);
        if (pooled.count > 0) {
            LIST_PUSH(worthwhile, text_format("%s (with %s)", name, (*group)->advice.fastest));
        } else {
            LIST_PUSH(others, name);
        }
    }
    TextList sentences = {0};
    if (worthwhile.count > 0) {
        LIST_PUSH(sentences, text_format("Pool %s %s.", where, join_some(worthwhile, MAX_NAMED)));
    }
    if (others.count > 0) {
        LIST_PUSH(sentences,
                  text_format("Do not pool %s %s.", where, join_some(others, MAX_NAMED)));
    }
    return text_join(sentences, " ");
}

static Table sweep_table(const Run *run, GroupList sweep) {
    Table table = {.title = text_format("%s, point by point", sweep.items[0]->scenario),
                   .headers = TEXTS("point", "advice", "best pool", "mean saving", "worst saving",
                                    "extra memory", "pre-warm")};
    FOR_EACH (group, sweep) {
        AdviceList all = advice_for(run, *group);
        if (all.count == 0) {
            continue;
        }
        double prewarm = 0;
        FOR_EACH (advice, all) {
            prewarm += (*advice)->prewarm;
        }
        table_row(&table, NULL);
        table_text(&table, (*group)->context.point);
        table_text(&table, pooled_kinds(all).count > 0 ? "pool" : "do not pool");
        table_text(&table, (*group)->advice.fastest);
        table_number(&table, UNIT_NANOSECONDS, (*group)->advice.mean_saving_ns);
        table_number(&table, UNIT_NANOSECONDS, (*group)->advice.worst_saving_ns);
        table_number(&table, UNIT_BYTES, (*group)->advice.extra_bytes);
        table_number(&table, UNIT_COUNT, prewarm);
    }
    return table;
}

static Table capacity_table(const Run *run, GroupList groups) {
    Table table = {.title = "Objects to pre-warm",
                   .headers = TEXTS("scenario", "kind", "advice", "peak", "for 99% of frames")};
    FOR_EACH (group, groups) {
        AdviceList all = advice_for(run, *group);
        FOR_EACH (each, all) {
            const KindUse *advice = *each;
            table_row(&table, NULL);
            table_text(&table, full_name(groups, *group));
            table_text(&table, advice->name);
            table_text(&table, advice->pool ? (*group)->advice.fastest : "do not pool");
            table_tone(&table, advice->pool ? TONE_GOOD : TONE_PLAIN);
            table_number(&table, UNIT_COUNT, advice->prewarm);
            table_number(&table, UNIT_COUNT, advice->p99_live);
        }
    }
    return table;
}

// All kinds of a group use one pool, so the lines that include it are needed once.
static const char *after_includes(const char *code) {
    while ((*code == '#' || text_starts_with(code, "//")) && strchr(code, '\n')) {
        code = strchr(code, '\n') + 1;
    }
    return code;
}

static void add_code(Document *document, const char *name, const char *pool, AdviceList kinds,
                     size_t most) {
    if (kinds.count == 0 || !kinds.items[0]->code) {
        return;
    }
    Buffer code = {0};
    for (size_t i = 0; i < kinds.count && i < most; ++i) {
        const char *own = kinds.items[i]->code ? kinds.items[i]->code : "";
        buffer_add(&code, i > 0 ? after_includes(own) : own);
    }
    if (kinds.count > most) {
        buffer_printf(&code, "// summary.json has %s.\n", counted(kinds.count - most, "more kind"));
    }
    document_paragraph(document,
                       text_format(kinds.items[0]->pool ? "To pool %s with %s, sized for the peak:"
                                                        : "If you pool %s anyway, with %s:",
                                   name, pool));
    document_code(document, text_starts_with(buffer_text(&code), "// C++") ? "cpp" : "c",
                  buffer_text(&code));
    document_name(document, text_format("code-%s", name));
}

// The user asked about one thing, so its code is wanted whatever the decision.
static bool shows_any_code(const Run *run) {
    return spoken_groups(run).count == 1;
}

void advice_add(Document *document, const Run *run, bool brief) {
    if (!run_has_advice(run)) {
        return;
    }
    GroupList groups = spoken_groups(run);
    GroupLists sweeps = swept_groups(run);
    TextList decisions = {0};
    FOR_EACH (group, groups) {
        AdviceList all = advice_for(run, *group);
        if (all.count > 0) {
            LIST_PUSH(decisions,
                      text_format("%s: %s", full_name(groups, *group), (*group)->advice.reason));
        }
    }
    FOR_EACH (sweep, sweeps) {
        if (sweep->count > MAX_SPOKEN_POINTS) {
            LIST_PUSH(decisions, text_format("%s: %s", sweep->items[0]->scenario,
                                             overall_decision(run, *sweep, "at")));
        }
    }
    text_list_add_all(&decisions, run->cautions);
    document_heading(document, 2, "Advice");
    GroupList plain = plain_groups(run);
    if (plain.count > 1) {
        document_paragraph(document, overall_decision(run, plain, "in"));
        document_name(document, "decision");
    }
    document_list(document, decisions);
    document_name(document, "advice");
    document_table(document, capacity_table(run, groups));
    document_name(document, "prewarm");
    FOR_EACH (sweep, sweeps) {
        if (sweep->count > MAX_SPOKEN_POINTS) {
            document_table(document, sweep_table(run, *sweep));
            document_name(document, text_format("advice-%s", sweep->items[0]->scenario));
        }
    }
    FOR_EACH (group, groups) {
        AdviceList all = advice_for(run, *group);
        AdviceList pooled = pooled_kinds(all);
        add_code(document, full_name(groups, *group), (*group)->advice.fastest,
                 pooled.count == 0 && shows_any_code(run) ? all : pooled,
                 brief ? MAX_DECLARED_BRIEFLY : MAX_DECLARED);
    }
}

void advice_add_unadvised_code(Document *document, const Run *run, const Group *group) {
    AdviceList all = advice_for(run, group);
    if (pooled_kinds(all).count == 0 && !shows_any_code(run)) {
        add_code(document, group_name(plain_groups(run), group), group->advice.fastest, all,
                 MAX_DECLARED);
    }
}
