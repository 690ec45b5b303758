// From a drawing to an image, by gnuplot. A failure ends the program with status 3.
#ifndef REPORT_RENDER_DRAW_RENDER_H
#define REPORT_RENDER_DRAW_RENDER_H

#include "report/render/draw/drawing.h"

typedef enum { IMAGE_SVG, IMAGE_PNG, IMAGE_PDF } ImageFormat;
extern const char *const IMAGE_EXTENSIONS[IMAGE_PDF + 1];

typedef struct {
    const Chart *chart;
    Drawing drawing;
    ImageFormat format;
    double zoom; // pixels of the image for each of the drawing
    bool dark;
    const char *folder; // gets the script, the data and the image, all named after the chart
} Picture;
typedef LIST_OF(Picture) Pictures;

// NAME.gp holds only our own words and numbers: all text, which may be a user's, is in NAME.dat.
void picture_write_script(const Picture *picture);
// Writes their scripts, and runs several at once.
void pictures_draw(Pictures pictures);
// Of the image: NAME.svg, or NAME-dark.svg.
const char *picture_path(const Picture *picture);
// An SVG comes back tidied.
Buffer picture_read(const Picture *picture);

#endif
