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

// A style for each name. A built-in strategy always has its own; another name has the one that its
// letters pick, unless an earlier name in the list has taken that.
Style *styles_for(TextList names);
Style style_plain(Ink ink);

#endif
