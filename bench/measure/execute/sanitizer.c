#include "measure/execute/sanitizer.h"

#include <string.h>

TextList sanitizer_environment(const char *options, bool locate) {
    return TEXTS(text_format("ASAN_OPTIONS=detect_leaks=0:verify_asan_link_order=0:"
                             "detect_stack_use_after_return=0:disable_coredump=1:symbolize=%d:%s",
                             locate, options),
                 text_format("UBSAN_OPTIONS=symbolize=%d", locate), "LSAN_OPTIONS");
}

const char *sanitizer_finding(const Outcome *outcome) {
    static const char SUMMARY[] = "SUMMARY: AddressSanitizer: ";
    TextList lines = text_split(buffer_text(&outcome->errors), "\n");
    FOR_EACH (line, lines) {
        if (text_starts_with(*line, SUMMARY)) {
            return text_format("%.300s", *line + strlen(SUMMARY));
        }
        if (strstr(*line, ": runtime error: ")) {
            return text_format("%.300s", *line);
        }
    }
    return NULL;
}
