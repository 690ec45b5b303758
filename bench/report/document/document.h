// A report's content, written as report.md, report.html and charts/. Text is plain, but
// for code spans: each writer escapes it, so that users' names are shown as typed.
#ifndef REPORT_DOCUMENT_DOCUMENT_H
#define REPORT_DOCUMENT_DOCUMENT_H

#include "report/document/chart.h"
#include "report/document/table.h"

typedef enum {
    BLOCK_HEADING,
    BLOCK_PARAGRAPH,
    BLOCK_LIST,
    BLOCK_CODE,
    BLOCK_TABLE,
    BLOCK_CHART
} BlockType;

typedef struct {
    BlockType type;
    const char *name;     // what `docs` knows it by; or null. A chart goes by its own name.
    const char *text;     // of a heading, a paragraph or code
    const char *language; // of code
    int level;            // of a heading: 2 for a section, 3 for a part of one
    bool code_spans;      // as the document's
    Params terms;         // as the document's when it was added
    TextList items;       // of a list; of a heading, the keys by which rows link to it
    Table table;
    Chart chart;
} Block;

typedef struct {
    const char *title;
    const char *subtitle; // or null
    Tone tone;            // unless plain, the subtitle is a verdict
    bool code_spans;      // in its paragraphs and lists, backticks mark code as in Markdown
    bool with_extras;     // it is for `figure` and `docs`, which offer more than the report shows
    bool folded;          // the page shows what precedes the first heading, and folds each section
    Params terms;         // what each strategy is, for whoever points at its name in a table
    LIST_OF(Block) blocks;
} Document;

typedef struct {
    const char *text;
    bool code;
} TextSpan;
typedef LIST_OF(TextSpan) Spans;

// A code span that holds any text, backticks too.
const char *as_code(const char *text);
// The pieces of a block's paragraph, or of one of its items.
Spans block_spans(const Block *block, const char *text);
// A sentence with the marks of its code spans taken out.
const char *without_code_marks(const char *text);

// A block with no text, items, rows or panels is left out. `docs` knows it by its name, if it has
// one, which is passed through chart_name and numbered if it is taken.
void document_add(Document *document, const char *name, Block block);
void document_heading(Document *document, int level, const char *text);
void document_linked_heading(Document *document, int level, const char *text, TextList keys);
void document_paragraph(Document *document, const char *text);
void document_named_paragraph(Document *document, const char *name, const char *text);
void document_list(Document *document, TextList items);
void document_named_list(Document *document, const char *name, TextList items);
void document_code(Document *document, const char *language, const char *code);
void document_table(Document *document, Table table);
void document_named_table(Document *document, const char *name, Table table);
void document_chart(Document *document, Chart chart);

// Writes into `folder`, which exists. Ends the program with status 3 if gnuplot is missing.
void document_write(const Document *document, const char *folder);

#endif
