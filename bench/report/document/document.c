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
        LIST_PUSH(spans, (Span){.text = text_copy(text, (size_t)(open - text))});
        LIST_PUSH(spans, (Span){.text = code, .code = true});
        text = close + fence;
    }
    LIST_PUSH(spans, (Span){.text = text});
    return spans;
}

const char *without_code_marks(const char *text) {
    Buffer plain = {0};
    Spans spans = block_spans(&(Block){.code_spans = true}, text);
    FOR_EACH (span, spans) {
        buffer_add(&plain, span->text);
    }
    return buffer_text(&plain);
}

static void add(Document *document, Block block, bool empty) {
    block.code_spans = document->code_spans;
    document->left_out = empty;
    if (!empty) {
        LIST_PUSH(document->blocks, block);
    }
}

void document_heading(Document *document, int level, const char *text) {
    add(document, (Block){.type = BLOCK_HEADING, .text = text, .level = level}, false);
}

void document_paragraph(Document *document, const char *text) {
    add(document, (Block){.type = BLOCK_PARAGRAPH, .text = text}, !text);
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

void document_on_request(Document *document) {
    if (document->blocks.count > 0 && !document->left_out) {
        LIST_LAST(document->blocks)->on_request = true;
    }
}
