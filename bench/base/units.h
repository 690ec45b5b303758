// Numbers as people write and read them. They are shown with three significant digits, in a
// unit that suits the value.
#ifndef BASE_UNITS_H
#define BASE_UNITS_H

#include "base/error.h"

const char *show_number(double value);     // 0.0412, 4.12, 41,234
const char *show_count(double value);      // 1,234,567
const char *show_time(double nanoseconds); // 41.2 µs
const char *show_bytes(double bytes);      // 1.21 MiB
const char *show_percent(double fraction); // 0.0412 as 4.12%
const char *show_change(double ratio);     // 1.0412 as +4.1%
const char *show_ratio(double ratio);      // 0.93×
// "1 frame", "1,200 frames".
const char *show_counted(double count, const char *noun);

// "25us", "0.025 ms" and "1KiB", as nanoseconds or bytes. A number alone is multiplied by `bare`,
// and refused if that is NaN. The error gives only the cause.
bool time_parse(const char *text, double bare, double *nanoseconds, Error *error);
bool bytes_parse(const char *text, double bare, double *bytes, Error *error);

#endif
