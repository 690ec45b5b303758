// A document's charts as files, and as figures of its page.
#ifndef REPORT_RENDER_PAGE_FIGURE_H
#define REPORT_RENDER_PAGE_FIGURE_H

#include "report/document/document.h"

// Draws every chart into `folder`, and returns each one's <figure>, in order. Adds to `dark_css`
// the rules that turn them dark.
TextList figures_draw(const Document *document, const char *folder, Buffer *dark_css);

#endif
