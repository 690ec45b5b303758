// The order of a run's report. Its sentences, tables and charts come from report/run/.
#include "report/content/run/report.h"

#include "base/units.h"
#include "model/readings.h"
#include "report/content/run/advice_blocks.h"
#include "report/content/run/alt_text.h"
#include "report/content/run/cautions.h"
#include "report/content/run/findings.h"
#include "report/content/run/frame_charts.h"
#include "report/content/run/method.h"
#include "report/content/run/metric_charts.h"
#include "report/content/run/micro_charts.h"
#include "report/content/run/micro_tables.h"
#include "report/content/run/misuse_blocks.h"
#include "report/content/run/scenario_charts.h"
#include "report/content/run/tables.h"

enum { MAX_TABLE_ROWS = 120 };

// Where there was nothing to rank, the alt text just tells the figures.
static void add_chart(Document *document, Chart chart) {
    chart.alt = chart.alt ? chart.alt : alt_text_of(&chart);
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
    document_table(document, table);
    document_name(document, name);
    if (rows > MAX_TABLE_ROWS) {
        document_paragraph(document, text_format("These are the first %d of %zu rows; summary.json "
                                                 "and poolbench export have them all.",
                                                 MAX_TABLE_ROWS, rows));
    }
}

// With a heading, unless that is null.
static void add_list(Document *document, const char *heading, TextList items, const char *name) {
    if (heading && items.count > 0) {
        document_heading(document, 2, heading);
    }
    document_list(document, items);
    document_name(document, name);
}

static TextList first_answers(const Run *run) {
    TextList answers = {0};
    FOR_EACH (study, run->studies) {
        if (study->answer.count > 0) {
            LIST_PUSH(answers, text_format("%s: %s", study->name, study->answer.items[0]));
        }
    }
    return answers;
}

static void add_opening(Document *document, const Run *run) {
    add_list(document, NULL, warnings_of(run), "warnings");
    advice_add(document, run, false);
    add_list(document, "Findings", findings_of(run), "findings");
    // A lone study follows at once, with its whole answer.
    if (run->studies.count > 1 || groups_of_part(run, NULL, NULL).count > 0) {
        add_list(document, "Answers of the studies", first_answers(run), "answers");
    }
    add_list(document, "Cautions", cautions_of(run), "cautions");
}

static void add_scenario(Document *document, const Run *run, const Group *group, const char *name) {
    document_heading(document, 3, name);
    document_paragraph(document,
                       text_format("At %g frames a second, a budget of %s, with %s.", group->fps,
                                   show_time(group_budget_ns(group)), params_show(group->params)));
    add_table(document, ranking_table(group, false), text_format("ranking-%s", name));
    add_charts(document, frame_charts(run, group, name));
    advice_add_unadvised_code(document, run, group);
}

static void add_scenarios(Document *document, const Run *run) {
    GroupList groups = plain_groups(run);
    if (groups.count == 0) {
        return;
    }
    document_heading(document, 2, "Time");
    add_chart(document, overview_chart(run, groups));
    add_chart(document, ratios_chart(run, groups));
    add_chart(document, tails_chart(run, groups));
    document_heading(document, 2, "Memory");
    add_chart(document, memory_chart(run, groups));
    add_chart(document, allocations_chart(run, groups));
    document_heading(document, 2, "Scenarios");
    FOR_EACH (group, groups) {
        add_scenario(document, run, *group, group_name(groups, *group));
    }
    document_heading(document, 2, "The whole process");
    add_chart(document, cold_chart(run, groups));
    add_table(document, process_table(groups), "cold");
}

static void add_points(Document *document, const Run *run, GroupList groups, TextList metrics,
                       const char *name, const char *setting) {
    add_charts(document, metric_charts(run, groups, metrics, name, setting));
    add_table(document, points_table(groups, metrics, false), name);
}

static void add_sweeps(Document *document, const Run *run) {
    GroupLists sweeps = swept_groups(run);
    FOR_EACH (sweep, sweeps) {
        const Group *first = sweep->items[0];
        document_heading(
            document, 2,
            text_format("Sweep: %s by %s", first->scenario, text_join_and(swept_keys(first))));
        add_points(document, run, *sweep, TEXTS("ratio", "frame", "worst_frame", "peak_bytes"),
                   text_format("sweep-%s", first->scenario), NULL);
    }
}

static void add_cells(Document *document, const Run *run, CellList cells, const char *name) {
    add_charts(document, micro_charts(run, cells, name));
    add_table(document, micro_ranking_table(cells), name);
    add_table(document, micro_pair_table(run, cells), text_format("%s-duel", name));
    Table every_cell = micro_cells_table(cells);
    if (every_cell.rows.count <= MAX_TABLE_ROWS) {
        add_table(document, every_cell, text_format("%s-cells", name));
    }
}

static void add_misuse(Document *document, const Run *run) {
    add_chart(document, misuse_chart(run));
    add_table(document, misuse_table(run, false, false), "misuse-unchecked");
    add_table(document, misuse_table(run, true, false), "misuse-checked");
}

static void add_part(Document *document, const Run *run, const Study *study,
                     const StudyPart *part) {
    GroupList groups = groups_of_part(run, study, part);
    CellList cells = cells_of_part(run, study, part);
    const char *name = text_format("%s-%s", study->name, part->name);
    if (study->parts.count > 1 && groups.count + cells.count > 0) {
        document_heading(document, 3, part->title);
    }
    add_points(document, run, groups, part->chart.count > 0 ? part->chart : TEXTS("ratio"), name,
               text_format("%s.", part->title));
    FOR_EACH (group, groups) {
        const char *threads = finding_of_threads(*group);
        if (threads) {
            document_paragraph(document, threads);
            break;
        }
    }
    add_cells(document, run, cells, groups.count > 0 ? text_format("%s-micro", name) : name);
}

static void add_studies(Document *document, const Run *run) {
    bool misuse_shown = run->misuse.count == 0;
    FOR_EACH (study, run->studies) {
        document_heading(document, 2, text_format("Study: %s", study->name));
        document_paragraph(document, study->question);
        document_name(document, text_format("question-%s", study->name));
        add_list(document, NULL, study->answer, text_format("answer-%s", study->name));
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
        add_misuse(document, run);
    }
}

Document report_document(const Run *run) {
    Document document = {.title = "Object pools, measured",
                         .subtitle =
                             text_format("%s%s%.10s", machine_show(&run->machine),
                                         run->date ? ", " : "", run->date ? run->date : "")};
    add_opening(&document, run);
    add_scenarios(&document, run);
    add_sweeps(&document, run);
    CellList cells = cells_of_part(run, NULL, NULL);
    if (cells.count > 0) {
        document_heading(&document, 2, "Acquire and release");
        add_cells(&document, run, cells, "micro");
    }
    add_studies(&document, run);
    method_add(&document, run);
    return document;
}

void report_write(const Run *run, const char *folder) {
    Document document = report_document(run);
    document_write(&document, folder);
}
