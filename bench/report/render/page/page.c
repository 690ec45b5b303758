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
    TextList strategies;
    Params links; // the anchor for each key of a section
    const char **next_figure, **next_anchor;
    bool folded;
    int open_folds;
} Page;

static TextList choose_anchors(const Document *document, Params *links) {
    TextList anchors = {0};
    FOR_EACH (block, document->blocks) {
        if (block->type != BLOCK_HEADING) {
            continue;
        }
        const char *anchor = chart_name(block->text);
        for (int copy = 2; text_list_has(anchors, anchor); ++copy) {
            anchor = text_format("%s-%d", chart_name(block->text), copy);
        }
        LIST_PUSH(anchors, anchor);
        FOR_EACH (key, block->items) {
            params_set(links, *key, anchor);
        }
    }
    return anchors;
}

static void close_folds(Page *page, int kept) {
    for (; page->open_folds > kept; --page->open_folds) {
        buffer_add(&page->body, "</details>\n");
    }
}

static void add_heading(Page *page, const Block *block) {
    const char *anchor = *page->next_anchor++;
    const char *text = escape_html(block->text);
    const char *heading =
        text_format("<h%d id=\"%s\">%s</h%d>", block->level, anchor, text, block->level);
    close_folds(page, block->level - 2);
    page->open_folds += page->folded;
    buffer_printf(&page->body, page->folded ? "<details><summary>%s</summary>\n" : "%s\n", heading);
    buffer_printf(&page->contents, "<li class=\"level%d\"><a href=\"#%s\">%s</a></li>\n",
                  block->level, anchor, text);
}

// `anchor` is where it leads, and `meaning` what it says when pointed at. Both may be null.
static void add_cell(Buffer *html, Cell cell, bool numeric, const char *anchor,
                     const char *meaning) {
    const char *text_class = utf8_width(cell.text) > LONGEST_UNWRAPPED ? "text long" : "text";
    buffer_printf(html, "<td class=\"%s%s\"", numeric ? "number" : text_class, TONES[cell.tone]);
    if (cell.numeric && isfinite(cell.value)) {
        buffer_printf(html, " data-value=\"%.10g\"", cell.value);
    }
    const char *text = escape_html(cell.text);
    if (anchor) {
        text = text_format("<a href=\"#%s\">%s</a>", anchor, text);
    } else if (meaning) {
        text = text_format("<abbr title=\"%s\">%s</abbr>", escape_html(meaning), text);
    }
    buffer_printf(html, ">%s</td>", text);
}

static void add_table(Page *page, const Table *table, Params terms) {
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
            Cell cell = row_cell(row, i);
            add_cell(html, cell, numeric[i], i == 0 ? params_text(page->links, row->link) : NULL,
                     text_equal(cell.text, row->strategy) ? params_text(terms, cell.text) : NULL);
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
        add_table(page, &block->table, block->terms);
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
    Page page = {.folded = document->folded};
    page.next_anchor = choose_anchors(document, &page.links).items;
    page.next_figure = figures_draw(document, path_join(folder, "charts"), &page.dark).items;
    FOR_EACH (block, document->blocks) {
        add_block(&page, block);
    }
    close_folds(&page, 0);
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
