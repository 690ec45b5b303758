#include "base/utf8.h"

#include "base/text.h"

enum { REPLACEMENT = 0xFFFD };

uint32_t utf8_next(const char **text) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0x80) {
        return bytes[0];
    }
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4) {
        return REPLACEMENT;
    }
    size_t following = 1U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t code = bytes[0] & (0x3FU >> following);
    for (size_t i = 1; i <= following; ++i) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return REPLACEMENT;
        }
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    if (code < smallest[following] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) {
        return REPLACEMENT;
    }
    *text += following;
    return code;
}

const char *utf8_repair(const char *text) {
    Buffer repaired = {0};
    const char *copied = text;
    for (const char *next = text; *next;) {
        const char *start = next;
        if (utf8_next(&next) == REPLACEMENT) {
            buffer_add_bytes(&repaired, copied, (size_t)(start - copied));
            buffer_add(&repaired, "\xEF\xBF\xBD");
            copied = next;
        }
    }
    if (copied == text) {
        return text;
    }
    buffer_add(&repaired, copied);
    return repaired.chars;
}

size_t utf8_width(const char *text) {
    size_t width = 0;
    while (*text) {
        uint32_t code = utf8_next(&text);
        bool combining = code >= 0x300 && code < 0x370;
        bool wide = (code >= 0x2E80 && code < 0xD7A4) || (code >= 0xFF00 && code < 0xFF61) ||
                    code >= 0x1F300;
        width += combining ? 0 : 1U + wide;
    }
    return width;
}
