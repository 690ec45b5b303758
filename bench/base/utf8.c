#include "base/utf8.h"

#include <glib.h>

#include "base/text.h"

const char *utf8_repair(const char *text) {
    return g_utf8_validate(text, -1, NULL) ? text : text_take(g_utf8_make_valid(text, -1));
}

size_t byte_order_mark_length(const char *text) {
    return g_str_has_prefix(text, "\uFEFF") ? sizeof "\uFEFF" - 1 : 0;
}

size_t utf8_width(const char *text) {
    size_t width = 0;
    for (const char *next = utf8_repair(text); *next; next = g_utf8_next_char(next)) {
        gunichar code = g_utf8_get_char(next);
        width += g_unichar_iszerowidth(code) ? 0 : 1U + g_unichar_iswide(code);
    }
    return width;
}
