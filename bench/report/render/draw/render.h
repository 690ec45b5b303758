// Runs gnuplot. A failure ends the program with status 3.
#ifndef REPORT_RENDER_DRAW_RENDER_H
#define REPORT_RENDER_DRAW_RENDER_H

#include "report/render/draw/script.h"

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
