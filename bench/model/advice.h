// The kinds of object in a game, and what is advised for them. analysis/advice.h decides.
#ifndef MODEL_ADVICE_H
#define MODEL_ADVICE_H

#include "base/text.h"
#include "model/sample.h"

// What one object costs on the user's device, by the user's own figures.
typedef struct {
    bool given;
    double create_ns, destroy_ns, reuse_ns;
} StatedCosts;

// What a user's input says about a kind, as against what was measured. All zero if it is silent.
typedef struct {
    const char *name;  // if the report is to call it otherwise than its scenario does
    const char *site;  // where a trace made it: "spawn_bullet (game.c:42)"
    const char *scene; // what its lines to paste load, unless that is named after the kind
    bool is_no_scene;  // its runtime's pools are for scenes, and it never outlives a frame
    StatedCosts costs;
    double full_peak;             // the most alive in all of the input, which may outlast the play
    double burst_interval_ns;     // from one burst to the next
    double buffers, buffer_bytes; // how many it owns, and the size of each
    // prewarm.ALIAS sets it too, unless it has a setting of its own. Its scenario's name is first.
    TextList aliases;
} KindNote;

// A kind's body or one of its components.
typedef struct {
    const char *name;
    double size, align;
} KindPart;

// The time that a pool takes off; negative where it adds time. All zero if it changes nothing.
typedef struct {
    Interval mean_ns, worst_ns; // the mean frame and the worst
    // How often that frame comes; 0 if it is not known. Kinds with the same share the frame.
    double worst_interval_ns;
    Interval pause_ns; // a collector's pause: each kind that must be pooled to stop it has it whole
    double pause_interval_ns;
} Saving;

// A trace's "maybe" is a no by a lower bound. What is unclear seems a yes, but may be noise.
typedef enum { ANSWER_NO, ANSWER_YES, ANSWER_MAYBE, ANSWER_UNCLEAR } Answer;
typedef enum { GAIN_MEAN, GAIN_WORST, GAIN_PAUSE, GAIN_COUNT } Gain;

// Whether a pool is worth having, for one kind or a whole game, on the user's device.
typedef struct {
    Answer answer;
    bool close_call; // so near the line that another run may decide otherwise
    // A game's are those of the kinds to pool, or if there are none, of those that would gain.
    double saves_ns[GAIN_COUNT]; // what comes too seldom to count is 0
    Gain gain;                   // the one that goes furthest
    bool is_clear;               // that one is more than noise
    double pays_from_slowdown;   // against this machine; NaN if never
    double break_even_ns;        // it pays once making and destroying one object costs this much
} Decision;

// How one kind of object was used; the same for every strategy.
typedef struct {
    const char *name;
    double size, align; // of its body
    double bytes;       // with its components
    double acquires, peak_live, p99_live;
    double peak_acquires, peak_releases; // the most in one frame
    LIST_OF(KindPart) components;
    const char *pooling; // what the template strategies do with it: "none", "split" or "together"
    KindNote note;

    // Derived.
    Saving measured; // on this machine
    Decision decision;
    double prewarm;   // peak_live, or the note's full_peak if that is more
    const char *code; // the lines to paste; from the report
} KindUse;
typedef LIST_OF(KindUse) KindUses;
typedef LIST_OF(KindUse *) KindPointers;

// For one group.
typedef struct {
    bool given;          // a study's groups get none
    const char *fastest; // of the pools that keep objects in place; or null
    const char *best;    // the one that the advice is about, worth it or not: the simplest as fast
    TextList ties;       // pools that it is not clearly ahead of
    TextList too_close;  // those of them that were not shown to be equal either
    TextList slower;     // strategies that are slower than no pooling
    // Other ways to win, each null unless it was measured to be at least as good as `best`.
    const char *allocator, *moving; // a malloc to link instead; a pool whose objects move

    // With `best` for every kind, on this machine, all from one pass.
    Saving measured;    // its pause is the one without a pool, and NaN without a collector
    bool prewarmed;     // in that pass each kind was pre-warmed to its peak
    bool stops_garbage; // so the pause goes away
    double extra_bytes; // at the peak

    Decision decision;
    const char *reason; // the decision in sentences; from the report
} Advice;

// What the scenario's program calls it.
static inline const char *kind_key(const KindUse *kind) {
    return kind->note.aliases.count > 0 ? kind->note.aliases.items[0] : kind->name;
}

static inline bool is_advised(const Decision *decision) {
    return decision->answer == ANSWER_YES;
}

// Off the worst frame or a collector's pause.
static inline double hitch_saved_ns(const Decision *decision) {
    double pause_ns = decision->saves_ns[GAIN_PAUSE];
    return pause_ns > 0 ? fmax(pause_ns, decision->saves_ns[GAIN_WORST])
                        : decision->saves_ns[GAIN_WORST];
}

#endif
