#include "report/document/document.h"

static void add(Document *document, Block block, bool empty) {
    document->left_out = empty;
    if (!empty) {
        LIST_PUSH(document->blocks, block);
    }
}

void document_heading(Document *document, int level, const char *text) {
    add(document, (Block){.type = BLOCK_HEADING, .text = text, .level = level}, false);
}

void document_paragraph(Document *document, const char *text) {
    add(document, (Block){.type = BLOCK_PARAGRAPH, .text = text}, false);
}

void document_list(Document *document, TextList items) {
    add(document, (Block){.type = BLOCK_LIST, .items = items}, items.count == 0);
}

void document_code(Document *document, const char *language, const char *code) {
    add(document, (Block){.type = BLOCK_CODE, .text = code, .language = language}, false);
}

void document_table(Document *document, Table table) {
    add(document, (Block){.type = BLOCK_TABLE, .table = table}, table.rows.count == 0);
}

static bool is_taken(const Document *document, BlockType type, const char *name) {
    FOR_EACH (block, document->blocks) {
        if (block->type == type && block->name && text_equal(block->name, name)) {
            return true;
        }
    }
    return false;
}

static const char *free_name(const Document *document, BlockType type, const char *wanted) {
    const char *first_choice = chart_name(wanted);
    const char *name = first_choice;
    for (int attempt = 2; is_taken(document, type, name); ++attempt) {
        name = text_format("%s-%d", first_choice, attempt);
    }
    return name;
}

void document_chart(Document *document, Chart chart) {
    chart.name = free_name(document, BLOCK_CHART, chart.name);
    chart.alt = chart.alt ? chart.alt : chart.title;
    add(document, (Block){.type = BLOCK_CHART, .name = chart.name, .chart = chart},
        chart.panels.count == 0);
}

void document_name(Document *document, const char *name) {
    Block *block = document->blocks.count > 0 ? LIST_LAST(document->blocks) : NULL;
    if (block && !document->left_out && block->type != BLOCK_CHART) {
        block->name = free_name(document, block->type, name);
    }
}
