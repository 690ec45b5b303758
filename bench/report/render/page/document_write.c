// Draws a document's charts, and writes it as Markdown and as a page.
#include "base/cleanup.h"
#include "base/files.h"
#include "report/render/csv.h"
#include "report/render/draw/layout.h"
#include "report/render/markdown.h"
#include "report/render/page/page.h"

static Figure prepare(const Chart *chart, const char *folder) {
    Figure figure = {.chart = chart,
                     .csv = chart_csv(chart),
                     .wide = layout_natural(chart, README_WIDTH),
                     .narrow = layout_natural(chart, PHONE_WIDTH)};
    folder_make(folder);
    figure.wide_image =
        render_prepare(&(Picture){chart->name, figure.wide, IMAGE_SVG, 1}, folder, false);
    figure.narrow_image = render_prepare(&(Picture){chart->name, figure.narrow, IMAGE_SVG, 1},
                                         scratch_folder(), false);
    file_write_text(text_format("%s/%s.csv", folder, chart->name), figure.csv);
    return figure;
}

static const char *markdown_page(const Document *document) {
    const char *subtitle = document->subtitle;
    return text_format("# %s\n\n%s%s%s", markdown_escape(document->title),
                       subtitle ? markdown_escape(subtitle) : "", subtitle ? "\n\n" : "",
                       markdown_blocks(document));
}

void document_write(const Document *document, const char *folder) {
    Figures figures = {0};
    Renders renders = {0};
    FOR_EACH (block, document->blocks) {
        if (block->type == BLOCK_CHART) {
            LIST_PUSH(figures, prepare(&block->chart, path_join(folder, "charts")));
            LIST_PUSH(renders, LIST_LAST(figures)->wide_image);
            LIST_PUSH(renders, LIST_LAST(figures)->narrow_image);
        }
    }
    render_all(renders);
    file_write_text(path_join(folder, "report.html"), page_html(document, figures));
    file_write_text(path_join(folder, "report.md"), markdown_page(document));
}
