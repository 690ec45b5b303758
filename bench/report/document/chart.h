// What a chart shows. Margins, ticks, colours and label positions are worked out when it is drawn.
// Any text may be a user's: it is shown as typed. A NaN value is a gap, never a zero.
#ifndef REPORT_DOCUMENT_CHART_H
#define REPORT_DOCUMENT_CHART_H

#include "model/run.h"

typedef enum { BETTER_NEITHER, BETTER_LOWER, BETTER_HIGHER } Better;

// SCALE_AUTO is logarithmic when the values are all above zero and span a wide range.
typedef enum { SCALE_AUTO, SCALE_LINEAR, SCALE_LOG } ScaleKind;

typedef struct {
    const char *label; // "worst frame": the unit, "log scale" and the better way are added
    Unit unit;
    Better better;
    ScaleKind scale;
    TextList categories; // if any, the positions 0, 1, 2... have these names
    bool rate;           // the unit is per second
    bool dates;          // positions are seconds since 1970, UTC
} Axis;

typedef struct {
    double x;
    Interval y;       // NaN for low and high where there is no interval
    const char *note; // "failed", "cut short": beside a row's value or a long line, or in a cell
    double shade;     // the ratio that a heatmap's cell is shaded by, if not y; else 0
} Point;
typedef LIST_OF(Point) Points;

// In place of a strategy, for rows whose colour would mean nothing: they all get the same.
#define NO_STRATEGY ""

typedef struct {
    const char *name;
    const char *strategy; // whose colour it takes, and the page filters by; null to go by name
    bool backdrop;        // another panel's line again, drawn faintly behind this one's
    Points points;        // for lines, in order of x
    TextList also;        // other strategies that have this very line
} Series;

typedef enum {
    SHAPE_ROWS,    // a row for each series, with a dot and an interval along the y axis; several
                   // points in a row are told apart by x.categories
    SHAPE_BARS,    // the same with one bar from zero; dots if the axis is logarithmic
    SHAPE_LINES,   // a line for each series; long ones are thinned so that spikes survive
    SHAPE_SCATTER, // each series' points, labelled with its name
    SHAPE_HEATMAP, // a row for each series, a column for each of x.categories; y is a ratio,
                   // shaded on either side of 1, and a note replaces the number
} Shape;

// A labelled line across a panel.
typedef struct {
    double at;
    const char *label; // or null
} Guide;
typedef LIST_OF(Guide) Guides;

typedef struct {
    const char *title; // or null
    Shape shape;
    Axis x, y; // y is always the measured value, also where it is drawn across
    LIST_OF(Series) series;
    Guides levels;  // at values of y: a baseline, a budget
    Guides markers; // at values of x, for lines: a change point
} Panel;
typedef LIST_OF(Panel) Panels;

typedef struct {
    const char *name; // of its files: see chart_name
    const char *title;
    const char *subtitle; // how to read it; or null
    const char *alt;      // its finding, in a sentence
    bool alt_only;        // it only reads the chart out, so it is not printed below it
    const char *caption;  // machine and method; or null
    Panels panels;
    size_t columns;    // the most panels side by side; 0 for one
    TextList palette;  // strategies or categories whose colours go by their place in this list
    Params colours;    // of strategies that bring their own: "#RRGGBB,#RRGGBB", light and dark
    bool shared_scale; // all panels have one range of y
} Chart;
typedef LIST_OF(Chart) Charts;

// The text's letters and digits in lower case, with `gap` between words; null if it has none.
const char *slug_of(const char *text, const char *gap, size_t longest);
// The same with hyphens, short enough for a file's name, and never null.
const char *chart_name(const char *text);
// The panel with the title of `wanted`, which is added if it is new. Valid until the next is added.
Panel *chart_panel(Chart *chart, Panel wanted);

// Whether the panel's values run across, a row for each series.
bool panel_has_rows(const Panel *panel);
// The series of this name, added if it is new. Valid until the next is added.
Series *panel_series(Panel *panel, const char *name);
void panel_add_point(Panel *panel, const char *name, Point point);
// Adds a series of one point, for rows and bars. `strategy` and `note` may be null.
void panel_add_row(Panel *panel, const char *name, const char *strategy, Interval value,
                   const char *note);

typedef struct {
    double value;      // NaN if the panel has none
    const char *place; // "queue", "queue (lifo)" or "queue at size 64"
} Extreme;
// Its highest or its lowest value, the control's aside.
Extreme panel_extreme(const Panel *panel, bool highest);

bool points_have_values(Points points);
// At most two points for each of `stretches` runs of neighbours: the lowest and the highest.
Points points_thin(Points points, size_t stretches);

// A position on an axis, as people read it; and with its interval, "4.1 µs (3.9 µs to 4.3 µs)".
const char *axis_show(const Axis *axis, double value);
const char *axis_show_interval(const Axis *axis, Interval value);

#endif
