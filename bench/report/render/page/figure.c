#include "report/render/page/figure.h"

#include <glib.h>
#include <string.h>
#include <zlib.h>

#include "base/cleanup.h"
#include "base/files.h"
#include "report/render/csv.h"
#include "report/render/draw/layout.h"
#include "report/render/draw/render.h"
#include "report/render/draw/svg.h"
#include "report/render/escape.h"

// The smallest tables of values go into the page, up to this much. It links to the others' files.
enum { MAX_DATA_BYTES = 300000 };

typedef struct {
    const Chart *chart;
    bool folded;
    const char *data; // its CSV, packed; null if the page has no room for it
} Figure;

static const char *gzip_base64(const char *text) {
    enum { GZIP_WINDOW = 16 + MAX_WBITS };
    z_stream stream = {.next_in = (Bytef *)text, .avail_in = strlen(text)};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW, MAX_MEM_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
        die(STATUS_CANNOT_TELL, "out of memory");
    }
    stream.avail_out = deflateBound(&stream, stream.avail_in);
    Bytef *packed = stream.next_out = NEW(Bytef, stream.avail_out);
    deflate(&stream, Z_FINISH);
    deflateEnd(&stream);
    return text_take(g_base64_encode(packed, stream.total_out));
}

static void add_hover(Buffer *html, const Hover *hover) {
    buffer_printf(html, "<rect class=\"spot\" x=\"%.0f\" y=\"%.0f\" width=\"%.0f\" height=\"%.0f\"",
                  hover->box.left, hover->box.top, hover->box.width, hover->box.height);
    if (hover->strategy) {
        buffer_printf(html, " data-mark=\"%s\"", escape_html(hover->strategy));
    }
    buffer_printf(html, "><title>%s</title></rect>", escape_html(hover->text));
}

// The page's script unpacks a folded image as its section opens. Returns the SVG as a file.
static const char *add_image(Buffer *html, const Picture *picture, const char *width, bool folded) {
    const Drawing *drawing = &picture->drawing;
    const char *file = picture_read(picture).chars;
    Buffer svg = {0};
    buffer_add(&svg,
               svg_open_inline(file, drawing, text_format("%s_%s_", picture->chart->name, width)));
    FOR_EACH (hover, drawing->hovers) {
        add_hover(&svg, hover);
    }
    buffer_add(&svg, "</svg>");
    buffer_printf(html, "<div class=\"%s\" role=\"img\" aria-label=\"%s\" style=\"--shape:%g/%g\"",
                  width, escape_html(picture->chart->alt), drawing->width, drawing->height);
    buffer_printf(html, folded ? " data-packed=\"%s\"></div>\n" : ">%s</div>\n",
                  folded ? gzip_base64(svg.chars) : svg.chars);
    return file;
}

// Also replaces the wide image's file with a tidy one.
static const char *figure_html(const Figure *figure, const Picture *wide, const Picture *narrow) {
    const char *name = figure->chart->name;
    Buffer html = {0};
    buffer_printf(&html, "<figure id=\"chart_%s\" data-title=\"%s\">\n", name,
                  escape_html(figure->chart->title));
    // The buffer is older than the mark, so it outlives what is dropped.
    MemoryMark mark = memory_mark();
    const char *alt = escape_html(figure->chart->alt);
    const char *file = add_image(&html, wide, "wide", figure->folded);
    add_image(&html, narrow, "narrow", figure->folded);
    file_write_text(picture_path(wide), file);
    if (figure->folded) {
        buffer_printf(&html, "<noscript><img src=\"charts/%s.svg\" alt=\"%s\"></noscript>\n", name,
                      alt);
    }
    const char *data =
        figure->data ? text_format(".gz\" href=\"data:application/gzip;base64,%s", figure->data)
                     : text_format("\" href=\"charts/%s.csv", name);
    buffer_printf(&html,
                  "<figcaption>%s <span class=\"downloads\">Download <a download=\"%s.svg\" "
                  "href=\"charts/%s.svg\">chart (SVG)</a> <a download=\"%s.csv%s\">data "
                  "(CSV)</a></span></figcaption>\n</figure>\n",
                  figure->chart->alt_only ? "" : alt, name, name, name, data);
    memory_free_since(mark);
    return html.chars;
}

static Picture light_svg(const Chart *chart, double width, const char *folder) {
    return (Picture){
        .chart = chart, .drawing = layout_natural(chart, width), .zoom = 1, .folder = folder};
}

TextList figures_draw(const Document *document, const char *folder, Buffer *dark_css) {
    LIST_OF(Figure) figures = {0};
    Pictures pictures = {0}; // two for each chart: for a desktop, and for a phone
    bool folded = false;
    FOR_EACH (block, document->blocks) {
        folded = folded || (document->folded && block->type == BLOCK_HEADING);
        if (block->type == BLOCK_CHART) {
            const Chart *chart = &block->chart;
            LIST_PUSH(pictures, light_svg(chart, README_WIDTH, folder));
            LIST_PUSH(pictures, light_svg(chart, PHONE_WIDTH, scratch_folder()));
            const char *csv = chart_csv(chart);
            folder_make(folder);
            file_write_text(text_format("%s/%s.csv", folder, chart->name), csv);
            LIST_PUSH(figures,
                      (Figure){.chart = chart, .folded = folded, .data = gzip_base64(csv)});
        }
    }
    typedef LIST_OF(Figure *) FigureList;
    FigureList by_size = LIST_MAP(FigureList, figure, figures, figure);
    by_size = LIST_SORTED(figure, by_size, strlen((*figure)->data));
    size_t data_bytes = 0;
    FOR_EACH (figure, by_size) {
        data_bytes += strlen((*figure)->data);
        (*figure)->data = data_bytes <= MAX_DATA_BYTES ? (*figure)->data : NULL;
    }
    pictures_draw(pictures);
    TextList html = {0};
    for (size_t i = 0; i < figures.count; ++i) {
        const Picture *wide = &pictures.items[2 * i];
        LIST_PUSH(html, figure_html(&figures.items[i], wide, wide + 1));
        buffer_printf(dark_css, "#chart_%s{%s}\n", wide->chart->name,
                      svg_dark_variables(&wide->drawing));
    }
    return html;
}
