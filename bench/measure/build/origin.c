#include "measure/build/origin.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

#include "base/files.h"
#include "base/limits.h"
#include "config.h"
#include "measure/build/compiler.h"

// What follows `key` and a separator on the first line that starts with it; or null.
static const char *value_in(const char *path, const char *key) {
    const char **found = LIST_FIND(line, file_lines(path), text_starts_with(*line, key));
    if (!found) {
        return NULL;
    }
    const char *value = *found + strlen(key);
    value += strspn(value, " \t:=\"");
    return text_copy(value, strcspn(value, "\""));
}

// On aarch64 the kernel gives the maker's and the core's numbers, and no name.
const char *cpu_name(const char *cpuinfo, const char *architecture) {
    const char *name = value_in(cpuinfo, "model name");
    const char *maker = value_in(cpuinfo, "CPU implementer");
    const char *part = value_in(cpuinfo, "CPU part");
    if (!name && maker && part) {
        return text_format("%s, implementer %s, part %s", architecture, maker, part);
    }
    return name ? name : text_format("%s", architecture);
}

const char *origin_date(void) {
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    return text_take(g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ"));
}

Machine origin_machine(void) {
    struct utsname kernel = {0};
    uname(&kernel);
    MachineLimits limits = machine_limits("/");
    const char *system = value_in("/etc/os-release", "PRETTY_NAME");
    const char *name = getenv("POOLBENCH_MACHINE");
    return (Machine){.name = name && *name ? name : NULL,
                     .cpu = cpu_name("/proc/cpuinfo", kernel.machine),
                     .system =
                         text_format("%s, %s", system ? system : kernel.sysname, kernel.machine),
                     .cores = limits.cores,
                     .memory_bytes = limits.memory_bytes};
}

void origin_describe(Run *run) {
    run->date = origin_date();
    run->machine = origin_machine();
    run->build.method = MEASURING_METHOD;
    run->build.version = POOLBENCH_VERSION;
    run->build.compiler = compiler_version();
    run->build.flags = POOLBENCH_MEASURED_FLAGS;
}

// The second word of --version: "1.15.0".
static const char *tool_version(const char *tool, const char *package) {
    tool_require(tool, package);
    Launch launch = {.arguments = TEXTS(tool, "--version"), .timeout = 10};
    Outcome outcome = process_run(&launch);
    TextList words = text_split(buffer_text(&outcome.output), " \n");
    if (!outcome.ok || words.count < 2) {
        die(STATUS_CANNOT_TELL, "%s --version %s; run `make setup`, or reinstall %s", tool,
            outcome_describe(&outcome), package);
    }
    return words.items[1];
}

void gnuplot_require(void) {
    const char *version = tool_version("gnuplot", "gnuplot-nox");
    if (strverscmp(version, "5.4") < 0) {
        die(STATUS_CANNOT_TELL, "gnuplot %s is too old for the charts: install 5.4 or later",
            version);
    }
}

void hyperfine_find(Run *run) {
    const char *version = tool_version("hyperfine", "hyperfine");
    if (strverscmp(version, "1.13") >= 0) {
        run->build.hyperfine = version;
        return;
    }
    LIST_PUSH(run->notes, text_format("Whole processes were not timed: that needs hyperfine 1.13 "
                                      "or later, and this is %s.",
                                      version));
}
