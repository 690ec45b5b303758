#include "report/render/draw/type.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#include "report/render/escape.h"

const Typeface TYPEFACES[FONT_COUNT] = {
    [FONT_TITLE] = {18, 24, true, INK_TEXT},     [FONT_HEADING] = {14, 20, true, INK_TEXT},
    [FONT_BODY] = {13, 16, false, INK_TEXT},     [FONT_NOTE] = {12, 16, false, INK_FAINT},
    [FONT_CAPTION] = {11, 15, false, INK_FAINT},
};

// Arial's advances from ' ' to '~', in hundredths of the size. Helvetica and Liberation Sans match.
static const unsigned char ADVANCES[] = {
    28, 28, 36, 56, 56, 89, 67, 19, 33,  33, 39, 58, 28, 33, 28, 28, 56, 56, 56, 56, 56, 56, 56, 56,
    56, 56, 28, 28, 58, 58, 58, 56, 102, 67, 67, 72, 72, 67, 61, 78, 72, 28, 50, 67, 56, 83, 72, 78,
    67, 78, 72, 67, 61, 72, 67, 94, 67,  67, 61, 28, 28, 28, 47, 56, 33, 56, 56, 50, 56, 56, 28, 56,
    56, 22, 22, 50, 22, 83, 56, 56, 56,  56, 33, 50, 28, 56, 50, 72, 50, 50, 50, 33, 26, 33, 58};

// Steps over one character. The widths err on the wide side, for other fonts.
static double advance(const char **text, Font font) {
    gunichar code = g_utf8_get_char_validated(*text, -1);
    *text = g_utf8_find_next_char(*text, NULL);
    double share = code < 0x100 ? 60 : code < 0x2000 ? 68 : 100;
    if (code >= ' ' && code <= '~') {
        share = ADVANCES[code - ' '];
    }
    return share / 100 * TYPEFACES[font].size * (TYPEFACES[font].bold ? 1.11 : 1.03);
}

double type_width(const char *text, Font font) {
    double width = 0;
    while (*text) {
        width += advance(&text, font);
    }
    return width;
}

double type_widest(TextList texts, Font font) {
    double widest = 0;
    FOR_EACH (text, texts) {
        widest = fmax(widest, type_width(*text, font));
    }
    return widest;
}

// How many bytes from the start fit.
static size_t fitting(const char *text, Font font, double width) {
    const char *end = text;
    for (const char *next = text; *next && (width -= advance(&next, font)) >= -1e-6;) {
        end = next;
    }
    return (size_t)(end - text);
}

const char *type_shorten(const char *text, Font font, double width) {
    text = escape_controls(text);
    double whole = type_width(text, font);
    if (whole <= width + 1e-6) {
        return text;
    }
    double room = width - type_width("…", font);
    const char *head = text_copy(text, fitting(text, font, room * 0.6));
    const char *tail = text + fitting(text, font, whole - (room - type_width(head, font)));
    return text_format("%s…%s", head, *tail ? g_utf8_next_char(tail) : "");
}

// Keeps the start, and the place where the text parts from `twin`.
static const char *shorten_apart(const char *text, const char *twin, Font font, double width) {
    size_t shared = 0;
    while (text[shared] && text[shared] == twin[shared]) {
        ++shared;
    }
    const char *from = shared > 4 ? g_utf8_find_prev_char(text, text + shared - 3) : text;
    const char *head = text_format("%s…", text_copy(text, fitting(text, font, width * 0.25)));
    return text_format("%s%s", head,
                       type_shorten(from ? from : text, font, width - type_width(head, font)));
}

// Another text that is shown as this one is; or null.
static const char *twin_of(TextList texts, TextList shown, size_t index) {
    for (size_t i = 0; i < texts.count; ++i) {
        if (text_equal(shown.items[i], shown.items[index]) &&
            !text_equal(texts.items[i], texts.items[index])) {
            return texts.items[i];
        }
    }
    return NULL;
}

TextList type_shorten_all(TextList texts, Font font, double width) {
    TextList plain = LIST_MAP(TextList, text, texts, type_shorten(*text, font, width));
    TextList apart = {0};
    TextList distinct = {0};
    for (size_t i = 0; i < plain.count; ++i) {
        const char *twin = twin_of(texts, plain, i);
        LIST_PUSH(apart, twin ? shorten_apart(texts.items[i], twin, font, width) : plain.items[i]);
    }
    for (size_t i = 0; i < apart.count; ++i) {
        const char *number = twin_of(texts, apart, i) ? text_format(" #%zu", i + 1) : "";
        const char *name = type_shorten(apart.items[i], font, width - type_width(number, font));
        LIST_PUSH(distinct, text_format("%s%s", name, number));
    }
    return distinct;
}

// Where to end a line of which `fit` bytes fit.
static size_t line_end(const char *text, size_t fit) {
    for (size_t end = fit; end > 0; --end) {
        if (text[end] == ' ') {
            return end;
        }
    }
    for (size_t end = fit; end > 1; --end) {
        if (strchr("-/_", text[end - 1])) {
            return end;
        }
    }
    return fit;
}

TextList type_wrap(const char *text, Font font, double width, size_t most_lines) {
    TextList lines = {0};
    text = escape_controls(text);
    while (*text) {
        size_t fit = fitting(text, font, width);
        if (!text[fit] || fit == 0 || lines.count + 1 >= most_lines) {
            LIST_PUSH(lines, type_shorten(text, font, width));
            break;
        }
        size_t end = line_end(text, fit);
        LIST_PUSH(lines, text_copy(text, end));
        text += end + strspn(text + end, " ");
    }
    return lines;
}
