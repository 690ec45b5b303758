// A grid of shaded cells, each with its figure. Columns that lack room continue in a band below.
#include <glib.h>
#include <math.h>

#include "report/render/draw/panels.h"

static const double CELL_HEIGHT = 24, GAP = 10, NARROWEST_CELL = 46, WIDEST_CELL = 170;

static const char *cell_text(const Panel *panel, const Point *point) {
    return point->note ? point->note : axis_show(&panel->y, point->y.value);
}

static double narrowest_cell(const Panel *panel) {
    double width = NARROWEST_CELL;
    FOR_EACH (series, panel->series) {
        FOR_EACH (point, series->points) {
            width = fmax(width, type_width(cell_text(panel, point), FONT_BODY) + 8);
        }
    }
    FOR_EACH (category, panel->x.categories) {
        width = fmax(width, type_widest(text_split(*category, " -/_"), FONT_NOTE) + 10);
    }
    return fmin(width, 110);
}

// The columns from `first`, and where they go.
typedef struct {
    size_t first, count;
    double left, top, cell_width, cell_height;
} Band;

// Returns the bottom of the headings.
static double add_headings(Drawing *drawing, const Panel *panel, Band band) {
    TextList *headings = NEW(TextList, band.count);
    size_t most_lines = 0;
    for (size_t i = 0; i < band.count; ++i) {
        headings[i] =
            type_wrap(panel->x.categories.items[band.first + i], FONT_NOTE, band.cell_width - 4, 4);
        most_lines = MAX(most_lines, headings[i].count);
    }
    double line_height = TYPEFACES[FONT_NOTE].line_height;
    for (size_t i = 0; i < band.count; ++i) {
        Label like = {band.left + band.cell_width * (i + 0.5),
                      band.top + line_height * (most_lines - headings[i].count), NULL, FONT_NOTE,
                      ANCHOR_CENTER};
        drawing_lines(drawing, like, headings[i]);
    }
    return band.top + line_height * most_lines + 3;
}

static void add_cells(Drawing *drawing, const Panel *panel, Band band) {
    size_t rows = panel->series.count;
    Layer layer = {
        .script = "heatmap",
        .box = {band.left, band.top, band.cell_width * band.count, band.cell_height * rows},
        .across = {.low = band.first - 0.5, .high = band.first + band.count - 0.5},
        .up = {.low = rows - 0.5, .high = -0.5}};
    Trace cells = {.style = style_plain(INK_GRID)};
    for (size_t row = 0; row < rows; ++row) {
        const Series *series = &panel->series.items[row];
        FOR_EACH (point, series->points) {
            if (!(point->x >= band.first && point->x < band.first + band.count)) {
                continue;
            }
            Box box = {band.left + band.cell_width * (point->x - band.first),
                       band.top + band.cell_height * row, band.cell_width, band.cell_height};
            const char *text = type_shorten(cell_text(panel, point), FONT_BODY, box.width - 4);
            LIST_PUSH(drawing->labels, (Label){box.left + box.width / 2, box.top + box.height / 2,
                                               text, FONT_BODY, ANCHOR_CENTER});
            double shade = point->shade > 0 ? point->shade : point->y.value;
            shade = isfinite(shade) && shade > 0 ? shade : 1;
            LIST_PUSH(cells.points, (Point){.x = point->x, .y = {row, shade, NAN}});
            LIST_PUSH(drawing->hovers,
                      (Hover){box, point_describe(panel, series, point), series_strategy(series)});
        }
    }
    LIST_PUSH(layer.traces, cells);
    LIST_PUSH(drawing->layers, layer);
}

double heatmap_lay_out(Drawing *drawing, const Slot *slot) {
    const Panel *panel = slot->panel;
    Box room = slot->room;
    double name_width = fmin(names_width(slot), room.width * 0.36);
    TextList names = names_shown(panel, name_width);
    double left = room.left + name_width + GAP;
    double width = room.width - name_width - GAP;
    size_t columns = panel->x.categories.count;
    double bands = ceil(columns / fmax(1, floor(width / narrowest_cell(panel))));
    size_t per_band = (size_t)ceil(columns / fmax(1, bands));
    double bottom = room.top - GAP;
    for (size_t first = 0; first < columns; first += per_band) {
        Band band = {.first = first,
                     .count = MIN(columns - first, per_band),
                     .left = left,
                     .top = bottom + GAP,
                     .cell_width = fmin(width / per_band, WIDEST_CELL),
                     .cell_height = CELL_HEIGHT * slot->stretch};
        bottom = band.top = add_headings(drawing, panel, band);
        FOR_EACH (name, names) {
            LIST_PUSH(drawing->labels, (Label){left - GAP, bottom + band.cell_height / 2, *name,
                                               FONT_BODY, ANCHOR_RIGHT});
            bottom += band.cell_height;
        }
        add_cells(drawing, panel, band);
    }
    const char *title = scale_title(&(Scale){.axis = panel->y});
    Label like = {left, bottom + 6, NULL, FONT_NOTE, ANCHOR_LEFT};
    return drawing_lines(drawing, like, type_wrap(title, FONT_NOTE, width, 3));
}
