// The files under scripts/ that charts and pages are made from.
#ifndef REPORT_RENDER_TEMPLATE_H
#define REPORT_RENDER_TEMPLATE_H

#include "model/run.h"

// Ends the program with status 3 if the file is missing.
const char *template_read(const char *name);
// Replaces each {{key}}. What is put in is not searched again.
const char *template_fill(const char *template, Params values);

#endif
