#include "measure/execute/micro.h"

#include <math.h>

#include "analysis/statistics.h"
#include "base/process.h"
#include "base/progress.h"
#include "formats/json.h"
#include "measure/build/cores.h"
#include "measure/build/programs.h"
#include "measure/execute/shuffle.h"
#include "protocol/clock.h"

// Processes differ more than moments within one do, so samples are short and rounds are many.
static const double SAMPLE_SECONDS = 0.006, QUICK_SAMPLE_SECONDS = 0.002;
// A cell is finished when its ratios are known to within this.
static const double TIGHT_ENOUGH = 0.01;
// Of its own allowance, a cell gets this much even if slower cells have used up the time.
static const double ASSURED_SHARE = 0.5;
enum { MIN_ROUNDS = 5, QUICK_MIN_ROUNDS = 4, MAX_ROUNDS = 100 };

typedef struct {
    MicroCell *cell;
    size_t *places; // of each case's program among the session's
    size_t rounds;
    double seconds, round_seconds; // of all its rounds, and of the latest
    double doubt;                  // how wide its intervals are
} CellJob;
typedef LIST_OF(CellJob) CellJobs;

typedef LIST_OF(Program) Programs;

typedef struct {
    double start, seconds, sample_seconds, timeout;
    Programs programs;
    Build *build;
} Session;

static double sample_seconds(bool quick) {
    return quick ? QUICK_SAMPLE_SECONDS : SAMPLE_SECONDS;
}

static size_t min_rounds(bool quick) {
    return quick ? QUICK_MIN_ROUNDS : MIN_ROUNDS;
}

double micro_least_seconds(const MicroCell *cell, bool quick) {
    const double build_seconds = 0.2, start_seconds = 0.004;
    const double seconds_per_object = 60e-9, seconds_per_byte = 0.6e-9;
    double process = start_seconds + 1.25 * sample_seconds(quick) +
                     cell->live * (seconds_per_object + cell->size * seconds_per_byte);
    // A build is shared by the patterns, which are usually measured together.
    double build = cell->size == MICRO_USUAL_SIZE ? 0 : build_seconds / MICRO_PATTERN_COUNT;
    return (build + process * (double)(min_rounds(quick) + 1)) * (double)cell->cases.count;
}

static void show_progress(const Session *session) {
    progress_update(fmin(1, (clock_seconds() - session->start) / session->seconds));
}

// Returns what the program printed; or null, having failed the case.
static json_object *run_program(const Session *session, const CellJob *job, size_t index,
                                bool counted) {
    const MicroCell *cell = job->cell;
    const Program *program = &session->programs.items[job->places[index]];
    Launch launch = {.arguments =
                         TEXTS(program->path, cell->pattern, text_format("%.0f", cell->live),
                               counted ? "count" : text_format("%g", session->sample_seconds)),
                     .environment = TEXTS("BENCHMARK_"),
                     .timeout = session->timeout};
    text_list_add_all(&launch.environment, strategy_environment(program->strategy, counted));
    Outcome outcome = process_run(&launch);
    show_progress(session);
    json_object *document = NULL;
    Error error = {0};
    if (!outcome.ok) {
        cell->cases.items[index].failure = outcome_describe(&outcome);
    } else if (!json_parse("the micro program's output", &outcome.output, &document, &error)) {
        cell->cases.items[index].failure = error.message;
    }
    return document;
}

// The library exits with 0 after an error, and an errored row keeps its times.
static void read_sample(json_object *document, MicroCase *micro) {
    json_object *rows = json_member(document, "benchmarks", json_type_array);
    json_object *row = json_length(rows) == 1 ? json_object_array_get_idx(rows, 0) : NULL;
    double time = json_number(row, "real_time");
    if (json_text(row, "error_message") || json_text(row, "skip_message") || !(time > 0) ||
        !text_equal(json_text(row, "time_unit"), "ns")) {
        micro->failure = "Google Benchmark did not report one valid time";
        return;
    }
    micro->cut_short = text_equal(json_text(row, "label"), MICRO_CUT_SHORT);
    if (micro->cut_short) {
        micro->pair_ns.count = 0; // a rough figure is not mixed with whole steps
    }
    LIST_PUSH(micro->pair_ns, time);
}

static void count_memory(const Session *session, const CellJob *job) {
    for (size_t i = 0; i < job->cell->cases.count; ++i) {
        MicroCase *micro = &job->cell->cases.items[i];
        json_object *document = micro->failure ? NULL : run_program(session, job, i, true);
        micro->peak_bytes = json_number(document, "peak_bytes");
        json_object_put(document);
    }
}

