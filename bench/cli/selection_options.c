#include "cli/selection_options.h"

#include <glib.h>

#include "base/files.h"
#include "base/process.h"

enum { MAX_FPS = 1000, MAX_SHARDS = 1000, MAX_USERS_FILES = 32, DEFAULT_TIMEOUT_SECONDS = 20 };

const Option SELECTION_OPTIONS[] = {
    {"--scenario", "A,B", "scenarios to play; micro is the Google Benchmark suite", true},
    {"--strategy", "X,Y", "strategies to measure, or all", true},
    {"--runtime", "A,B", "c (the default), others from `list`, a runtime's folder, common or all",
     true},
    {"--set", "KEY=VALUE", "a parameter, wherever it exists", true},
    {"--sweep", "KEY=V1,V2", "measure at each of these values", true},
    {"--study", "NAME", "a study, a study's file, or all", true},
    {"--map", "FILE", "a Moving AI map for pathfinding", false},
    {"--queries", "FILE", "its queries (.scen)", false},
    {"--workload", "FILE", "your own kinds of object, from an INI file", false},
    {"--trace", "FILE", "replay a heaptrack or mtrace recording", false},
    {"--window", "A..B", "the part of the trace that is play", false},
    {"--recorded-fps", "N", "the frames a second at which the trace was recorded", false},
    {"--slowdown", "N", "how many times slower your device is than this machine", false},
    {"--cost", "KIND=CREATE[,DESTROY[,REUSE]]", "what one costs on your device, as 25us", true},
    {"--pool", "FILE", "your own pool, in C, C++ or the language of a runtime", true},
    {"--with", "PATH", "a source file, a folder or an assembly that your pool needs", true},
    {"--cflags", "FLAGS", "what your pool needs to compile", false},
    {"--ldflags", "FLAGS", "what your pool needs to link", false},
    {"--waive", "RULE", "accept that your pool breaks this rule of `check`", true},
    {"--allocator", "LIB.so", "a replacement for malloc", true},
    {"--recording", "FILE", "a recording of a Godot game: its spawns, as a game", false},
    {"--scene", "FILE.tscn", "your own Godot scene, alone or as every object of a game", false},
    {"--godot", "PROGRAM", "your own Godot 4", false},
    {"--player", "COMMAND", "any other program that plays a tape", false},
    {"--fps", "N", "frames a second, which sets the frame budget (default 60)", false},
    {"--quick", NULL, "shorter games and fewer rounds", false},
    {"--tolerance", "N%", "the least change that counts (default 2%); a gate also takes REGEX=N%",
     true},
    {"--time-limit", "SECONDS", "the time for all timed rounds", false},
    {"--timeout", "SECONDS", "how long a silent program has before it is hung (default 20)", false},
    {"--shard", "I/N", "measure only the Ith of N parts", false},
    {0}};

static TextList names_from(const Arguments *arguments, const char *flag) {
    TextList given = argument_all(arguments, flag);
    TextList names = text_split(text_join(given, ","), ",");
    if (given.count > 0 && names.count == 0) {
        die(STATUS_BAD_INPUT, "%s needs a name; see `poolbench list`", flag);
    }
    return names;
}

static TextList files_from(const Arguments *arguments, const char *flag) {
    TextList files = argument_all(arguments, flag);
    if (files.count > MAX_USERS_FILES) {
        die(STATUS_BAD_INPUT, "%s is given more than %d times", flag, MAX_USERS_FILES);
    }
    return files;
}

static Selection selection_from(const Arguments *arguments) {
    Selection selection = {.scenarios = names_from(arguments, "--scenario"),
                           .strategies = names_from(arguments, "--strategy"),
                           .runtimes = names_from(arguments, "--runtime")};
    FOR_EACH (option, arguments->options) {
        Error error = {0};
        if ((text_equal(option->key, "--set") &&
             !setting_parse(option->text, &selection.settings, &error)) ||
            (text_equal(option->key, "--sweep") &&
             !sweep_parse(option->text, &selection.sweeps, &error))) {
            die(STATUS_BAD_INPUT, "%s %s", option->key, error.message);
        }
    }
    return selection;
}

