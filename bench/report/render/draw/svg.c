// '<' and '>' are escaped in text, so here they only bound tags, which hold none of a user's text.
#include "report/render/draw/svg.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "report/render/escape.h"

static const char *after(const char *text, const char *end) {
    const char *found = strstr(text, end);
    return found ? found + strlen(end) : text + strlen(text);
}

static const char *replace_all(const char *text, const char *pattern, const char *replacement) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    return text_take(g_regex_replace(regex, text, -1, 0, replacement, 0, NULL));
}

Buffer svg_tidy(const char *raw, const Chart *chart) {
    const char *svg = replace_all(raw, "^\\s+|<title>[^<]*</title>|<g [^>]*>\\s*</g>\\s*", "");
    // gnuplot takes one font's name, and a browser that lacks it falls back on a serif.
    svg = replace_all(svg, "(<g [^>]*font-family=\"Arial) *", "\\1,Helvetica,sans-serif");
    const char *description = strstr(svg, "<desc>");
    Buffer tidy = {0};
    buffer_printf(&tidy, "%.*s<title>%s</title>\n<desc>%s</desc>%s",
                  description ? (int)(description - svg) : -1, svg, escape_html(chart->title),
                  escape_html(chart->alt), after(svg, "</desc>"));
    return tidy;
}

// Reads "rgb(1, 2, 3)" or "#010203", after its quote. Returns its end; null if it is neither.
static const char *read_color(const char *text, unsigned *color) {
    char *end = NULL;
    if (text[0] == '#' && strspn(text + 1, "0123456789abcdefABCDEF") == 6) {
        *color = (unsigned)strtoul(text + 1, &end, 16);
    } else if (text_starts_with(text, "rgb(")) {
        *color = 0;
        for (int part = 0; part < 3; ++part) {
            *color = *color << 8 | (unsigned)strtoul(end ? end + 1 : text + 4, &end, 10);
        }
        ++end;
    }
    return end;
}

static const char *strategy_of(const Drawing *drawing, unsigned color) {
    for (size_t i = 0; i < drawing->marks.count; ++i) {
        if (drawing->styles.items[i].color.light == color) {
            return drawing->marks.items[i];
        }
    }
    return NULL;
}

static void add_tag(Buffer *svg, const char *tag, const Drawing *drawing, const char *prefix) {
    const char *strategy = NULL;
    const char *quote = NULL;
    for (const char *next = tag; (quote = strpbrk(next, "'\""));) {
        const char *name = text_copy(next, (size_t)(quote - next));
        const char *end = strchrnul(quote + 1, *quote);
        const char *value = text_copy(quote + 1, (size_t)(end - quote - 1));
        unsigned color = 0;
        if (text_ends_with(name, "href=")) {
            value = text_format("#%s%s", prefix, value + strspn(value, "#"));
        } else if (text_ends_with(name, "id=")) {
            value = text_format("%s%s", prefix, value);
        } else if (read_color(value, &color)) {
            value = text_format("var(--c%06x,#%06x)", color, color);
            strategy = strategy_of(drawing, color);
        }
        buffer_printf(svg, "%s%c%s%c", name, *quote, value, *quote);
        next = end + (*end != '\0');
    }
    if (strategy && !text_starts_with(tag, "<g ")) {
        buffer_printf(svg, " data-mark=\"%s\"", escape_html(strategy));
    }
    buffer_add(svg, text_ends_with(tag, "/>") ? "/>" : ">");
}

const char *svg_open_inline(const char *tidy, const Drawing *drawing, const char *prefix) {
    Buffer svg = {0};
    buffer_printf(&svg, "<svg viewBox=\"0 0 %g %g\">", drawing->width, drawing->height);
    for (const char *next = after(tidy, "</desc>"); *next && !text_starts_with(next, "</svg>");) {
        const char *end = *next == '<' ? after(next, ">") : next + strcspn(next, "<");
        if (*next == '<' && memchr(next, '=', (size_t)(end - next))) {
            add_tag(&svg, text_copy(next, (size_t)(end - next)), drawing, prefix);
        } else if (next + strspn(next, " \t\n") < end) {
            buffer_add_bytes(&svg, next, (size_t)(end - next));
        }
        next = end;
    }
    return svg.chars;
}

const char *svg_dark_variables(const Drawing *drawing) {
    Buffer css = {0};
    for (size_t i = 0; i < INK_COUNT + drawing->marks.count; ++i) {
        Color color = i < INK_COUNT ? INKS[i] : drawing->styles.items[i - INK_COUNT].color;
        buffer_printf(&css, "--c%06x:#%06x;", color.light, color.dark);
    }
    return css.chars;
}
