#include "measure/build/compiler.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "base/home.h"
#include "config.h"

enum { CHECK_SECONDS = 60 };

TextList compiler_split_flags(const char *flags) {
    TextList words = {0};
    if (flags && !text_shell_split(flags, &words)) {
        die(STATUS_BAD_INPUT, "the flags %s have a quote that is not closed", flags);
    }
    return words;
}

TextList compiler_command(bool cxx) {
    TextList command = compiler_split_flags(cxx ? POOLBENCH_CXX : POOLBENCH_CC);
    // Older C compilers only warn of a missing or mistyped function of the contract.
    LIST_APPEND(command, cxx ? TEXTS(POOLBENCH_CXX_STANDARD)
                             : TEXTS(POOLBENCH_C_STANDARD, "-Werror=int-conversion",
                                     "-Werror=implicit-function-declaration"));
    LIST_APPEND(command, compiler_split_flags(POOLBENCH_MEASURED_FLAGS));
    LIST_APPEND(command, compiler_split_flags(POOLBENCH_CPPFLAGS));
    // Searched last, so that our names never hide one of the user's or the system's.
    LIST_APPEND(command, TEXTS("-D_GNU_SOURCE", "-DPOOL_BLOCK_CONTRACT", "-pipe", "-idirafter",
                               home_source("pools"), "-idirafter", home_source("bench"),
                               "-idirafter", home_source("scenarios")));
    // A pool's header may count on the types in the contract's functions.
    LIST_APPEND(command,
                TEXTS("-include", "stdbool.h", "-include", "stddef.h", "-include", "stdint.h"));
    return command;
}

TextList compiler_link_flags(void) {
    // Bound at the start, or the first frame would pay for finding malloc.
    return LIST_CONCAT(compiler_split_flags(POOLBENCH_LDFLAGS),
                       TEXTS("-Wl,-z,now", "-Wl,--as-needed", "-lxxhash", "-lm", "-pthread"));
}

const char *compiler_version(void) {
    static char version[256];
    if (!*version) {
        Launch launch = {.arguments = compiler_split_flags(POOLBENCH_CC)};
        LIST_PUSH(launch.arguments, "--version");
        tool_require(launch.arguments.items[0], "gcc");
        Outcome outcome = process_run(&launch);
        const char *text = buffer_text(&outcome.output);
        snprintf(version, sizeof version, "%.*s", (int)strcspn(text, "\n"), text);
    }
    return version;
}

Outcome compiler_try(const char *header, bool cxx, TextList flags) {
    Launch launch = {.arguments = compiler_command(cxx), .timeout = CHECK_SECONDS};
    LIST_APPEND(launch.arguments, flags);
    LIST_APPEND(launch.arguments, TEXTS("-include", header, "-x", cxx ? "c++" : "c", "/dev/null"));
    assert(launch.arguments.items);
    return tool_exists(launch.arguments.items[0]) ? process_run(&launch) : (Outcome){0};
}

const char *compiler_first_error(const Outcome *outcome) {
    const char *signs = "error: |undefined reference|multiple definition|relocation truncated|"
                        "cannot find|No space left";
    TextList lines = text_split(buffer_text(&outcome->errors), "\n");
    const char **first = LIST_FIND(line, lines, text_matches(*line, signs));
    return first ? *first : text_format("the compiler %s", outcome_describe(outcome));
}
