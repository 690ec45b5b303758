// The order of a run's report: the answer, then each runtime's games, the studies and the method.
#include "report/content/run/report.h"

#include "model/readings.h"
#include "report/content/run/advice.h"
#include "report/content/run/answers.h"
#include "report/content/run/captions.h"
#include "report/content/run/cautions.h"
#include "report/content/run/declaration.h"
#include "report/content/run/games.h"
#include "report/content/run/labels.h"
#include "report/content/run/micro.h"
#include "report/content/run/misuse.h"
#include "report/content/run/own_game.h"
#include "report/content/run/words.h"

enum { MAX_TABLE_ROWS = 150, MAX_DECLARED_KINDS = 16 };

void run_describe(Run *run) {
    run->cautions = growing_costs(run);
    FOR_EACH (group, run->groups) {
        if (group->advice.given) {
            group->advice.reason = without_code_marks(
                run_is_own_game(run) ? own_game_reason(run) : advice_reason(run, group));
            FOR_EACH (kind, group->kinds) {
                kind->code = lines_to_paste(run, group, kind);
            }
        }
    }
    FOR_EACH (study, run->studies) {
        study->answer = study_answer(run, study);
    }
}

static void add_chart(Document *document, Chart chart) {
    chart.panels = LIST_FILTER(panel, chart.panels, panel->series.count > 0);
    chart.alt_only = chart.alt_only || !chart.alt;
    chart.alt = without_code_marks(chart.alt ? chart.alt : alt_text_of(&chart));
    document_chart(document, chart);
}

static void add_charts(Document *document, Charts charts) {
    FOR_EACH (chart, charts) {
        add_chart(document, *chart);
    }
}

static void add_table(Document *document, Table table, const char *name) {
    size_t rows = table.rows.count;
    table.rows.count = rows < MAX_TABLE_ROWS ? rows : MAX_TABLE_ROWS;
    document_named_table(document, name, table);
    if (rows > MAX_TABLE_ROWS) {
        document_paragraph(document, text_format("These are the first %d of %zu rows; `poolbench "
                                                 "export` gives them all.",
                                                 MAX_TABLE_ROWS, rows));
    }
}

// What the report says game by game and study by study, gathered for those who write docs.
static void add_digests(Document *document, const Run *run) {
    GroupList groups = run_has_advice(run) ? advised_groups(run) : (GroupList){0};
    TextList reasons =
        LIST_MAP(TextList, group, groups,
                 text_format("%s: %s", group_name(groups, *group), advice_reason(run, *group)));
    document_named_list(document, "advice", reasons);
    document_named_table(document, "prewarm", prewarm_table(groups));
    TextList answers = {0};
    FOR_EACH (study, run->studies) {
        say(&answers, "%s %s", study->question, text_join(study->answer, " "));
    }
    document_named_list(document, "answers", answers);
}

// What each strategy of a runtime is.
static Params terms_of(const Run *run, const char *runtime) {
    Params terms = {0};
    FOR_EACH (note, run->strategies) {
        if (text_equal(note->runtime, runtime) && !note->option) {
            params_set(&terms, note->name, note->summary);
        }
    }
    return terms;
}

// The first table names them before the reader has met them.
static TextList advised_pools(const Run *run) {
    GroupList groups = advised_groups(run);
    TextList lines = {0};
    TextList summaries = {0};
    FOR_EACH (group, groups) {
        const char *name = (*group)->advice.best;
        const char *summary = params_text(terms_of(run, (*group)->runtime), name);
        if (is_advised(&(*group)->advice.decision) && summary &&
            !text_list_has(summaries, summary)) {
            LIST_PUSH(summaries, summary);
            LIST_PUSH(lines,
                      text_format("%s in %s: %s", as_code(name), runtime_name(*group), summary));
        }
    }
    return lines;
}

static Table studies_table(const Run *run) {
    Table table = {.headers = TEXTS("study", "question")};
    FOR_EACH (study, run->studies) {
        table_row(&table, NULL);
        LIST_LAST(table.rows)->link = study->name;
        table_text(&table, study->name);
        table_text(&table, without_code_marks(study->question));
    }
    return table;
}

