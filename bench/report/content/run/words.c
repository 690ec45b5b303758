#include "report/content/run/words.h"

#include <ctype.h>
#include <string.h>

#include "base/units.h"
#include "report/document/chart.h"

const char *show_brief(Unit unit, Interval value) {
    Axis axis = {.unit = unit};
    const char *shown = axis_show(&axis, value.value);
    if (!(value.low < value.high)) {
        return shown;
    }
    static const char NUMBER[] = "-0123456789.,";
    const char *low = axis_show(&axis, value.low);
    const char *high = axis_show(&axis, value.high);
    const char *suffix = shown + strspn(shown, NUMBER);
    int low_length = (int)strspn(low, NUMBER);
    int high_length = (int)strspn(high, NUMBER);
    if (value.low < 0 || !text_equal(low + low_length, suffix) ||
        !text_equal(high + high_length, suffix)) {
        return axis_show_interval(&axis, value);
    }
    return text_format("%s (%.*s–%.*s)", shown, low_length, low, high_length, high);
}

const char *join_some(TextList names, size_t most) {
    if (names.count <= most + 1) {
        return text_join_and(names);
    }
    return text_format("%s and %zu more", text_join((TextList){names.items, most}, ", "),
                       names.count - most);
}

const char *counted(double count, const char *noun) {
    return text_format("%s %s%s", show_count(count), noun, count == 1 ? "" : "s");
}

const char *capitalized(const char *text) {
    char *copy = text_format("%s", text);
    copy[0] = (char)toupper((unsigned char)copy[0]);
    return copy;
}

const char *is_or_are(TextList names) {
    return names.count == 1 ? "is" : "are";
}

void table_interval(Table *table, Unit unit, Interval value) {
    table_shown(table, show_brief(unit, value), value.value);
}

void table_verdict(Table *table, const char *strategy, Verdict verdict) {
    static const Tone tones[] = {[VERDICT_SAME] = TONE_PLAIN,
                                 [VERDICT_FASTER] = TONE_GOOD,
                                 [VERDICT_SLOWER] = TONE_BAD,
                                 [VERDICT_UNCLEAR] = TONE_FAINT,
                                 [VERDICT_FAILED] = TONE_BAD};
    bool baseline = is_baseline(strategy) && verdict != VERDICT_FAILED;
    table_text(table, baseline ? "baseline" : VERDICT_NAMES[verdict]);
    table_tone(table, baseline ? TONE_FAINT : tones[verdict]);
}
