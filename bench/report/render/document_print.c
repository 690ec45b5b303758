#include "report/render/document_print.h"

#include <string.h>

#include "report/render/escape.h"
#include "report/render/terminal.h"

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
        for (const char *line = block->text; *line; line += *line == '\n') {
            size_t length = strcspn(line, "\n");
            fprintf(stream, "    %s\n", escape_controls(text_copy(line, length)));
            line += length;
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
