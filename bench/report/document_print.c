#include "report/document_print.h"

#include "report/escape.h"
#include "report/terminal.h"

static void print_block(const Block *block, FILE *stream) {
    if (block->type == BLOCK_HEADING) {
        terminal_heading(stream, block->text);
    } else if (block->type == BLOCK_PARAGRAPH) {
        terminal_paragraph(stream, "", block->text);
    } else if (block->type == BLOCK_TABLE) {
        table_print(&block->table, stream);
    } else if (block->type == BLOCK_LIST) {
        FOR_EACH (item, block->items) {
            terminal_paragraph(stream, "  - ", *item);
        }
    } else {
        // Not wrapped, so that a command can be pasted.
        TextList lines = text_split(block->text, "\n");
        FOR_EACH (line, lines) {
            fprintf(stream, "    %s\n", escape_controls(*line));
        }
    }
}

void document_print(const Document *document, FILE *stream) {
    const Block *previous = NULL;
    FOR_EACH (block, document->blocks) {
        if (block->type == BLOCK_CHART) {
            continue;
        }
        if (previous && previous->type != BLOCK_HEADING && block->type != BLOCK_CODE) {
            fputc('\n', stream);
        }
        print_block(block, stream);
        previous = block;
    }
}
