// What figures and docs are made from: one run, one gate, a history, or other tools' results side
// by side.
#ifndef REPORT_PUBLISH_SOURCE_H
#define REPORT_PUBLISH_SOURCE_H

#include "analysis/history.h"
#include "base/names.h"
#include "model/run.h"
#include "report/content/foreign/result_set.h"
#include "report/document/document.h"

typedef struct {
    const char *name;
    enum { SOURCE_RESULTS, SOURCE_RUN, SOURCE_GATE, SOURCE_HISTORY } kind;
    Run run;
    Comparison gate;
    History history;
    ResultSet set;               // only its files
    NameIndex narrowings;        // those asked for so far
    LIST_OF(Document) documents; // one for each of those
} Source;

// What to keep; an empty list keeps all.
typedef struct {
    TextList scenarios, strategies; // of a run
    TextList benchmarks;            // of anything else: those whose name holds one of these
} Narrowing;

bool source_read(TextList paths, Source *source, Error *error);
bool narrowing_is_set(Narrowing narrowing);
// The report of what is kept. A name that matches nothing is an error, after which the source is of
// no more use.
bool source_document(Source *source, Narrowing narrowing, Document *document, Error *error);

#endif
