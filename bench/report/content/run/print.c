// A run in the terminal: the answer, and as much detail as fits one screen.
#include <stdlib.h>

#include "report/content/run/advice.h"
#include "report/content/run/answers.h"
#include "report/content/run/cautions.h"
#include "report/content/run/games.h"
#include "report/content/run/micro.h"
#include "report/content/run/own_game.h"
#include "report/content/run/report.h"
#include "report/content/run/words.h"
#include "report/render/terminal.h"

// Of 60: a sentence on micro may follow, and the command adds where the report is.
enum { MAX_LINES = 55, MAX_LISTED_KINDS = 8, MAX_DECLARED_KINDS = 4 };

static size_t lines_of(const Document *document) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    if (!stream) {
        die(STATUS_CANNOT_TELL, "out of memory");
    }
    document_print(document, stream);
    fclose(stream);
    size_t lines = 0;
    for (size_t i = 0; i < length; ++i) {
        lines += text[i] == '\n';
    }
    free(text);
    return lines;
}

// Takes back the blocks after the first `kept` if there is no room for them.
static bool keep_if_it_fits(Document *document, size_t kept) {
    bool fits = lines_of(document) <= MAX_LINES;
    document->blocks.count = fits ? document->blocks.count : kept;
    return fits;
}

static bool offer_table(Document *document, Table table) {
    size_t kept = document->blocks.count;
    document_table(document, table);
    return keep_if_it_fits(document, kept);
}

static Table own_pools_table(const Run *run, GroupList groups) {
    TextList own = LIST_MAP(TextList, note, run->strategies, note->option ? note->name : NULL);
    Table table = points_table(groups, (TextList){0});
    table.rows = LIST_FILTER(row, table.rows, text_list_has(own, row->strategy));
    return table;
}

static void add_lone_game(Document *document, const Run *run, GroupList groups) {
    const Group *group = groups.items[0];
    document_paragraph(document, finding_of_game(group));
    Table kinds = prewarm_table(groups);
    if (kinds.rows.count > MAX_LISTED_KINDS) {
        kinds.title =
            text_format("%s (the report has all %zu kinds)", kinds.title, kinds.rows.count);
        kinds.rows.count = MAX_LISTED_KINDS;
    }
    // The terminal has no room for these, and the report has them.
    kinds = table_without(kinds, TEXTS("for 99% of frames", "create, destroy, reuse", "made in"));
    if (group->kinds.count > 1 || group->lower_bound) {
        document_table(document, kinds);
    }
    document_table(document, ranking_table(group));
    size_t kept = document->blocks.count;
    for (size_t most = MAX_DECLARED_KINDS; most > 0 && document->blocks.count == kept; --most) {
        add_code(document, run, groups, group, most);
        keep_if_it_fits(document, kept);
    }
    offer_table(document, memory_table(group));
}

// Beside games, the table is worth its room only if something in it is clear.
static void add_micro(Document *document, const Run *run, GroupList cells, bool alone) {
    document_paragraph(document, finding_of_micro(run, cells));
    if (alone) {
        document_table(document, micro_ranking_table(run, cells));
    } else if (LIST_FIND(standing, micro_standings(run, cells),
                         standing->faster + standing->slower > 0)) {
        offer_table(document, micro_ranking_table(run, cells));
    }
}

void report_print(const Run *run) {
    Document document = {.code_spans = true};
    if (run_is_own_game(run)) {
        add_own_game(&document, run, false);
        document_print(&document, stdout);
        return;
    }
    TextList warnings = warnings_of(run);
    FOR_EACH (warning, warnings) {
        document_paragraph(&document, *warning);
    }
    add_summary(&document, run, true);
    FOR_EACH (scene, run->own.scenes) {
        add_reuse(&document, scene);
    }
    FOR_EACH (study, run->studies) {
        document_paragraph(&document, study->question);
        document_list(&document, study->answer);
    }
    document_list(&document, LIST_CONCAT(cautions_of(run), run->cautions));
    GroupList groups = groups_of_part(run, NULL, NULL);
    if (groups.count == 1) {
        add_lone_game(&document, run, groups);
    } else if (!offer_table(&document, points_table(groups, (TextList){0}))) {
        offer_table(&document, own_pools_table(run, groups));
    }
    add_micro(&document, run, cells_of_part(run, NULL, NULL), groups.count == 0);
    // Several studies' tables would push their answers off the screen.
    const Study *study = run->studies.items;
    for (size_t i = 0; run->studies.count == 1 && i < study->parts.count; ++i) {
        const StudyPart *part = &study->parts.items[i];
        for (AnswerTable which = 0; which < ANSWER_TABLES; ++which) {
            offer_table(&document, answer_table(run, study, part, which));
        }
        offer_table(&document, micro_ranking_table(run, cells_of_part(run, study, part)));
    }
    document_print(&document, stdout);
}