static void add_opening(Document *document, const Run *run) {
    document_named_list(document, "warnings", warnings_of(run));
    add_summary(document, run, false);
    document_named_list(document, "advised-pools", advised_pools(run));
    if (document->folded && groups_of_part(run, NULL, NULL).count == 0) {
        document_table(document, studies_table(run));
    }
    add_chart(document, headline_chart(run, plain_groups(run)));
    if (document->with_extras) {
        add_digests(document, run);
    }
    TextList findings = without_nulls(TEXTS(finding_of_extremes(groups_of_part(run, NULL, NULL)),
                                            finding_of_micro(run, cells_of_part(run, NULL, NULL))));
    LIST_APPEND(findings, run->cautions);
    TextList cautions = cautions_of(run);
    if (findings.count + cautions.count > 0) {
        document_heading(document, 2, "Worth knowing");
    }
    document_named_list(document, "findings", findings);
    // A marker in a user's docs must not fail because a run has nothing to warn of.
    bool is_empty = cautions.count == 0 && document->with_extras;
    document_named_list(document, "cautions",
                        is_empty ? TEXTS("This run has no cautions.") : cautions);
}

static void add_game(Document *document, const Run *run, GroupList groups, const Group *group) {
    const char *key = group_key(groups, group);
    document_linked_heading(document, 3, group_name(groups, group), TEXTS(group_link(group)));
    if (group->advice.given) {
        // That of a lone game opens the report.
        document_named_paragraph(
            document, text_format("advice-%s", key),
            LIST_FIND(other, run->groups, other != group && !group_is_micro(other))
                ? advice_reason(run, group)
                : NULL);
        add_table(document, prewarm_table(only_group(group)), text_format("prewarm-for-%s", key));
        add_table(document, evidence_table(group), text_format("evidence-%s", key));
        add_code(document, run, groups, group, MAX_DECLARED_KINDS);
    }
    add_table(document, ranking_table(group), text_format("ranking-%s", key));
    add_table(document, memory_table(group), text_format("memory-%s", key));
    document_named_paragraph(document, text_format("findings-%s", key), finding_of_game(group));
    add_charts(document, frame_charts(run, groups, group));
    document_paragraph(document, text_format("Played at %g frames a second, with %s.", group->fps,
                                             as_code(params_show(group->params))));
}

static void add_runtime(Document *document, const Run *run, GroupList all, GroupList groups) {
    const char *runtime = groups.items[0]->runtime;
    const char *suffix = runtime && groups.count < all.count ? runtime : "";
    document->terms = terms_of(run, runtime);
    document_heading(document, 2, text_format("In %s", runtime_title(run, runtime)));
    FOR_EACH (group, groups) {
        add_game(document, run, all, *group);
    }
    document_heading(document, 3, "The pools compared");
    Charts charts = game_charts(run, groups);
    FOR_EACH (chart, charts) {
        chart->name = text_format("%s-%s", chart->name, suffix);
        // With several runtimes, the overview would repeat the ratios for each.
        if (document->with_extras || !*suffix || chart != charts.items) {
            add_chart(document, *chart);
        }
    }
    if (!runtime) {
        Chart cold = metric_chart(run, groups, METRIC_COLD, "cold", "From start to exit");
        cold.subtitle = "These were timed one after another, so small differences mean little.";
        add_chart(document, cold);
        add_table(document, process_table(groups), "cold");
    }
}

static void add_points(Document *document, const Run *run, GroupList groups, TextList metrics,
                       const char *name, const char *title) {
    document->terms = terms_of(run, groups.count > 0 ? groups.items[0]->runtime : NULL);
    add_charts(document, metric_charts(run, groups, metrics, name, title));
    add_table(document, points_table(groups, metrics), name);
}

static void add_sweep(Document *document, const Run *run, GroupList sweep) {
    const Group *first = sweep.items[0];
    const char *title = text_format("%s, from %s to %s", game_name(sweep, first),
                                    point_phrase(first), point_phrase(*LIST_LAST(sweep)));
    document_linked_heading(document, 2, title,
                            LIST_MAP(TextList, group, sweep, group_link(*group)));
    add_points(document, run, sweep,
               TEXTS("ratio", "frame", first->runtime ? "pause" : "worst_frame", "peak_bytes"),
               text_format("sweep-%s", first->scenario), title);
    if (sweep.count > LONGEST_SHORT_SWEEP) {
        return;
    }
    GroupList advised = advised_groups(run);
    FOR_EACH (group, sweep) {
        document_linked_heading(document, 3, group_name(advised, *group),
                                TEXTS(group_link(*group)));
        document_paragraph(document, (*group)->advice.given ? advice_reason(run, *group) : NULL);
        document_table(document, prewarm_table(only_group(*group)));
        document_table(document, evidence_table(*group));
        add_code(document, run, advised, *group, MAX_DECLARED_KINDS);
    }
}

