#include "measure/godot/patterns.h"

#include <glib.h>

static GRegex *compiled(const char *pattern) {
    return g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW | G_REGEX_NEWLINE_ANYCRLF, 0, NULL);
}

Matches pattern_matches(const char *text, const char *pattern) {
    GRegex *regex = compiled(pattern);
    GMatchInfo *match = NULL;
    Matches all = {0};
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        TextList groups = {0};
        for (int i = 0; i <= g_regex_get_capture_count(regex); ++i) {
            const char *group = text_take(g_match_info_fetch(match, i));
            LIST_PUSH(groups, group ? group : "");
        }
        LIST_PUSH(all, groups);
    }
    g_match_info_free(match);
    g_regex_unref(regex);
    return all;
}

TextList pattern_all(const char *text, const char *pattern) {
    return LIST_MAP(TextList, match, pattern_matches(text, pattern), match->items[1]);
}

const char *pattern_first(const char *text, const char *pattern) {
    TextList all = pattern_all(text, pattern);
    return all.count > 0 ? all.items[0] : NULL;
}

const char *pattern_replace(const char *text, const char *pattern, const char *replacement) {
    GRegex *regex = compiled(pattern);
    const char *replaced = text_take(g_regex_replace(regex, text, -1, 0, replacement, 0, NULL));
    g_regex_unref(regex);
    return replaced;
}

const char *pattern_of(const char *text) {
    return text_take(g_regex_escape_string(text, -1));
}
