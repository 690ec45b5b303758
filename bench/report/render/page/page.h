// A document as one self-contained HTML file, from the template in scripts/page.
#ifndef REPORT_RENDER_PAGE_PAGE_H
#define REPORT_RENDER_PAGE_PAGE_H

#include "report/document/document.h"
#include "report/render/draw/render.h"

// A chart that gnuplot has drawn in the light theme, for a desktop and for a phone.
typedef struct {
    const Chart *chart;
    const char *csv;
    Drawing wide, narrow;
    Render wide_image, narrow_image;
} Figure;
typedef LIST_OF(Figure) Figures;

// `figures` are the document's charts, in order.
const char *page_html(const Document *document, Figures figures);
// Also replaces the wide image's file with a tidy one.
void page_add_figure(Buffer *html, const Figure *figure);

#endif
