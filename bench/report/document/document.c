#include "report/document/document.h"

#include <string.h>

const char *as_code(const char *text) {
    const char *fence = "`";
    while (strstr(text, fence)) {
        fence = text_format("%s`", fence);
    }
    const char *padding = fence[1] ? " " : "";
    return text_format("%s%s%s%s%s", fence, padding, text, padding, fence);
}

Spans block_spans(const Block *block, const char *text) {
    Spans spans = {0};
    for (const char *open; block->code_spans && (open = strchr(text, '`'));) {
        size_t fence = strspn(open, "`");
        const char *inside = open + fence;
        const char *close = strstr(inside, text_copy(open, fence));
        if (!close) {
            break;
        }
        const char *code = text_trim(text_copy(inside, (size_t)(close - inside)));
        LIST_PUSH(spans, (TextSpan){.text = text_copy(text, (size_t)(open - text))});
        LIST_PUSH(spans, (TextSpan){.text = code, .code = true});
        text = close + fence;
    }
    LIST_PUSH(spans, (TextSpan){.text = text});
    return spans;
}

const char *without_code_marks(const char *text) {
    Spans spans = block_spans(&(Block){.code_spans = true}, text);
    return text_join(LIST_MAP(TextList, span, spans, span->text), "");
}

static bool is_taken(const Document *document, BlockType type, const char *name) {
    return LIST_FIND(block, document->blocks, block->type == type && text_equal(block->name, name));
}

static const char *free_name(const Document *document, BlockType type, const char *wanted) {
    const char *name = chart_name(wanted);
    for (int attempt = 2; is_taken(document, type, name); ++attempt) {
        name = text_format("%s-%d", chart_name(wanted), attempt);
    }
    return name;
}

void document_add(Document *document, const char *name, Block block) {
    if (block.text || block.items.count + block.table.rows.count + block.chart.panels.count > 0) {
        block.name = name ? free_name(document, block.type, name) : NULL;
        block.chart.name = block.name;
        block.code_spans = document->code_spans;
        block.terms = document->terms;
        LIST_PUSH(document->blocks, block);
    }
}

void document_heading(Document *document, int level, const char *text) {
    document_linked_heading(document, level, text, (TextList){0});
}

void document_linked_heading(Document *document, int level, const char *text, TextList keys) {
    document_add(document, NULL,
                 (Block){.type = BLOCK_HEADING, .text = text, .level = level, .items = keys});
}

void document_paragraph(Document *document, const char *text) {
    document_named_paragraph(document, NULL, text);
}

void document_named_paragraph(Document *document, const char *name, const char *text) {
    document_add(document, name, (Block){.type = BLOCK_PARAGRAPH, .text = text});
}

void document_list(Document *document, TextList items) {
    document_named_list(document, NULL, items);
}

void document_named_list(Document *document, const char *name, TextList items) {
    document_add(document, name, (Block){.type = BLOCK_LIST, .items = items});
}

void document_code(Document *document, const char *language, const char *code) {
    document_add(document, NULL, (Block){.type = BLOCK_CODE, .text = code, .language = language});
}

void document_table(Document *document, Table table) {
    document_named_table(document, NULL, table);
}

void document_named_table(Document *document, const char *name, Table table) {
    document_add(document, name, (Block){.type = BLOCK_TABLE, .table = table});
}

void document_chart(Document *document, Chart chart) {
    chart.alt = chart.alt ? chart.alt : chart.title;
    document_add(document, chart.name, (Block){.type = BLOCK_CHART, .chart = chart});
}
