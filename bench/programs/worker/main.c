// A scenario program: one scenario, one strategy. protocol/worker.h has its command line.
#include <stdlib.h>
#include <string.h>

#include "engine/setup.h"
#include "programs/worker/io.h"
#include "programs/worker/play.h"
#include "programs/worker/start.h"

typedef struct {
    const char *mode, *input;
    long fps;
    double extra_work;
    bool warm;
} WorkerOptions;

// Returns the index of the first assignment.
static int read_options(int argc, char **argv, WorkerOptions *options) {
    int next = 1;
    for (; next < argc && strncmp(argv[next], "--", 2) == 0; ++next) {
        const char *flag = argv[next];
        bool has_value = next + 1 < argc;
        if (has_value && strcmp(flag, "--fps") == 0) {
            options->fps = strtol(argv[++next], NULL, 10);
        } else if (has_value && strcmp(flag, "--input") == 0) {
            options->input = argv[++next];
        } else if (has_value && strcmp(flag, "--extra-work") == 0) {
            options->extra_work = strtod(argv[++next], NULL);
        } else if (strcmp(flag, "--warm") == 0) {
            options->warm = true;
        } else {
            options->mode = flag;
        }
    }
    return next;
}

static void refuse_unknown_keys(const GameSetup *setup) {
    for (size_t i = 0; i < setup->assignment_count; ++i) {
        const char *assignment = setup->assignments[i];
        bool known = strncmp(assignment, PREWARM_PREFIX, strlen(PREWARM_PREFIX)) == 0;
        for (const ScenarioParam *param = setup->params; param->key && !known; ++param) {
            size_t length = strlen(param->key);
            known = strncmp(assignment, param->key, length) == 0 && assignment[length] == '=';
        }
        if (!known) {
            scenario_fail("unknown parameter %s; see `poolbench list`", assignment);
        }
    }
}

int main(int argc, char **argv) {
    measured_program_start();
    WorkerOptions options = {.mode = "", .fps = DEFAULT_FPS};
    int first = read_options(argc, argv, &options);
    if (options.fps < 1) {
        scenario_fail("--fps must be at least 1");
    }
    const Scenario *scenario = scenario_at(0);
    GameSetup setup = game_setup(scenario, (uint32_t)options.fps, (const char *const *)argv + first,
                                 (size_t)(argc - first));
    refuse_unknown_keys(&setup);
    if (options.input) {
        setup.input = worker_map_file(options.input, &setup.input_size);
    }
    if (strcmp(options.mode, "--count") == 0) {
        play_counted(scenario, &setup);
    } else if (strcmp(options.mode, "--memory") == 0) {
        play_for_memory(scenario, &setup);
    } else if (strcmp(options.mode, "--tape") == 0) {
        play_to_tape(scenario, &setup);
    } else if (strcmp(options.mode, "--lockstep") == 0) {
        play_in_lockstep(scenario, &setup, options.extra_work, options.warm);
    } else if (!*options.mode || strcmp(options.mode, "--digest") == 0) {
        play_once(scenario, &setup, *options.mode != '\0');
    } else {
        scenario_fail("usage: %s [--digest] [--fps N] [key=value...]", argv[0]);
    }
    return EXIT_SUCCESS;
}
