#include "base/utf8.h"

#include <glib.h>

#include "base/text.h"

uint32_t utf8_next(const char **text) {
    gunichar code = g_utf8_get_char_validated(*text, -1);
    bool valid = g_unichar_validate(code);
    *text = valid ? g_utf8_next_char(*text) : *text + 1;
    return valid ? code : 0xFFFD;
}

const char *utf8_repair(const char *text) {
    return g_utf8_validate(text, -1, NULL) ? text : text_take(g_utf8_make_valid(text, -1));
}

size_t utf8_width(const char *text) {
    size_t width = 0;
    while (*text) {
        gunichar code = utf8_next(&text);
        width += g_unichar_iszerowidth(code) ? 0 : 1U + g_unichar_iswide(code);
    }
    return width;
}
