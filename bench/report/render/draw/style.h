// Colours, dashes and markers, in both themes.
#ifndef REPORT_RENDER_DRAW_STYLE_H
#define REPORT_RENDER_DRAW_STYLE_H

#include "base/text.h"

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
} Style;
typedef LIST_OF(Style) Styles;

// A style for each name. The first `in_order` go by their place. After those a built-in strategy
// always has its own, and another name the one that its letters pick, unless that is taken.
Styles styles_for(TextList names, size_t in_order);
// Adds a style that looks like this one, in a colour that none of the others has exactly.
void styles_add_alike(Styles *styles, Style style);
Style style_plain(Ink ink);

#endif
