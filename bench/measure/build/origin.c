#include "measure/build/origin.h"

#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#include "base/files.h"
#include "config.h"
#include "measure/build/compiler.h"

// What follows `key` and a separator on the first line that starts with it; or null.
static const char *value_in(const char *path, const char *key) {
    Buffer text = {0};
    Error error = {0};
    TextList lines = text_split(file_read(path, 16 * MIB, &text, &error) ? text.chars : "", "\n");
    FOR_EACH (line, lines) {
        if (text_starts_with(*line, key)) {
            const char *value = *line + strlen(key);
            value += strspn(value, " \t:=\"");
            return text_copy(value, strcspn(value, "\""));
        }
    }
    return NULL;
}

void origin_describe(Run *run) {
    char date[32];
    time_t now = time(NULL);
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
    run->date = text_format("%s", date);

    struct utsname kernel = {0};
    uname(&kernel);
    const char *cpu = value_in("/proc/cpuinfo", "model name");
    const char *system = value_in("/etc/os-release", "PRETTY_NAME");
    const char *name = getenv("POOLBENCH_MACHINE");
    run->machine =
        (Machine){.name = name && *name ? name : NULL,
                  .cpu = cpu ? cpu : text_format("%s", kernel.machine),
                  .system = text_format("%s, %s", system ? system : kernel.sysname, kernel.machine),
                  .cores = (double)sysconf(_SC_NPROCESSORS_ONLN),
                  .memory_bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE)};
    run->build.method = MEASURING_METHOD;
    run->build.version = POOLBENCH_VERSION;
    run->build.compiler = compiler_version();
    run->build.flags = POOLBENCH_MEASURED_FLAGS;
}

const char *hyperfine_version(void) {
    tool_require("hyperfine", "hyperfine");
    Launch launch = {.arguments = TEXTS("hyperfine", "--version"), .timeout = 10};
    Outcome outcome = process_run(&launch);
    TextList words = text_split(buffer_text(&outcome.output), " \n");
    if (!outcome.ok || words.count < 2) {
        die(STATUS_CANNOT_TELL, "hyperfine --version %s; run `make setup`, or reinstall hyperfine",
            outcome_describe(&outcome));
    }
    return words.items[1];
}
