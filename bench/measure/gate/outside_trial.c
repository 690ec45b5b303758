#include "measure/gate/outside_trial.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

#include "analysis/looks.h"
#include "base/cleanup.h"
#include "base/names.h"
#include "base/progress.h"
#include "formats/foreign/results.h"
#include "measure/gate/duet.h"

// Processes differ more than moments within one do, so samples are short and rounds are many. With
// no unit, every version of the library takes it.
#define MIN_TIME_FLAG "--benchmark_min_time=0.006"
static const double BENCHMARK_SECONDS = 4.5, QUICK_SHARE = 0.25;
// More wall time than this for each unit of processor time may be waiting, and less is threads.
static const double WAITING_RATIO = 1.02, THREADED_RATIO = 0.9, PROCESS_START_NS = 1e6;
enum { PROBES = 3 };

// What one process of a side gave.
typedef struct {
    double wall_ns, cpu_ns;
    bool absent, skipped, wants_wall;
} Reading;

static const char *results_file(SideId id) {
    return text_format("%s/benchmark-%d.json", scratch_folder(), id);
}

static bool is_benchmark(const Trial *trial) {
    return trial->selection.count > 0;
}

static Launch with_flags(Launch launch, TextList flags) {
    launch.arguments = LIST_CONCAT(launch.arguments, flags);
    return launch;
}

// The library exits with 0 after an error, and when its filter matches nothing.
static const ForeignBenchmark *read_benchmark(Trial *trial, SideId id) {
    ForeignResults results = {0};
    Error error = {0};
    bool was_read = foreign_read(results_file(id), &results, &error);
    unlink(results_file(id));
    if (!was_read || trial->occurrence >= results.benchmarks.count) {
        trial->sides[id].failure = "its program ended without a result";
        return NULL;
    }
    const ForeignBenchmark *benchmark = &results.benchmarks.items[trial->occurrence];
    trial->sides[id].failure = benchmark->skipped ? NULL : benchmark->failure;
    return benchmark;
}

static Reading reading_of(Trial *trial, SideId id, const Usage *usage) {
    if (!side_check(&trial->sides[id], &usage->outcome) || !is_benchmark(trial)) {
        return (Reading){.wall_ns = usage->wall_ns, .cpu_ns = usage->cpu_ns};
    }
    // The list of benchmarks shares its stream with whatever else the program prints.
    if (strstr(buffer_text(&usage->outcome.errors), "Failed to match any benchmarks")) {
        return (Reading){.absent = true};
    }
    const ForeignBenchmark *benchmark = read_benchmark(trial, id);
    if (!benchmark || benchmark->failure) {
        trial->sides[id].output = outcome_last_lines(&usage->outcome);
        return (Reading){.skipped = benchmark && benchmark->skipped};
    }
    const ForeignFigure *cpu = foreign_cpu(benchmark);
    return (Reading){.wall_ns = figure_value(&benchmark->wall),
                     .cpu_ns = cpu ? figure_value(cpu) : NAN,
                     .wants_wall = benchmark->wants_wall || benchmark->threads > 1 || !cpu};
}

static TrialRound play_once(Trial *trial, bool *ended_badly) {
    Launch launches[] = {trial->sides[SIDE_OLD].launch, trial->sides[SIDE_NEW].launch};
    Usage usages[SIDE_COUNT];
    double started = seconds_now();
    duet_play(launches, trial->by_wall_time, usages);
    TrialRound round = {.seconds = seconds_now() - started};
    for (SideId id = 0; id < SIDE_COUNT; ++id) {
        Reading reading = reading_of(trial, id, &usages[id]);
        round.ns[id][TIMING_TIME] = trial->by_wall_time ? reading.wall_ns : reading.cpu_ns;
        *ended_badly |= usages[id].outcome.signal != 0;
        memory_free(usages[id].outcome.errors.chars);
    }
    round.failed = trial_has_failed(trial);
    return round;
}

