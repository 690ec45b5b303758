// Regular expressions with groups, for reading a project's files. ^ and $ match at each line.
#ifndef MEASURE_GODOT_PATTERNS_H
#define MEASURE_GODOT_PATTERNS_H

#include "base/text.h"

// For each match, all of it and then every group; one that took no part is empty.
typedef LIST_OF(TextList) Matches;

Matches pattern_matches(const char *text, const char *pattern);
// The first group of each match; and that of the first match, or null.
TextList pattern_all(const char *text, const char *pattern);
const char *pattern_first(const char *text, const char *pattern);
const char *pattern_replace(const char *text, const char *pattern, const char *replacement);
// Matches the text itself.
const char *pattern_of(const char *text);

#endif
