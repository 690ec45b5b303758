#include "report/publish/image.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <xxhash.h>

#include "base/cleanup.h"
#include "report/render/csv.h"
#include "report/render/draw/layout.h"

// A PNG of no given size has two pixels for each of a README's, to be sharp on any screen.
enum { PNG_ZOOM = 2 };
static const char STAMP_START[] = "<!-- poolbench fingerprint ";

static void add_texts(Buffer *all, TextList texts) {
    FOR_EACH (text, texts) {
        buffer_printf(all, "%s\n", *text ? *text : "");
    }
}

static void add_axis(Buffer *all, const Axis *axis, Guides guides) {
    add_texts(all, TEXTS(axis->label, text_format("%d %d", axis->better, axis->scale)));
    FOR_EACH (guide, guides) {
        add_texts(all, TEXTS(guide->label, text_format("%.8g", guide->at)));
    }
}

// Everything that the image says, and nothing of how it is laid out.
static const char *content_of(const Image *image) {
    const Chart *chart = image->chart;
    Buffer all = {0};
    buffer_printf(&all, "%g %g %d\n", image->size.width, image->size.height, image->dark);
    add_texts(&all,
              TEXTS(chart->title, chart->subtitle, chart->alt, chart->caption, chart_csv(chart)));
    FOR_EACH (panel, chart->panels) {
        buffer_printf(&all, "%d\n", panel->shape);
        add_axis(&all, &panel->x, panel->markers);
        add_axis(&all, &panel->y, panel->levels);
    }
    return all.chars;
}

// Of the content and the file together, so that a change to either shows. Git may add carriage
// returns on checkout, so those don't count.
static const char *stamp_for(const Image *image, const char *body) {
    const char *all = text_format("%s%s", content_of(image), text_replace(body, "\r", ""));
    return text_format("%s%016" PRIx64 " -->", STAMP_START,
                       (uint64_t)XXH3_64bits(all, strlen(all)));
}

static Picture picture_of(const Image *image) {
    ImageSize size = image->size;
    double width = size.width > 0 ? size.width : README_WIDTH;
    Drawing drawing = size.height > 0 ? layout_fitted(image->chart, width, size.height)
                                      : layout_natural(image->chart, width);
    bool sharpened = size.width == 0 && image->format == IMAGE_PNG;
    return (Picture){.chart = image->chart,
                     .drawing = drawing,
                     .format = image->format,
                     .zoom = sharpened ? PNG_ZOOM : width / drawing.width,
                     .dark = image->dark,
                     .folder = scratch_folder()};
}

Buffer image_draw(const Image *image) {
    Picture picture = picture_of(image);
    if (picture.zoom < 0.7) {
        warn("%s: at this size its text is only %.0f%% of the usual; give a larger size, a width "
             "alone, or fewer scenarios and strategies",
             image->chart->name, floor(100 * picture.zoom));
    }
    pictures_draw((Pictures){.items = &picture, .count = 1});
    Buffer drawn = picture_read(&picture);
    if (image->format != IMAGE_SVG) {
        return drawn;
    }
    const char *body = text_trim(drawn.chars);
    Buffer stamped = {0};
    buffer_printf(&stamped, "%s\n%s\n", body, stamp_for(image, body));
    return stamped;
}

bool image_is_ours(const char *svg) {
    return strstr(svg, STAMP_START) != NULL;
}

bool image_is_current(const Image *image, const char *svg) {
    const char *stamp = strstr(svg, STAMP_START);
    return stamp && text_equal(text_trim(stamp),
                               stamp_for(image, text_trim(text_copy(svg, (size_t)(stamp - svg)))));
}
