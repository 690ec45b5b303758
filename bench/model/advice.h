// The kinds of object in a game, and what is advised for them. analysis/advice.h decides.
#ifndef MODEL_ADVICE_H
#define MODEL_ADVICE_H

#include "base/text.h"

// What a user's input says about a kind, as against what was measured. All zero if it is silent.
typedef struct {
    const char *site; // where a trace made it: "spawn_bullet (game.c:42)"
    double create_cost_ns, destroy_cost_ns, reuse_cost_ns; // on the user's device
    double full_peak; // the most alive in all of the input, which may outlast what was played
    double buffers, buffer_bytes; // how many it owns, and the size of each
    TextList aliases; // prewarm.ALIAS sets this kind too, unless it has a setting of its own
} KindNote;

// A kind's body or one of its components.
typedef struct {
    const char *name;
    double size, align;
} KindPart;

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
    bool pool;
    double prewarm;       // peak_live, or the note's full_peak if that is more
    double break_even_ns; // pooling pays once making and destroying one costs this much
    const char *code;     // declares the advice's `fastest` for this kind; from the report
} KindUse;
typedef LIST_OF(KindUse) KindUses;

// For one group. Savings are per frame, on the user's device: measured times are multiplied by the
// run's slowdown, and stated costs are added to them.
typedef struct {
    bool given;          // a study's groups get none
    bool pool;           // some kind is worth pooling
    bool close_call;     // so near the line that another run may decide otherwise
    bool in_doubt;       // it seems to save enough, but noise could explain that
    const char *fastest; // the best pool that keeps objects in place, worth it or not; or null
    TextList ties;       // pools that it is not clearly ahead of
    TextList too_close;  // those of them that were not shown to be equal either
    TextList slower;     // strategies that are slower than no pooling
    bool prewarmed;      // the savings were measured with each kind pre-warmed to its peak
    double mean_saving_ns, worst_saving_ns;
    bool mean_is_clear, worst_is_clear; // the measured part is more than noise
    double extra_bytes;                 // at the peak
    double break_even_ns;               // as for a kind, if all kinds cost the same

    bool modelled; // a stated cost or a slowdown went into the savings; then these are their parts
    double measured_mean_ns, measured_worst_ns; // on this machine, unscaled
    double stated_mean_ns, stated_worst_ns;

    // A collector's pause without a pool, and how often it comes; NaN without a collector.
    double pause_ns, pause_interval_ns;
    bool removes_pause; // it is long and frequent enough to matter, and the pool makes it rare

    // Other ways to win, each null unless it was measured to be at least as good as `fastest`.
    const char *allocator, *moving; // a malloc to link instead; a pool whose objects move
    double allocator_saving_ns, moving_saving_ns; // in the mean frame, not pre-warmed

    const char *reason; // the decision in sentences; from the report
} Advice;

#endif
