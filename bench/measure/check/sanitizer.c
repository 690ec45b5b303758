#include "measure/check/sanitizer.h"

#include <string.h>
#include <sys/personality.h>

Process sanitizer_start(const Launch *launch) {
    unsigned long usual = (unsigned)personality(0xFFFFFFFF); // only asks
    personality(usual | ADDR_NO_RANDOMIZE);
    Process process = process_start(launch);
    personality(usual);
    return process;
}

Outcome sanitizer_run(const Launch *launch) {
    Outcome outcome = {0};
    for (int i = 0; i < SANITIZER_STARTS && outcome.output.length == 0 && !outcome.timed_out; ++i) {
        Process process = sanitizer_start(launch);
        outcome = process_finish(&process, launch->timeout);
    }
    return outcome;
}

TextList sanitizer_environment(const char *options, bool locate) {
    return TEXTS(text_format("ASAN_OPTIONS=detect_leaks=0:verify_asan_link_order=0:"
                             "detect_stack_use_after_return=0:disable_coredump=1:symbolize=%d:%s",
                             locate, options),
                 text_format("UBSAN_OPTIONS=symbolize=%d", locate), "LSAN_OPTIONS");
}

const char *sanitizer_finding(const Outcome *outcome) {
    static const char TOOL[] = "Sanitizer: ";
    TextList lines = text_split(buffer_text(&outcome->errors), "\n");
    FOR_EACH (line, lines) {
        if (text_starts_with(*line, "SUMMARY: ") && strstr(*line, TOOL)) {
            return text_format("%.300s", strstr(*line, TOOL) + strlen(TOOL));
        }
        if (strstr(*line, ": runtime error: ")) {
            return text_format("%.300s", *line);
        }
    }
    return NULL;
}
