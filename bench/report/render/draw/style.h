// Colours, dashes and markers, in both themes.
#ifndef REPORT_RENDER_DRAW_STYLE_H
#define REPORT_RENDER_DRAW_STYLE_H

#include "model/run.h"

typedef struct {
    unsigned light, dark; // 0xRRGGBB
} Color;

typedef enum {
    INK_PAPER,
    INK_TEXT,
    INK_FAINT,
    INK_GRID,
    INK_BACKDROP,
    INK_GOOD,
    INK_BAD,
    INK_COUNT
} Ink;
extern const Color INKS[INK_COUNT];

typedef enum { DASH_SOLID, DASH_LONG, DASH_SHORT, DASH_MIXED } Dash;

// gnuplot's point types. Each open shape follows from the filled one by subtracting 1.
typedef enum {
    MARKER_CROSS = 2,
    MARKER_SQUARE = 5,
    MARKER_CIRCLE = 7,
    MARKER_UP = 9,
    MARKER_DOWN = 11,
    MARKER_DIAMOND = 13,
    MARKER_PENTAGON = 15
} Marker;

typedef struct {
    Color color;
    Dash dash;
    int marker;
    size_t mark; // whose it is, from 1 among its drawing's marks; or 0
} Style;
typedef LIST_OF(Style) Styles;

// A style for each name. The first `in_order` go by their place. After those a strategy of C always
// has its own, and another name the one that its letters pick, unless that is taken. `colours`, as
// a chart's, then replace the picked ones.
Styles styles_for(TextList names, size_t in_order, Params colours);
Style style_plain(Ink ink);

#endif
