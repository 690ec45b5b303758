#include "report/render/draw/svg.h"

#include <string.h>

#include "report/render/escape.h"

// '<' and '>' are escaped in text, so they only bound tags, and this skips all of a user's text.
#define IN_TAGS(pattern) ">[^<]*(*SKIP)(*FAIL)|" pattern

static const char *after(const char *text, const char *end) {
    const char *found = strstr(text, end);
    return found ? found + strlen(end) : text + strlen(text);
}

Buffer svg_tidy(const char *raw, const Chart *chart) {
    const char *svg = text_substitute(
        raw, "<g id=\"gnuplot_plot_[^\"]*\"([^>]*)>(?:<title>(mark[1-9]\\d*)</title>)?",
        "<g class=\"\\2\"\\1>");
    svg = text_substitute(
        svg, "\\A\\s+|<title>[^<]*</title>|<g [^>]*>\\s*</g>\\s*|(?<=<g) class=\"\"", "");
    // gnuplot takes one font's name, and a browser that lacks it falls back on a serif.
    svg = text_substitute(svg, "(<g [^>]*font-family=\"Arial) *", "\\1,Helvetica,sans-serif");
    const char *description = strstr(svg, "<desc>");
    Buffer tidy = {0};
    buffer_printf(&tidy, "%.*s<title>%s</title>\n<desc>%s</desc>%s",
                  description ? (int)(description - svg) : -1, svg, escape_html(chart->title),
                  escape_html(chart->alt), after(svg, "</desc>"));
    return tidy;
}

const char *svg_open_inline(const char *tidy, const Drawing *drawing, const char *prefix) {
    const char *svg = text_substitute(after(tidy, "</desc>"),
                                      "(?s)<filter .*?</filter>|(?<=>)\\s+(?=<)|</svg>\\s*", "");
    svg = text_substitute(svg, IN_TAGS("(id=.|href=.#)"), text_format("\\1%s", prefix));
    svg = text_substitute(svg, IN_TAGS("rgb\\( *(\\d+), *(\\d+), *(\\d+)\\)"),
                          "var(--c\\1-\\2-\\3,rgb(\\1,\\2,\\3))");
    svg = text_substitute(svg, IN_TAGS("#[[:xdigit:]]{6}\\b"), "var(--paper)");
    // Nobody sees a hundredth of a pixel, nor a tenth within a long line.
    svg = text_substitute(svg, IN_TAGS("(L\\d+)\\.\\d+(,\\d+)\\.\\d+\\s+(?=L)"), "\\1\\2");
    svg = text_substitute(svg, IN_TAGS("(\\d\\.\\d)\\d,(-?\\d+\\.\\d)\\d"), "\\1,\\2");
    for (size_t i = 0; i < drawing->marks.count; ++i) {
        svg =
            text_replace(svg, text_format("<g class=\"mark%zu\"", i + 1),
                         text_format("<g data-mark=\"%s\"", escape_html(drawing->marks.items[i])));
    }
    return text_format("<svg viewBox=\"0 0 %g %g\">%s", drawing->width, drawing->height, svg);
}

const char *svg_dark_variables(const Drawing *drawing) {
    Buffer css = {0};
    for (size_t i = 0; i < INK_COUNT + drawing->marks.count; ++i) {
        Color color = i < INK_COUNT ? INKS[i] : drawing->styles.items[i - INK_COUNT].color;
        buffer_printf(&css, "--c%u-%u-%u:#%06x;", color.light >> 16, color.light >> 8 & 0xff,
                      color.light & 0xff, color.dark);
    }
    return css.chars;
}
