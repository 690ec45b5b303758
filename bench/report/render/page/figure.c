// A chart in the page: both widths inline, what to say on hover, and the downloads.
#include <glib.h>
#include <string.h>
#include <zlib.h>

#include "base/files.h"
#include "report/render/draw/svg.h"
#include "report/render/escape.h"
#include "report/render/page/page.h"

static void add_hover(Buffer *html, const Hover *hover) {
    buffer_printf(html, "<rect class=\"spot\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\"",
                  hover->box.left, hover->box.top, hover->box.width, hover->box.height);
    if (hover->strategy) {
        buffer_printf(html, " data-mark=\"%s\"", escape_html(hover->strategy));
    }
    buffer_printf(html, "><title>%s</title></rect>", escape_html(hover->text));
}

// Returns the SVG as a file of its own.
static const char *add_image(Buffer *html, const Chart *chart, const Drawing *drawing,
                             const Render *image, const char *width) {
    const char *svg = svg_tidy(render_read(image).chars, chart);
    buffer_printf(html, "<div class=\"%s\" role=\"img\" aria-label=\"%s\">%s", width,
                  escape_html(chart->alt),
                  svg_open_inline(svg, drawing, text_format("%s_%s_", chart->name, width)));
    FOR_EACH (hover, drawing->hovers) {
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
static void add_downloads(Buffer *html, const Figure *figure, const char *svg) {
    enum { LARGEST_PLAIN_CSV = 32768 };
    bool packed = strlen(figure->csv) > LARGEST_PLAIN_CSV;
    buffer_printf(html,
                  "<span class=\"downloads\">Download <a download=\"%s.svg\" href=\"%s\">chart "
                  "(SVG)</a> <a download=\"%s.csv%s\" href=\"%s%s\">data (CSV)</a></span>",
                  figure->chart->name, text_url("image/svg+xml", svg), figure->chart->name,
                  packed ? ".gz" : "", packed ? "data:application/gzip;base64," : "",
                  packed ? gzip_base64(figure->csv) : text_url("text/csv", figure->csv));
}

void page_add_figure(Buffer *html, const Figure *figure) {
    const Chart *chart = figure->chart;
    buffer_printf(html, "<figure id=\"chart_%s\">\n", chart->name);
    // The page's buffer is older than the mark, so it outlives what is dropped.
    MemoryMark mark = memory_mark();
    const char *svg = add_image(html, chart, &figure->wide, &figure->wide_image, "wide");
    add_image(html, chart, &figure->narrow, &figure->narrow_image, "narrow");
    file_write_text(path_join(figure->wide_image.folder, render_file(&figure->wide_image)), svg);
    buffer_printf(html, "<figcaption>%s ", chart->alt_only ? "" : escape_html(chart->alt));
    add_downloads(html, figure, svg);
    buffer_add(html, "</figcaption>\n</figure>\n");
    memory_free_since(mark);
}