// Two copies of a program may get in each other's way, over a file or a port. They then take turns.
static TrialRound play(Sampler *sampler, size_t layout) {
    (void)layout;
    Trial *trial = (Trial *)sampler;
    bool crashed = false;
    TrialRound round = play_once(trial, &crashed);
    if (round.failed && !crashed && !trial->by_wall_time) {
        trial->sides[SIDE_OLD].failure = trial->sides[SIDE_NEW].failure = NULL;
        trial->by_wall_time = true;
        return play_once(trial, &crashed);
    }
    return round;
}

// Time off the processor may be another process's doing. It is this one's if it chose to wait more
// often than `usual_waits`, in every probe.
static Reading probe(Trial *trial, SideId id, long usual_waits) {
    for (int probes = 1;; ++probes) {
        Usage usage = solo_play(&trial->sides[id].launch);
        Reading reading = reading_of(trial, id, &usage);
        if (id == SIDE_OLD) {
            // Room for a first look and its confirmation, on both sides.
            trial->sampler.seconds = usage.wall_ns / 1e9 * 4 * FIRST_LOOK;
        }
        double start_ns = is_benchmark(trial) ? 0 : PROCESS_START_NS;
        bool waits = usage.waits > usual_waits &&
                     reading.wall_ns > reading.cpu_ns * WAITING_RATIO + start_ns;
        reading.wants_wall |=
            usage.wall_ns < usage.cpu_ns * THREADED_RATIO || (waits && probes == PROBES);
        if (trial->sides[id].failure || reading.wants_wall || !waits) {
            trial->by_wall_time |= reading.wants_wall;
            return reading;
        }
    }
}

static void allow_time(Trial *trial, const Request *request) {
    trial->sampler.seconds =
        fmax(trial->sampler.seconds, BENCHMARK_SECONDS * (request->quick ? QUICK_SHARE : 1));
    trial->sampler.tolerance = request->tolerance;
}

static Trial trial_of(const Launch launches[SIDE_COUNT], const char *label) {
    return (Trial){
        .sampler = {.play = play, .label = label},
        .sides = {[SIDE_OLD].launch = launches[SIDE_OLD], [SIDE_NEW].launch = launches[SIDE_NEW]},
        .optional = true};
}

Trial command_trial(const Launch launches[SIDE_COUNT], const char *label, const Request *request) {
    Trial trial = trial_of(launches, label);
    for (SideId id = 0; id < SIDE_COUNT; ++id) {
        trial.sides[id].launch.discard_output = true;
        probe(&trial, id, 1); // its exit counts as one wait
    }
    allow_time(&trial, request);
    return trial;
}

// In brackets, a special character is plain to both of the library's regular expression engines.
static const char *filter_for(const char *name) {
    Buffer filter = {0};
    for (const char *next = name; *next; ++next) {
        if (strchr("\\^", *next)) {
            buffer_printf(&filter, "\\%c", *next);
        } else if (strchr(".[{}()*+?$|", *next)) {
            buffer_printf(&filter, "[%c]", *next);
        } else {
            buffer_add_bytes(&filter, next, 1);
        }
    }
    return text_format("^%s$", buffer_text(&filter));
}

static Trial benchmark_trial(const Launch programs[SIDE_COUNT], const char *name,
                             size_t occurrence) {
    Trial trial =
        trial_of(programs, occurrence ? text_format("%s (%zu)", name, occurrence + 1) : name);
    trial.occurrence = occurrence;
    trial.selection = TEXTS(text_format("--filter %s", text_shell_quote(filter_for(name))));
    for (SideId id = 0; id < SIDE_COUNT; ++id) {
        trial.sides[id].launch = with_flags(
            programs[id], TEXTS(text_format("--benchmark_filter=%s", filter_for(name)),
                                MIN_TIME_FLAG, text_format("--benchmark_out=%s", results_file(id)),
                                "--benchmark_out_format=json"));
        trial.sides[id].launch.discard_output = true;
    }
    return trial;
}

typedef struct {
    Trials trials;
    NameIndex labels;
    long usual_waits;
} Listing;

