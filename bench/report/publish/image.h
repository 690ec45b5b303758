// A chart as an image file of its own.
#ifndef REPORT_PUBLISH_IMAGE_H
#define REPORT_PUBLISH_IMAGE_H

#include "report/publish/excerpt.h"
#include "report/render/draw/render.h"

typedef struct {
    const Chart *chart;
    ImageSize size;
    ImageFormat format;
    bool dark;
} Image;

// The file's bytes. An SVG is stamped with what it shows.
Buffer image_draw(const Image *image);

// Whether the text is an SVG from image_draw, of whichever chart.
bool image_is_ours(const char *svg);
// Whether it is, unedited, one of this image. Needs no gnuplot, and holds whichever drew it.
bool image_is_current(const Image *image, const char *svg);

#endif
