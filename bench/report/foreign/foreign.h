// The report of other tools' results: one file, or several side by side.
#ifndef REPORT_FOREIGN_FOREIGN_H
#define REPORT_FOREIGN_FOREIGN_H

#include "report/document.h"
#include "report/foreign/lineup.h"

Document foreign_document(const Lineup *lineup);

// Prints the times and the failures on stdout.
void foreign_print(const Lineup *lineup);

#endif
