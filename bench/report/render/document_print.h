// A document's words and tables on a terminal. Its title and its charts are left out.
#ifndef REPORT_RENDER_DOCUMENT_PRINT_H
#define REPORT_RENDER_DOCUMENT_PRINT_H

#include "report/document/document.h"

void document_print(const Document *document, FILE *stream);

#endif
