#include <glib.h>

#include "base/text.h"

// By default the byte 0x85 would end a line, and it is half of many letters in UTF-8.
static const GRegexCompileFlags FLAGS = G_REGEX_MULTILINE | G_REGEX_RAW | G_REGEX_NEWLINE_ANYCRLF;

bool text_is_pattern(const char *pattern) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, FLAGS, 0, NULL);
    return regex != NULL;
}

bool text_matches(const char *text, const char *pattern) {
    return g_regex_match_simple(pattern, text, FLAGS, 0);
}

Matches text_all_matches(const char *text, const char *pattern) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, FLAGS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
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
    return all;
}

TextList text_captures(const char *text, const char *pattern) {
    return LIST_MAP(TextList, match, text_all_matches(text, pattern), match->items[1]);
}

const char *text_capture(const char *text, const char *pattern) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, FLAGS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? text_take(g_match_info_fetch(match, 1)) : NULL;
}

const char *text_substitute(const char *text, const char *pattern, const char *replacement) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, FLAGS | G_REGEX_OPTIMIZE, 0, NULL);
    return text_take(g_regex_replace(regex, text, -1, 0, replacement, 0, NULL));
}

const char *text_as_pattern(const char *text) {
    return text_take(g_regex_escape_string(text, -1));
}