static void read_shard(const char *text, Request *request) {
    TextList parts = text_split(text ? text : "1/1", "/");
    double shard = 0;
    double count = 0;
    if (parts.count != 2 || !text_to_number(parts.items[0], &shard) ||
        !text_to_number(parts.items[1], &count) || shard != floor(shard) || count != floor(count) ||
        shard < 1 || shard > count || count > MAX_SHARDS) {
        die(STATUS_BAD_INPUT, "--shard %s: expected I/N, with I from 1 to N and N up to %d", text,
            MAX_SHARDS);
    }
    request->shard = (size_t)shard;
    request->shard_count = (size_t)count;
}

void use_godot(const char *program) {
    if (!program) {
        return;
    }
    Launch launch = {.arguments = TEXTS(program, "--version"), .timeout = DEFAULT_TIMEOUT_SECONDS};
    Outcome outcome = tool_exists(program) ? process_run(&launch) : (Outcome){0};
    if (!text_matches(buffer_text(&outcome.output), "^4\\.")) {
        die(STATUS_BAD_INPUT, "--godot %s: this is not a Godot 4 that can be started", program);
    }
    g_setenv("POOLBENCH_GODOT", text_take(g_find_program_in_path(program)), true);
}

Request request_from(const Arguments *arguments) {
    static const char *const NEEDS[][2] = {{"--queries", "--map"},        {"--window", "--trace"},
                                           {"--recorded-fps", "--trace"}, {"--waive", "--pool"},
                                           {"--cflags", "--pool"},        {"--ldflags", "--pool"},
                                           {"--with", "--pool"}};
    for (size_t i = 0; i < COUNT_OF(NEEDS); ++i) {
        if (argument(arguments, NEEDS[i][0]) && !argument(arguments, NEEDS[i][1])) {
            die(STATUS_BAD_INPUT, "%s needs %s FILE", NEEDS[i][0], NEEDS[i][1]);
        }
    }
    if (argument_all(arguments, "--tolerance").count > 1) {
        die(STATUS_BAD_INPUT, "--tolerance is given twice");
    }
    Request request = {
        .selection = selection_from(arguments),
        .studies = names_from(arguments, "--study"),
        .map = argument(arguments, "--map"),
        .queries = argument(arguments, "--queries"),
        .workload = argument(arguments, "--workload"),
        .trace = argument(arguments, "--trace"),
        .window = argument(arguments, "--window"),
        .recording = argument(arguments, "--recording"),
        .scene = argument(arguments, "--scene"),
        .player = argument(arguments, "--player"),
        .pools = files_from(arguments, "--pool"),
        .with = files_from(arguments, "--with"),
        .allocators = files_from(arguments, "--allocator"),
        .cflags = argument(arguments, "--cflags"),
        .ldflags = argument(arguments, "--ldflags"),
        .fps = (uint32_t)argument_whole(arguments, "--fps", 0, 1, MAX_FPS),
        .recorded_fps = (uint32_t)argument_whole(arguments, "--recorded-fps", 0, 1, MAX_FPS),
        .slowdown = argument_number(arguments, "--slowdown", 0, 0.01, 1000),
        .costs = argument_all(arguments, "--cost"),
        .waived = names_from(arguments, "--waive"),
        .quick = argument(arguments, "--quick") != NULL,
        .tolerance = argument_percent(arguments, "--tolerance", DEFAULT_TOLERANCE),
        .time_limit = argument_number(arguments, "--time-limit", 0, 0.01, 1e7),
        .timeout = argument_number(arguments, "--timeout", DEFAULT_TIMEOUT_SECONDS, 0.1, 1e5)};
    FOR_EACH (path, request.with) {
        if (!path_exists(*path)) {
            die(STATUS_BAD_INPUT, "--with %s: No such file or directory", *path);
        }
    }
    use_godot(argument(arguments, "--godot"));
    read_shard(argument(arguments, "--shard"), &request);
    return request;
}
