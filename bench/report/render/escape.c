#include "report/render/escape.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "base/utf8.h"

static const char *without_controls(const char *text, bool keep_lines) {
    Buffer clean = {0};
    for (const char *next = utf8_repair(text); *next;) {
        const char *start = next;
        uint32_t code = utf8_next(&next);
        // XML also forbids U+FFFE and U+FFFF.
        bool control = code < 0x20 || (code >= 0x7F && code < 0xA0) || (code | 1) == 0xFFFF;
        if (control && !(keep_lines && code == '\n')) {
            buffer_add(&clean, " ");
        } else {
            buffer_add_bytes(&clean, start, (size_t)(next - start));
        }
    }
    return buffer_text(&clean);
}

const char *escape_controls(const char *text) {
    return without_controls(text, false);
}

const char *escape_html(const char *text) {
    static const char special[] = "&<>\"";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;"};
    Buffer escaped = {0};
    for (const char *next = without_controls(text, true); *next; ++next) {
        const char *found = strchr(special, *next);
        if (found) {
            buffer_add(&escaped, entities[found - special]);
        } else {
            buffer_add_bytes(&escaped, next, 1);
        }
    }
    return buffer_text(&escaped);
}

const char *escape_csv(const char *text) {
    text = escape_controls(text ? text : "");
    const char *quote = strpbrk(text, ",;\"") ? "\"" : "";
    // Quotes alone don't stop a spreadsheet from running a formula; an apostrophe does.
    char first = text[strspn(text, " ")];
    Buffer field = {0};
    buffer_printf(&field, "%s%s", quote, first && strchr("=+-@", first) ? "'" : "");
    for (; *text; ++text) {
        buffer_add(&field, *text == '"' ? "\"" : "");
        buffer_add_bytes(&field, text, 1);
    }
    buffer_add(&field, quote);
    return buffer_text(&field);
}

const char *escape_url(const char *text, const char *kept) {
    static const char digits[] = "0123456789ABCDEF";
    char *escaped = NEW(char, 3 * strlen(text) + 1);
    char *end = escaped;
    for (; *text; ++text) {
        unsigned char byte = (unsigned char)*text;
        if (isalnum(byte) || strchr(kept, byte)) {
            *end++ = *text;
        } else {
            *end++ = '%';
            *end++ = digits[byte >> 4];
            *end++ = digits[byte & 15];
        }
    }
    return escaped;
}