static bool is_sampled(const MicroCase *micro) {
    return !micro->failure && !micro->cut_short;
}

// The root mean square of the half-widths of the ratios to the baseline, as logarithms.
static double doubt_of(const MicroCell *cell) {
    Samples squares = {0};
    FOR_EACH (micro, cell->cases) {
        Interval ratio =
            micro == cell->cases.items
                ? trimmed_geomean(micro->pair_ns, PLAIN_ALPHA)
                : paired_ratio(micro->pair_ns, cell->cases.items->pair_ns, PLAIN_ALPHA);
        if (is_sampled(micro) && ratio.low > 0) {
            LIST_PUSH(squares, pow(log(ratio.high / ratio.low) / 2, 2));
        }
    }
    double doubt = squares.count > 0 ? sqrt(mean(squares)) : 0;
    memory_free(squares.items);
    return doubt;
}

static void play_round(const Session *session, CellJob *job) {
    double start = clock_seconds();
    uint32_t *order = shuffled_order(job->cell->cases.count);
    for (size_t i = 0; i < job->cell->cases.count; ++i) {
        MicroCase *micro = &job->cell->cases.items[order[i]];
        json_object *document =
            is_sampled(micro) ? run_program(session, job, order[i], false) : NULL;
        if (document) {
            read_sample(document, micro);
            // Only newer libraries name themselves.
            session->build->benchmark =
                json_text(json_member(document, "context", json_type_object), "library_version");
            json_object_put(document);
        }
    }
    memory_free(order);
    ++job->rounds;
    job->round_seconds = clock_seconds() - start;
    job->seconds += job->round_seconds;
    job->doubt = doubt_of(job->cell);
}

// Where one more round buys the most for its time; null when none is needed or fits.
static CellJob *neediest(const Session *session, CellJobs jobs) {
    double left = session->start + session->seconds - clock_seconds();
    double assured = ASSURED_SHARE * session->seconds / (double)jobs.count;
    CellJob *best = NULL;
    double best_gain = 0;
    FOR_EACH (job, jobs) {
        double gain = job->doubt / (double)job->rounds / job->round_seconds;
        bool fits = job->round_seconds < fmax(left, assured - job->seconds);
        if (job->doubt > TIGHT_ENOUGH && job->rounds < MAX_ROUNDS && fits && gain > best_gain) {
            best = job;
            best_gain = gain;
        }
    }
    return best;
}

// Where this contender's program for this size is in the list, to which it is added if need be.
static size_t program_place(Programs *programs, const StrategyInfo *strategy, double size) {
    Program wanted = program_of_micro(strategy);
    if (size != MICRO_USUAL_SIZE) {
        wanted.variant = text_format("size%.0f", size);
        LIST_PUSH(wanted.flags, text_format("-DMICRO_SIZE=%.0f", size));
    }
    FOR_EACH (program, *programs) {
        if (program->strategy == strategy && text_equal(program->variant, wanted.variant)) {
            return (size_t)(program - programs->items);
        }
    }
    LIST_PUSH(*programs, wanted);
    return programs->count - 1;
}

static CellJobs plan_jobs(Run *run, StrategyList strategies, Programs *programs) {
    CellJobs jobs = {0};
    FOR_EACH (cell, run->micro) {
        size_t *places = NEW(size_t, cell->cases.count);
        for (size_t i = 0; i < cell->cases.count; ++i) {
            const MicroCase *micro = &cell->cases.items[i];
            if (!micro->failure) {
                places[i] =
                    program_place(programs, strategy_find(strategies, micro->strategy), cell->size);
            }
        }
        LIST_PUSH(jobs, (CellJob){.cell = cell, .places = places});
    }
    return jobs;
}

void micro_measure(Run *run, StrategyList strategies, double seconds, bool quick, double timeout) {
    Session session = {clock_seconds(), seconds, sample_seconds(quick), timeout, {0}, &run->build};
    CellJobs jobs = plan_jobs(run, strategies, &session.programs);
    if (session.programs.count == 0) {
        return;
    }
    programs_require(session.programs.items, session.programs.count);
    FOR_EACH (job, jobs) {
        count_memory(&session, job);
    }
    pin_to_one_core(true);
    for (size_t round = 0; round < min_rounds(quick); ++round) {
        FOR_EACH (job, jobs) {
            play_round(&session, job);
        }
    }
    for (CellJob *job = neediest(&session, jobs); job; job = neediest(&session, jobs)) {
        play_round(&session, job);
    }
    pin_to_one_core(false);
}
