// Text for a terminal of 100 columns.
#ifndef REPORT_RENDER_TERMINAL_H
#define REPORT_RENDER_TERMINAL_H

#include "report/document/document.h"

// In bold, if the stream takes colour.
void terminal_heading(FILE *stream, const char *text);
// Wrapped, after `lead`; later lines are indented as far as the first.
void terminal_paragraph(FILE *stream, const char *lead, const char *text);
// Its words and tables, without its title and charts. Long tables are cut, and wide ones fitted.
void document_print(const Document *document, FILE *stream);

#endif
