// Users' text may hold any bytes; what poolbench writes is always UTF-8.
#ifndef BASE_UTF8_H
#define BASE_UTF8_H

#include <stddef.h>

// The text itself if it is valid; else a copy with U+FFFD for each stray byte.
const char *utf8_repair(const char *text);
// 0 unless the text starts with one.
size_t byte_order_mark_length(const char *text);
// About how many columns the text takes.
size_t utf8_width(const char *text);

#endif
