// One scenario with one set of parameters, as a scenario program is asked to play it.
#ifndef MEASURE_EXECUTE_RUN_SPEC_H
#define MEASURE_EXECUTE_RUN_SPEC_H

#include "base/process.h"
#include "engine/scenario.h"
#include "measure/build/strategies.h"

typedef struct {
    const Scenario *scenario;
    TextList arguments; // all that follows the mode on the program's command line
    uint32_t frames;
    TextList kinds;
    GameCost cost;
    double timeout; // seconds of silence after which a program has hung
    double seconds; // the time allowed for its rounds
} Match;

// One program that plays a match.
typedef struct {
    const Contender *contender;
    const char *program;
    double extra_work;   // steps of arithmetic added per frame
    uint64_t checksum;   // from the counting pass; each timed pass must give it too
    const char *failure; // set when it crashes, hangs or plays another game; it then sits out
    bool died;           // the failure was a crash or a hang
} Player;

// `mode` is a flag from protocol/worker.h, or null to play once.
Launch match_launch(const Match *match, const Player *player, const char *mode);
// On a crash or a hang, finishes the process and sets the player's failure.
bool match_receive(const Match *match, Player *player, Process *process, void *bytes, size_t size);
// For a program that has said all that it had to.
bool match_finish(const Match *match, Player *player, Process *process);

#endif
