// Plain text and documents as Markdown.
#ifndef REPORT_RENDER_MARKDOWN_H
#define REPORT_RENDER_MARKDOWN_H

#include "report/document/document.h"

// One line that renders as `text`, in a paragraph, a list or a table's cell.
const char *markdown_escape(const char *text);

// Charts are linked as charts/NAME.svg.
const char *markdown_blocks(const Document *document);
// The same under its title and subtitle.
const char *markdown_page(const Document *document);
// `stem`.svg, or `stem`-dark.svg for a reader whose theme is dark.
const char *markdown_picture(const Chart *chart, const char *stem);

#endif
