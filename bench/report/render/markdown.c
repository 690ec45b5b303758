#include "report/render/markdown.h"

#include <ctype.h>
#include <string.h>

#include "report/render/escape.h"

// Whether the character at `at` could start markup. Most punctuation only does in some places.
static bool needs_backslash(const char *text, const char *at) {
    if (*at == '_') {
        return at == text || !isalnum((unsigned char)at[-1]) || !isalnum((unsigned char)at[1]);
    }
    bool ends_word = at[1] == ' ' || at[1] == '\0';
    if (*at == '.' || *at == ')') {
        return at > text && at == text + strspn(text, "0123456789") && ends_word;
    }
    if (*at == '#') {
        return at == text || !isalpha((unsigned char)at[-1]);
    }
    if (*at == '-' || *at == '+') {
        return at == text && (ends_word || at[1] == *at);
    }
    return strchr("\\`*[]<>|&~$", *at) != NULL;
}

static const char *prose(const Block *block, const char *text) {
    Buffer out = {0};
    Spans spans = block_spans(block, text_trim(escape_controls(text)));
    FOR_EACH (span, spans) {
        buffer_add(&out, span->code ? as_code(span->text) : "");
        for (const char *next = span->text; *next && !span->code; ++next) {
            buffer_add(&out, needs_backslash(span->text, next) ? "\\" : "");
            buffer_add_bytes(&out, next, 1);
        }
    }
    return buffer_text(&out);
}

const char *markdown_escape(const char *text) {
    return prose(&(Block){0}, text);
}

const char *table_markdown(const Table *table) {
    Buffer out = {0};
    if (table->title) {
        buffer_printf(&out, "**%s**\n\n", markdown_escape(table->title));
    }
    FOR_EACH (header, table->headers) {
        buffer_printf(&out, "| %s ", markdown_escape(*header));
    }
    buffer_add(&out, "|\n");
    for (size_t i = 0; i < table->headers.count; ++i) {
        buffer_add(&out, table_column_is_numeric(table, i) ? "|--:" : "|---");
    }
    buffer_add(&out, "|\n");
    FOR_EACH (row, table->rows) {
        for (size_t i = 0; i < table->headers.count; ++i) {
            buffer_printf(&out, "| %s ", markdown_escape(row_cell(row, i).text));
        }
        buffer_add(&out, "|\n");
    }
    return out.chars;
}

static void add_code(Buffer *out, const Block *block) {
    const char *fence = "```";
    while (strstr(block->text, fence)) {
        fence = text_format("%s`", fence);
    }
    buffer_printf(out, "%s%s\n%s%s%s\n", fence, block->language, block->text,
                  text_ends_with(block->text, "\n") ? "" : "\n", fence);
}

const char *markdown_picture(const Chart *chart, const char *stem) {
    const char *url = escape_url(stem, "/-_.");
    return text_format("<picture>\n"
                       "  <source media=\"(prefers-color-scheme: dark)\" srcset=\"%s-dark.svg\">\n"
                       "  <img alt=\"%s\" src=\"%s.svg\">\n"
                       "</picture>\n",
                       url, escape_html(escape_controls(chart->alt)), url);
}

static void add_chart(Buffer *out, const Chart *chart) {
    const char *alt = markdown_escape(chart->alt);
    buffer_printf(out, "![%s](charts/%s.svg)\n", alt, chart->name);
    if (!chart->alt_only) {
        buffer_printf(out, "\n%s\n", alt);
    }
}

const char *markdown_blocks(const Document *document) {
    Buffer out = {0};
    FOR_EACH (block, document->blocks) {
        buffer_add(&out, out.length > 0 ? "\n" : "");
        switch (block->type) {
        case BLOCK_HEADING:
            buffer_printf(&out, "%.*s %s\n", block->level, "######", markdown_escape(block->text));
            break;
        case BLOCK_PARAGRAPH:
            buffer_printf(&out, "%s\n", prose(block, block->text));
            break;
        case BLOCK_LIST:
            FOR_EACH (item, block->items) {
                buffer_printf(&out, "- %s\n", prose(block, *item));
            }
            break;
        case BLOCK_CODE:
            add_code(&out, block);
            break;
        case BLOCK_TABLE:
            buffer_add(&out, table_markdown(&block->table));
            break;
        case BLOCK_CHART:
            add_chart(&out, &block->chart);
            break;
        }
    }
    return buffer_text(&out);
}

const char *markdown_page(const Document *document) {
    const char *subtitle =
        document->subtitle ? text_format("%s\n\n", markdown_escape(document->subtitle)) : "";
    return text_format("# %s\n\n%s%s", markdown_escape(document->title), subtitle,
                       markdown_blocks(document));
}