static void add_cells(Document *document, const Run *run, GroupList cells, const char *name) {
    if (cells.count == 0) {
        return;
    }
    document->terms = terms_of(run, NULL);
    add_charts(document, micro_charts(run, cells, name));
    add_table(document, micro_ranking_table(run, cells), name);
    add_table(document, micro_rival_table(run, cells), text_format("%s-duel", name));
    if (document->with_extras) {
        document_named_table(document, text_format("%s-cells", name), micro_cells_table(cells));
    }
}

static void add_misuse(Document *document, const Run *run) {
    add_chart(document, misuse_chart(run));
    if (document->with_extras) {
        document_named_table(document, "misuse-unchecked", misuse_table(run, false));
        document_named_table(document, "misuse-checked", misuse_table(run, true));
    }
}

static void add_part(Document *document, const Run *run, const Study *study,
                     const StudyPart *part) {
    GroupList groups = groups_of_part(run, study, part);
    GroupList cells = cells_of_part(run, study, part);
    const char *name = text_format("%s-%s", study->name, part->name);
    if (study->parts.count > 1 && groups.count + cells.count > 0) {
        document_heading(document, 3, part->title);
    }
    for (AnswerTable which = 0; which < ANSWER_TABLES; ++which) {
        add_table(document, answer_table(run, study, part, which),
                  text_format("%s-%s", name, ANSWER_SUFFIXES[which]));
    }
    add_points(document, run, groups, part->chart.count > 0 ? part->chart : TEXTS("ratio"), name,
               part->title);
    if (LIST_FIND(group, groups, (*group)->threaded)) {
        document_paragraph(document, "With threads, the times are the main thread's alone.");
    }
    add_cells(document, run, cells, groups.count > 0 ? text_format("%s-micro", name) : name);
}

static void add_studies(Document *document, const Run *run) {
    bool misuse_shown = run->misuse.count == 0;
    FOR_EACH (study, run->studies) {
        document_linked_heading(document, 2, text_format("Study: %s", study->name),
                                TEXTS(study->name));
        document_named_paragraph(document, text_format("question-%s", study->name),
                                 study->question);
        document_named_list(document, text_format("answer-%s", study->name), study->answer);
        FOR_EACH (part, study->parts) {
            add_part(document, run, study, part);
        }
        if (!misuse_shown && text_equal(study->name, "misuse")) {
            add_misuse(document, run);
            misuse_shown = true;
        }
    }
    if (!misuse_shown) {
        document_heading(document, 2, "Misuse");
        document_list(document, misuse_findings(run));
        add_misuse(document, run);
    }
}

static void add_sections(Document *document, const Run *run) {
    add_opening(document, run);
    FOR_EACH (scene, run->own.scenes) {
        document_heading(document, 2, "Reusing your scene");
        add_reuse(document, scene);
    }
    GroupList plain = plain_groups(run);
    GroupLists runtimes = groups_by_runtime(plain);
    FOR_EACH (groups, runtimes) {
        add_runtime(document, run, plain, *groups);
    }
    GroupLists sweeps = swept_groups(run);
    FOR_EACH (sweep, sweeps) {
        add_sweep(document, run, *sweep);
    }
    GroupList cells = cells_of_part(run, NULL, NULL);
    if (cells.count > 0) {
        document_heading(document, 2, "Acquire and release alone, in C");
        add_cells(document, run, cells, "micro");
    }
    add_studies(document, run);
    document->terms = (Params){0};
    add_method(document, run);
}

static Document document_of(const Run *run, bool with_extras) {
    Document document = {.title = "Object pools, measured",
                         .subtitle = text_format("%s%s%.10s", machine_show(&run->machine),
                                                 run->date ? ", " : "", run->date ? run->date : ""),
                         .code_spans = true,
                         .with_extras = with_extras,
                         .folded = plain_groups(run).count + swept_groups(run).count > 0 ||
                                   run->studies.count > 1};
    if (run_is_own_game(run)) {
        add_own_game(&document, run, true);
    } else {
        add_sections(&document, run);
    }
    Params colours = {0};
    FOR_EACH (note, run->strategies) {
        if (note->colour) {
            params_set(&colours, note->name, note->colour);
        }
    }
    FOR_EACH (block, document.blocks) {
        block->chart.colours = colours;
    }
    return document;
}

Document report_document(const Run *run) {
    return document_of(run, true);
}

void report_write(const Run *run, const char *folder) {
    Document document = document_of(run, false);
    document_write(&document, folder);
}
