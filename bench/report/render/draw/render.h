// From a drawing to an image, by gnuplot. A failure ends the program with status 3.
#ifndef REPORT_RENDER_DRAW_RENDER_H
#define REPORT_RENDER_DRAW_RENDER_H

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

// The script holds only our own words and numbers: all text, which may be a user's, is in the data.
Script script_of(const Picture *picture);

typedef struct {
    const char *folder; // holds NAME.gp and NAME.dat, and gets the image
    const char *name;
    ImageFormat format;
    bool dark;
} Render;
typedef LIST_OF(Render) Renders;

// Writes the picture's script and data into `folder`.
Render render_prepare(const Picture *picture, const char *folder, bool dark);
// Several at once.
void render_all(Renders renders);
// The image's file name: NAME.svg, or NAME-dark.svg.
const char *render_file(const Render *render);
Buffer render_read(const Render *render);

#endif
