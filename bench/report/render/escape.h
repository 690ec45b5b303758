// Users' text, made safe for where it is shown.
#ifndef REPORT_RENDER_ESCAPE_H
#define REPORT_RENDER_ESCAPE_H

// Valid UTF-8 on one line: each control character becomes a space.
const char *escape_controls(const char *text);
// For an element's content or a quoted attribute. Line breaks are kept.
const char *escape_html(const char *text);
// Percent-encoded, but for what any URL may hold and the characters in `kept`.
const char *escape_url(const char *text, const char *kept);

#endif
