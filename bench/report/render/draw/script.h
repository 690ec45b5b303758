// A drawing as gnuplot reads it. The script holds only our own words and numbers: all text, which
// may be a user's, is in the data.
#ifndef REPORT_RENDER_DRAW_SCRIPT_H
#define REPORT_RENDER_DRAW_SCRIPT_H

#include "report/render/draw/drawing.h"

typedef enum { IMAGE_SVG, IMAGE_PNG, IMAGE_PDF } ImageFormat;
extern const char *const IMAGE_EXTENSIONS[IMAGE_PDF + 1];

typedef struct {
    const char *name; // of its files; from chart_name
    Drawing drawing;
    ImageFormat format;
    double zoom; // pixels of the image for each of the drawing
} Picture;

typedef struct {
    Buffer commands, data; // NAME.gp and NAME.dat
} Script;

Script script_of(const Picture *picture);

#endif
