// A document as one self-contained HTML file, from the template in scripts/page.
#include <math.h>

#include "base/files.h"
#include "base/utf8.h"
#include "report/render/escape.h"
#include "report/render/markdown.h"
#include "report/render/page/figure.h"
#include "report/render/template.h"

enum { LONGEST_UNWRAPPED = 24 };
static const char *const TONES[] = {"", " good", " bad", " faint"};

typedef struct {
    Buffer body, contents, dark;
    TextList anchors, strategies;
    const char **next_figure;
} Page;

static void add_heading(Page *page, const Block *block) {
    const char *anchor = chart_name(block->text);
    for (int copy = 2; text_list_has(page->anchors, anchor); ++copy) {
        anchor = text_format("%s-%d", chart_name(block->text), copy);
    }
    LIST_PUSH(page->anchors, anchor);
    const char *text = escape_html(block->text);
    buffer_printf(&page->body, "<h%d id=\"%s\">%s</h%d>\n", block->level, anchor, text,
                  block->level);
    buffer_printf(&page->contents, "<li class=\"level%d\"><a href=\"#%s\">%s</a></li>\n",
                  block->level, anchor, text);
}

static void add_cell(Buffer *html, Cell cell, bool numeric) {
    const char *text_class = utf8_width(cell.text) > LONGEST_UNWRAPPED ? "text long" : "text";
    buffer_printf(html, "<td class=\"%s%s\"", numeric ? "number" : text_class, TONES[cell.tone]);
    if (cell.numeric && isfinite(cell.value)) {
        buffer_printf(html, " data-value=\"%.10g\"", cell.value);
    }
    buffer_printf(html, ">%s</td>", escape_html(cell.text));
}

static void add_table(Page *page, const Table *table) {
    Buffer *html = &page->body;
    bool *numeric = NEW(bool, table->headers.count);
    buffer_add(html, "<div class=\"scroll\" tabindex=\"0\"><table>\n");
    if (table->title) {
        buffer_printf(html, "<caption>%s</caption>\n", escape_html(table->title));
    }
    buffer_add(html, "<thead><tr>");
    for (size_t i = 0; i < table->headers.count; ++i) {
        numeric[i] = table_column_is_numeric(table, i);
        buffer_printf(html, "<th scope=\"col\" class=\"%s\">%s</th>",
                      numeric[i] ? "number" : "text", escape_html(table->headers.items[i]));
    }
    buffer_add(html, "</tr></thead>\n<tbody>\n");
    FOR_EACH (row, table->rows) {
        buffer_add(html, "<tr");
        if (row->strategy) {
            text_list_add_once(&page->strategies, row->strategy);
            buffer_printf(html, " data-strategy=\"%s\"", escape_html(row->strategy));
        }
        buffer_add(html, ">");
        for (size_t i = 0; i < table->headers.count; ++i) {
            add_cell(html, row_cell(row, i), numeric[i]);
        }
        buffer_add(html, "</tr>\n");
    }
    buffer_add(html, "</tbody></table></div>\n");
}

static void add_prose(Buffer *html, const char *element, const Block *block, const char *text) {
    buffer_printf(html, "<%s>", element);
    Spans spans = block_spans(block, text);
    FOR_EACH (span, spans) {
        buffer_printf(html, span->code ? "<code>%s</code>" : "%s", escape_html(span->text));
    }
    buffer_printf(html, "</%s>\n", element);
}

static void add_block(Page *page, const Block *block) {
    switch (block->type) {
    case BLOCK_HEADING:
        add_heading(page, block);
        break;
    case BLOCK_PARAGRAPH:
        add_prose(&page->body, "p", block, block->text);
        break;
    case BLOCK_LIST:
        buffer_add(&page->body, "<ul>\n");
        FOR_EACH (item, block->items) {
            add_prose(&page->body, "li", block, *item);
        }
        buffer_add(&page->body, "</ul>\n");
        break;
    case BLOCK_CODE:
        buffer_printf(&page->body, "<pre tabindex=\"0\"><code>%s</code></pre>\n",
                      escape_html(block->text));
        break;
    case BLOCK_TABLE:
        add_table(page, &block->table);
        break;
    case BLOCK_CHART:
        buffer_add(&page->body, *page->next_figure++);
        break;
    }
}

static const char *filter_choices(TextList strategies) {
    Buffer html = {0};
    text_list_sort(strategies);
    FOR_EACH (strategy, strategies) {
        const char *name = escape_html(*strategy);
        buffer_printf(&html, "<label><input type=\"checkbox\" value=\"%s\">%s</label>\n", name,
                      name);
    }
    return buffer_text(&html);
}

void document_write(const Document *document, const char *folder) {
    Page page = {0};
    page.next_figure = figures_draw(document, path_join(folder, "charts"), &page.dark).items;
    FOR_EACH (block, document->blocks) {
        add_block(&page, block);
    }
    Params values = {0};
    params_set(&values, "title", escape_html(document->title));
    params_set(&values, "subtitle", document->subtitle ? escape_html(document->subtitle) : "");
    params_set(&values, "tone", TONES[document->tone]);
    params_set(&values, "contents", buffer_text(&page.contents));
    params_set(&values, "strategies", filter_choices(page.strategies));
    params_set(&values, "body", buffer_text(&page.body));
    params_set(&values, "dark", buffer_text(&page.dark));
    params_set(&values, "style", template_read("page/report.css"));
    params_set(&values, "script", template_read("page/report.js"));
    file_write_text(path_join(folder, "report.html"),
                    template_fill(template_read("page/report.html"), values));
    file_write_text(path_join(folder, "report.md"), markdown_page(document));
}
