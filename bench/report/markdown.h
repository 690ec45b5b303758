// Plain text and documents as Markdown.
#ifndef REPORT_MARKDOWN_H
#define REPORT_MARKDOWN_H

#include "report/document.h"

// One line that renders as `text`, in a paragraph, a list or a table's cell.
const char *markdown_escape(const char *text);

// Images are named `images`/NAME.svg and, if `with_dark`, `images`/NAME-dark.svg.
const char *markdown_blocks(const Document *document, const char *images, bool with_dark);

#endif
