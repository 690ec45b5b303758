// Tests a pool against its contract, under sanitizers, with the programs in bench/programs/probe/.
#ifndef MEASURE_CHECK_CONFORMANCE_H
#define MEASURE_CHECK_CONFORMANCE_H

#include "measure/build/strategies.h"

typedef struct {
    const char *text; // one line, which starts with the fault's name
    TextList calls;   // the shortest sequence found that shows it
    const char *rule; // what --waive would accept it by; null if nothing can
    double limit;     // it came as the pool was asked for more than this many blocks; or 0
} Fault;

// How the pool does with one size and alignment that a game uses.
typedef struct {
    BlockUse use;
    bool refused;
    double capacity; // infinite unless it filled up
    bool declared;   // that capacity is no surprise
} Fit;

typedef struct {
    LIST_OF(Fault) faults; // testing goes on past one that can be waived
    TextList untested;     // each with its reason
    LIST_OF(Fit) fits;

    // Outside C.
    bool fills_up;                   // unless it is pre-warmed, or even then
    TextList survived, not_survived; // what games do to a pool; these are no faults
} Conformance;

// With strategy->uses it tests those in place of the limits, and a full pool is no fault. The rules
// in strategy->note.waived are left out. A pool that does not compile ends the program.
Conformance conformance_check(const StrategyInfo *strategy);
// The options that accept all its faults: "--waive leak". Null if there are none, or none would.
const char *conformance_waivers(Conformance result);

#endif
