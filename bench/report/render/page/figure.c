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

static void add_hover(Buffer *html, const Hover *hover) {
    buffer_printf(html, "<rect class=\"spot\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\"",
                  hover->box.left, hover->box.top, hover->box.width, hover->box.height);
    if (hover->strategy) {
        buffer_printf(html, " data-mark=\"%s\"", escape_html(hover->strategy));
    }
    buffer_printf(html, "><title>%s</title></rect>", escape_html(hover->text));
}

// Returns the SVG as a file of its own.
static const char *add_image(Buffer *html, const Picture *picture, const char *width) {
    const char *svg = picture_read(picture).chars;
    const char *prefix = text_format("%s_%s_", picture->chart->name, width);
    buffer_printf(html, "<div class=\"%s\" role=\"img\" aria-label=\"%s\">%s", width,
                  escape_html(picture->chart->alt),
                  svg_open_inline(svg, &picture->drawing, prefix));
    FOR_EACH (hover, picture->drawing.hovers) {
        add_hover(html, hover);
    }
    buffer_add(html, "</svg></div>\n");
    return svg;
}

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

static const char *text_url(const char *type, const char *content) {
    return text_format("data:%s;charset=utf-8,%s", type, escape_url(content, " ',:;/=()"));
}

// The page's script unpacks a large table as it is taken.
static void add_downloads(Buffer *html, const char *name, const char *svg, const char *csv) {
    enum { LARGEST_PLAIN_CSV = 32768 };
    bool packed = strlen(csv) > LARGEST_PLAIN_CSV;
    buffer_printf(html,
                  "<span class=\"downloads\">Download <a download=\"%s.svg\" href=\"%s\">chart "
                  "(SVG)</a> <a download=\"%s.csv%s\" href=\"%s%s\">data (CSV)</a></span>",
                  name, text_url("image/svg+xml", svg), name, packed ? ".gz" : "",
                  packed ? "data:application/gzip;base64," : "",
                  packed ? gzip_base64(csv) : text_url("text/csv", csv));
}

// Also replaces the wide image's file with a tidy one.
static const char *figure_html(const Picture *wide, const Picture *narrow, const char *csv) {
    const Chart *chart = wide->chart;
    Buffer html = {0};
    buffer_printf(&html, "<figure id=\"chart_%s\">\n", chart->name);
    // The buffer is older than the mark, so it outlives what is dropped.
    MemoryMark mark = memory_mark();
    const char *svg = add_image(&html, wide, "wide");
    add_image(&html, narrow, "narrow");
    file_write_text(picture_path(wide), svg);
    buffer_printf(&html, "<figcaption>%s ", chart->alt_only ? "" : escape_html(chart->alt));
    add_downloads(&html, chart->name, svg, csv);
    buffer_add(&html, "</figcaption>\n</figure>\n");
    memory_free_since(mark);
    return html.chars;
}

static Picture light_svg(const Chart *chart, double width, const char *folder) {
    return (Picture){
        .chart = chart, .drawing = layout_natural(chart, width), .zoom = 1, .folder = folder};
}

TextList figures_draw(const Document *document, const char *folder, Buffer *dark_css) {
    TextList tables = {0};
    Pictures pictures = {0}; // two for each chart: for a desktop, and for a phone
    FOR_EACH (block, document->blocks) {
        if (block->type == BLOCK_CHART) {
            LIST_PUSH(pictures, light_svg(&block->chart, README_WIDTH, folder));
            LIST_PUSH(pictures, light_svg(&block->chart, PHONE_WIDTH, scratch_folder()));
            LIST_PUSH(tables, chart_csv(&block->chart));
            folder_make(folder);
            file_write_text(text_format("%s/%s.csv", folder, block->chart.name),
                            *LIST_LAST(tables));
        }
    }
    pictures_draw(pictures);
    TextList figures = {0};
    for (size_t i = 0; i < tables.count; ++i) {
        const Picture *wide = &pictures.items[2 * i];
        LIST_PUSH(figures, figure_html(wide, wide + 1, tables.items[i]));
        buffer_printf(dark_css, "#chart_%s{%s}\n", wide->chart->name,
                      svg_dark_variables(&wide->drawing));
    }
    return figures;
}
