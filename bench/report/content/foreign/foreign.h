// The report of other tools' results: one file, or several side by side.
#ifndef REPORT_CONTENT_FOREIGN_FOREIGN_H
#define REPORT_CONTENT_FOREIGN_FOREIGN_H

#include "report/content/foreign/result_set.h"
#include "report/document/document.h"

Document foreign_document(const ResultSet *set);

// Prints the times and the failures on stdout.
void foreign_print(const ResultSet *set);

#endif
