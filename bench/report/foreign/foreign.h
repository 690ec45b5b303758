// The report of other tools' results: one file, or several side by side.
#ifndef REPORT_FOREIGN_FOREIGN_H
#define REPORT_FOREIGN_FOREIGN_H

#include "report/document.h"
#include "report/foreign/lineup.h"

Document foreign_document(const Lineup *lineup);

// Reads every file, writes the report into `out` (the value of --out, or null for a new folder
// under ./results), and prints the table. A file that can't be read ends the program with status 2.
Status foreign_report(TextList paths, const char *out);

#endif
