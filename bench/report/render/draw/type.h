// How much room text takes in a chart, in pixels, and how it is made to fit.
#ifndef REPORT_RENDER_DRAW_TYPE_H
#define REPORT_RENDER_DRAW_TYPE_H

#include "report/render/draw/style.h"

typedef enum { FONT_TITLE, FONT_HEADING, FONT_BODY, FONT_NOTE, FONT_CAPTION, FONT_COUNT } Font;

typedef struct {
    double size, line_height;
    bool bold;
    Ink ink;
} Typeface;
extern const Typeface TYPEFACES[FONT_COUNT];

double type_width(const char *text, Font font);
double type_widest(TextList texts, Font font);

// The text, or its two ends round an ellipsis.
const char *type_shorten(const char *text, Font font, double width);
// The same for several, such that those which differed still do.
TextList type_shorten_all(TextList texts, Font font, double width);
// Breaks at spaces, and after a hyphen, slash or underscore in a word too long for a line. What is
// left for the last of `most_lines` is shortened.
TextList type_wrap(const char *text, Font font, double width, size_t most_lines);

#endif