static Listing list_benchmarks(const Launch programs[SIDE_COUNT], const char *filter, SideId id,
                               Trial *whole) {
    Launch launch = with_flags(programs[id], TEXTS("--benchmark_list_tests=true",
                                                   text_format("--benchmark_filter=%s", filter)));
    solo_play(&launch); // the first start waits for the disk
    Usage usage = solo_play(&launch);
    const char *errors = buffer_text(&usage.outcome.errors);
    if (strstr(errors, "Could not compile benchmark re")) {
        die(STATUS_BAD_INPUT, "--filter %s: %s", filter, strstr(errors, "Could not compile"));
    }
    side_check(&whole->sides[id], &usage.outcome);
    Listing listing = {.usual_waits = usage.waits};
    NameIndex seen = {0};
    TextList names = text_split(buffer_text(&usage.outcome.output), "\n");
    FOR_EACH (name, names) {
        LIST_PUSH(listing.trials, benchmark_trial(programs, *name, name_count(&seen, *name) - 1));
        name_number(&listing.labels, LIST_LAST(listing.trials)->sampler.label);
    }
    return listing;
}

// Returns whether there is anything to report of it.
static bool probe_benchmark(Trial *trial, const Listing lists[SIDE_COUNT], bool is_new,
                            Comparison *found) {
    Reading new = probe(trial, SIDE_NEW, lists[SIDE_NEW].usual_waits);
    Reading old = is_new || new.absent ? new : probe(trial, SIDE_OLD, lists[SIDE_OLD].usual_waits);
    if (!new.absent && is_new) {
        LIST_PUSH(found->gate_notes[NOTE_NEW], trial->sampler.label);
        trial->sampler.play = NULL;
    }
    if (new.skipped || old.skipped) {
        LIST_PUSH(found->gate_notes[NOTE_SKIPPED], trial->sampler.label);
        return trial_has_failed(trial);
    }
    return !new.absent;
}

Trials benchmark_trials(const Launch programs[SIDE_COUNT], const char *filter,
                        const Request *request, Comparison *found) {
    Trials trials = {0};
    Trial whole = trial_of(programs, found->new_name);
    Listing lists[SIDE_COUNT];
    for (SideId id = 0; id < SIDE_COUNT; ++id) {
        lists[id] = list_benchmarks(programs, filter ? filter : "all", id, &whole);
    }
    if (trial_has_failed(&whole)) {
        LIST_PUSH(trials, whole);
        return trials;
    }
    size_t count = lists[SIDE_NEW].trials.count;
    size_t old_count = lists[SIDE_OLD].trials.count;
    progress_stage("trying each benchmark", 0.05 * (double)count, 0);
    FOR_EACH (trial, lists[SIDE_NEW].trials) {
        bool is_new = name_number(&lists[SIDE_OLD].labels, trial->sampler.label) >= old_count;
        if (probe_benchmark(trial, lists, is_new, found)) {
            allow_time(trial, request);
            LIST_PUSH(trials, *trial);
        }
        progress_update((double)(trial - lists[SIDE_NEW].trials.items) / (double)count);
    }
    FOR_EACH (trial, lists[SIDE_OLD].trials) {
        if (name_number(&lists[SIDE_NEW].labels, trial->sampler.label) >= count) {
            LIST_PUSH(found->gate_notes[NOTE_REMOVED], trial->sampler.label);
        }
    }
    return trials;
}

Samples benchmark_repetitions(Trial *trial, SideId side, unsigned count) {
    Launch launch = with_flags(trial->sides[side].launch,
                               TEXTS(text_format("--benchmark_repetitions=%u", count)));
    Usage usage = solo_play(&launch);
    const ForeignBenchmark *benchmark =
        side_check(&trial->sides[side], &usage.outcome) ? read_benchmark(trial, side) : NULL;
    return benchmark && foreign_cpu(benchmark) ? foreign_cpu(benchmark)->samples : (Samples){0};
}
