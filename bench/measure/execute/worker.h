// A measured program: a command line that plays one game with one strategy, and yields metrics by
// name. protocol/worker.h has what a scenario program says, and scenarios/players/README.md what a
// player in another runtime does.
#ifndef MEASURE_EXECUTE_WORKER_H
#define MEASURE_EXECUTE_WORKER_H

#include "measure/build/players.h"
#include "measure/build/programs.h"
#include "measure/execute/run_spec.h"

typedef struct {
    const RunSpec *spec;
    const StrategyInfo *strategy;
    double extra_work; // steps of arithmetic added per frame, in C
    unsigned layout;   // 0 is the usual one; in C, the others shift the same code about in memory
    bool warms; // its caches before each slice: needless where the number of workers is fixed
    // For a side of a gate that belongs to another tree; else null and empty.
    const char *folder;
    TextList environment;

    const char *program; // set by workers_build in C,
    Player player;       // and outside it
    uint64_t checksum;   // from the counting pass; each timed pass must give it too
    Playing ahead;       // a player's untimed pass, if it was started early
    double garbage;      // a player's bytes allocated in play, from that pass too
    int contradictions;  // timed passes in a row whose figures could not be true

    const char *failure; // set when it crashes, hangs or plays another game; it then sits out
    const char *output;  // outcome_last_lines after a crash or a hang; or null
    bool died;           // the failure was a crash or a hang
} Worker;
typedef LIST_OF(Worker *) WorkerList;

// Of one in C.
Program worker_program(const Worker *worker);
// Builds the programs that are out of date, side by side. Those that have failed are left out.
void workers_build(WorkerList workers);

// With the worker's own folder and environment.
Launch worker_place(const Worker *worker, Launch launch);
// `mode` is a flag from protocol/worker.h, or null to play once.
Launch worker_launch(const Worker *worker, const char *mode);
// On a crash or a hang, finishes the process and sets the worker's failure.
bool worker_read(Worker *worker, Process *process, void *bytes, size_t size);

// What a program reported in one pass; NaN for a metric that it did not name.
typedef struct {
    double metrics[METRIC_COUNT];
    Params facts;
    uint64_t checksum;
} Reported;

Reported reported_nothing(void);
void reported_store(const Reported *reported, Case *item);
// Receives a program's last words, and waits for it to exit.
bool worker_finish(Worker *worker, Process *process, Reported *reported);
// One process of a player. If it goes wrong, the second sets the worker's failure.
Playing worker_start_tape(Worker *worker, PlayerPass pass);
bool worker_finish_tape(Worker *worker, Playing *playing, PlayerResults *results,
                        Reported *reported);
bool worker_play_tape(Worker *worker, PlayerPass pass, PlayerResults *results, Reported *reported);

#endif
