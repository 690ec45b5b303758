#include "report/render/escape.h"

#include <glib.h>

#include "base/text.h"

static const char *without_controls(const char *text, bool keep_lines) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *clean = g_string_new(NULL);
    for (const char *next = valid; *next; next = g_utf8_next_char(next)) {
        gunichar code = g_utf8_get_char(next);
        // XML also forbids U+FFFE and U+FFFF.
        bool control = g_unichar_iscntrl(code) || (code | 1) == 0xFFFF;
        g_string_append_unichar(clean, control && !(keep_lines && code == '\n') ? ' ' : code);
    }
    return text_take(g_string_free(clean, FALSE));
}

const char *escape_controls(const char *text) {
    return without_controls(text, false);
}

const char *escape_html(const char *text) {
    return text_take(g_markup_escape_text(without_controls(text, true), -1));
}

const char *escape_url(const char *text, const char *kept) {
    return text_take(g_uri_escape_string(text, kept, FALSE));
}
