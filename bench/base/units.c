#include "base/units.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

static const char UNKNOWN[] = "n/a";

const char *show_count(double value) {
    if (!isfinite(value)) {
        return UNKNOWN;
    }
    const char *digits = text_format("%.0f", fabs(value));
    Buffer grouped = {0};
    buffer_add(&grouped, value < -0.5 ? "-" : "");
    for (size_t left = strlen(digits); left > 0; --left) {
        buffer_add_bytes(&grouped, digits++, 1);
        buffer_add(&grouped, left > 1 && left % 3 == 1 ? "," : "");
    }
    return grouped.chars;
}

const char *show_counted(double count, const char *noun) {
    return text_format("%s %s%s", show_count(count), noun, count == 1 ? "" : "s");
}

const char *show_number(double value) {
    double size = fabs(value);
    if (!isfinite(value) || size == 0 || (size >= 99.95 && size < 1e15)) {
        return show_count(value);
    }
    if (size < 1e-6 || size >= 1e15) {
        return text_format("%.3g", value);
    }
    // 9.996 rounds up to 10.0, which has one decimal fewer.
    return text_format("%.*f", 2 - (int)floor(log10(size / 0.9995)), value);
}

static const char *show_scaled(double value, double step, const char *const units[4]) {
    if (!isfinite(value)) {
        return UNKNOWN;
    }
    size_t unit = 0;
    for (; unit < 3 && fabs(value) >= 999.5; ++unit) {
        value /= step;
    }
    bool whole = unit == 0 && value == floor(value);
    return text_format("%s %s", whole ? show_count(value) : show_number(value), units[unit]);
}

const char *show_time(double nanoseconds) {
    return show_scaled(nanoseconds, 1000, (const char *[]){"ns", "µs", "ms", "s"});
}

const char *show_bytes(double bytes) {
    return show_scaled(bytes, 1024, (const char *[]){"B", "KiB", "MiB", "GiB"});
}

const char *show_percent(double fraction) {
    if (!isfinite(fraction)) {
        return UNKNOWN;
    }
    double percent = fraction * 100;
    if (percent != 0 && fabs(percent) < 1) {
        return fabs(percent) < 0.0001 ? "<0.0001%" : text_format("%.2g%%", percent);
    }
    bool whole = fabs(percent - round(percent)) < 1e-9;
    return text_format("%s%%", whole ? show_count(percent) : show_number(percent));
}

const char *show_change(double ratio) {
    return isfinite(ratio) ? text_format("%+.1f%%", (ratio - 1) * 100) : UNKNOWN;
}

const char *show_ratio(double ratio) {
    if (!isfinite(ratio)) {
        return UNKNOWN;
    }
    bool near_one = ratio >= 0.1 && ratio < 1;
    return near_one ? text_format("%.2f×", ratio) : text_format("%s×", show_number(ratio));
}

typedef struct {
    const char *spellings; // split by blanks
    double size;
} UnitSuffix;

static bool quantity_parse(const char *text, const UnitSuffix *units, double bare, double *value,
                           Error *error) {
    size_t digits = strspn(text, "0123456789.eE+-");
    const char *suffix = text_trim(text + digits);
    double size = *suffix ? NAN : bare;
    TextList known = {0};
    for (const UnitSuffix *unit = units; unit->spellings; ++unit) {
        TextList spellings = text_split(unit->spellings, " ");
        LIST_PUSH(known, spellings.items[0]);
        FOR_EACH (spelling, spellings) {
            size = strcasecmp(suffix, *spelling) == 0 ? unit->size : size;
        }
    }
    if (*suffix == ',') {
        return FAIL(error, "a comma may mark decimals or thousands; write 0.5 or 1500");
    }
    if (!text_to_number(text_copy(text, digits), value) || *value < 0) {
        return FAIL(error, "expected a number from 0 up, with one of the units %s",
                    text_join(known, ", "));
    }
    *value *= size;
    return isfinite(*value) || FAIL(error, "%s; write one of %s after the number",
                                    *suffix ? "the unit is unknown" : "a number alone is ambiguous",
                                    text_join(known, ", "));
}

bool time_parse(const char *text, double bare, double *nanoseconds, Error *error) {
    // The micro sign, and the Greek letter that looks like it.
    static const UnitSuffix UNITS[] = {{"ns nsec", 1},
                                       {"us usec \u00B5s \u03BCs \u00B5sec \u03BCsec", 1e3},
                                       {"ms msec", 1e6},
                                       {"s sec", 1e9},
                                       {0}};
    return quantity_parse(text, UNITS, bare, nanoseconds, error);
}

bool bytes_parse(const char *text, double bare, double *bytes, Error *error) {
    static const UnitSuffix UNITS[] = {
        {"B byte bytes", 1}, {"KiB", 0x1p10}, {"MiB", 0x1p20}, {"GiB", 0x1p30}, {0}};
    return quantity_parse(text, UNITS, bare, bytes, error);
}
