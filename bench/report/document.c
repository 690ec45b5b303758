#include "report/document.h"

void document_heading(Document *document, int level, const char *text) {
    LIST_PUSH(document->blocks, (Block){.type = BLOCK_HEADING, .text = text, .level = level});
}

void document_paragraph(Document *document, const char *text) {
    LIST_PUSH(document->blocks, (Block){.type = BLOCK_PARAGRAPH, .text = text});
}

void document_list(Document *document, TextList items) {
    if (items.count > 0) {
        LIST_PUSH(document->blocks, (Block){.type = BLOCK_LIST, .items = items});
    }
}

void document_code(Document *document, const char *language, const char *code) {
    LIST_PUSH(document->blocks, (Block){.type = BLOCK_CODE, .text = code, .language = language});
}

void document_table(Document *document, Table table) {
    if (table.rows.count > 0) {
        LIST_PUSH(document->blocks, (Block){.type = BLOCK_TABLE, .table = table});
    }
}

static bool has_chart(const Document *document, const char *name) {
    FOR_EACH (block, document->blocks) {
        if (block->type == BLOCK_CHART && text_equal(block->chart.name, name)) {
            return true;
        }
    }
    return false;
}

void document_chart(Document *document, Chart chart) {
    if (chart.panels.count == 0) {
        return;
    }
    const char *first_choice = chart_name(chart.name);
    chart.name = first_choice;
    for (int attempt = 2; has_chart(document, chart.name); ++attempt) {
        chart.name = text_format("%s-%d", first_choice, attempt);
    }
    chart.alt = chart.alt ? chart.alt : chart.title;
    LIST_PUSH(document->blocks, (Block){.type = BLOCK_CHART, .chart = chart});
}
