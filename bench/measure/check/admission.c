#include "measure/check/admission.h"

#include <assert.h>
#include <stdio.h>

#include "base/home.h"
#include "base/units.h"
#include "engine/setup.h"
#include "measure/build/programs.h"
#include "measure/check/rules.h"
#include "measure/check/runtime_check.h"
#include "protocol/micro.h"

static Outcome play_once(const StrategyInfo *strategy, const char *scenario, TextList arguments,
                         double timeout) {
    Program program = program_of_scenario(strategy, scenario, 0);
    programs_require(&program, 1);
    return process_run(&(Launch){.arguments = LIST_CONCAT(TEXTS(program.path), arguments),
                                 .environment = strategy_environment(strategy, false),
                                 .timeout = timeout,
                                 .discard_output = true});
}

// The loader only warns about a library that it can't preload, so a program has to confirm it.
static void check_allocator(const StrategyInfo *strategy, double timeout) {
    Outcome outcome = play_once(strategy, "blaster", TEXTS("frames=1"), timeout);
    if (!outcome.ok) {
        die(STATUS_BAD_INPUT,
            "--allocator %s is not a shared library that works as malloc: a program with it %s",
            strategy->preload, outcome_describe(&outcome));
    }
}

// Plays the game once, with a pool that prints what it is asked for.
static BlockUses uses_of_game(const RunSpec *spec) {
    StrategyInfo survey = {.note = {.name = "survey", .form = "block-pool"},
                           .path = home_source("bench/programs/probe/survey.h"),
                           .pools = home_source("pools")};
    Outcome outcome = play_once(&survey, spec->scenario->name, spec->arguments, 0);
    if (!outcome.ok) {
        die(STATUS_CANNOT_TELL, "cannot play %s: its program %s", spec->scenario->name,
            outcome_describe(&outcome));
    }
    BlockUses uses = {0};
    TextList lines = text_split(buffer_text(&outcome.errors), "\n");
    FOR_EACH (line, lines) {
        BlockUse use = {.scenario = spec->scenario->name};
        if (sscanf(*line, "%u %u %lf", &use.size, &use.align, &use.live) == 3) {
            LIST_PUSH(uses, use);
        }
    }
    return uses;
}

static BlockUses uses_of(const RunSpec *spec) {
    if (spec->scenario) {
        return spec->runtime ? (BlockUses){0} : uses_of_game(spec);
    }
    uint32_t size = (uint32_t)params_number(spec->params, "size");
    BlockUses uses = {0};
    LIST_PUSH(uses, (BlockUse){.scenario = MICRO_SCENARIO,
                               .size = size,
                               .align = MICRO_ALIGN(size),
                               .live = params_number(spec->params, "live")});
    return uses;
}

static const char *how_to_declare(double limit) {
    return text_format("If that is its limit, declare it with `#define BLOCK_POOL_CAPACITY %.0f`",
                       limit);
}

static const char *fault_text(const Fault *fault) {
    return fault->limit == 0 ? fault->text
                             : text_format("%s, with %s blocks live. %s", fault->text,
                                           show_count(fault->limit), how_to_declare(fault->limit));
}

static const char *breach_of(Conformance result) {
    TextList faults = LIST_MAP(TextList, fault, result.faults, fault_text(fault));
    const char *breach = text_format("it breaks the contract: %s", text_join(faults, "; "));
    const char *waivers = conformance_waivers(result);
    return waivers ? text_format("%s (to time it all the same, add `%s`)", breach, waivers)
                   : breach;
}

// Sets the case's failure, or returns false if the case is to be dropped.
static bool admit_case(Run *run, const char *name, Conformance result, const char *game,
                       BlockUses uses, const char **failure) {
    if (result.faults.count > 0) {
        *failure = breach_of(result);
        return true;
    }
    const BlockUse *worst = NULL;
    const Fit *full = NULL;
    FOR_EACH (use, uses) {
        const Fit *fit = LIST_FIND(each, result.fits,
                                   each->use.size == use->size && each->use.align == use->align);
        assert(fit);
        if (fit->refused) {
            *failure = text_format("it refuses blocks of %s aligned to %u, which this game needs",
                                   show_bytes(use->size), use->align);
            return true;
        }
        if (use->live > fit->capacity && (!worst || use->live > worst->live)) {
            worst = use;
            full = fit;
        }
    }
    if (!worst) {
        return true;
    }
    if (full->declared) {
        text_list_add_once(
            &run->notes,
            text_format("`%s` is full at %s blocks, and %s needs %s, so it has no row there.", name,
                        show_count(full->capacity), game, show_count(worst->live)));
        return false;
    }
    *failure = text_format("it is full at %s; this game needs %s blocks of %s. %s",
                           show_count(full->capacity), show_count(worst->live),
                           show_bytes(worst->size), how_to_declare(full->capacity));
    return true;
}

static void admit_pool(Run *run, StrategyInfo *pool, const BlockUses *uses_by_group) {
    const char *name = pool->note.name;
    for (size_t i = 0; i < run->groups.count; ++i) {
        LIST_APPEND(pool->uses, uses_by_group[i]);
    }
    Conformance result = conformance_check(pool);
    FOR_EACH (group, run->groups) {
        BlockUses uses = uses_by_group[group - run->groups.items];
        group->cases = LIST_FILTER(
            item, group->cases,
            group->runtime || !text_equal(item->strategy, name) ||
                admit_case(run, name, result, group_label(group), uses, &item->failure));
    }
    FOR_EACH (topic, result.untested) {
        LIST_PUSH(run->notes, text_format("`%s` was not tested for %s.", name, *topic));
    }
}

// As admit_case, outside C, for a pool that keeps the contract but does not grow without limit.
static bool admit_limited(Run *run, const StrategyInfo *pool, const RunSpec *spec, const char *game,
                          const char **failure) {
    KindUses kinds = LIST_SORTED(kind, spec->kinds, -kind->peak_live);
    FOR_EACH (kind, kinds) {
        const char *own = text_format(PREWARM_PREFIX "%s", kind->name);
        double prewarm =
            params_number(spec->params, params_text(spec->params, own) ? own : "prewarm");
        TrialResult fill = runtime_fill(spec->runtime, pool, fmax(prewarm, 0), kind->peak_live);
        if (fill.count >= kind->peak_live) {
            continue;
        }
        const char *has = show_count(fill.count), *needs = show_count(kind->peak_live);
        if (text_list_has(pool->note.waived, "capacity")) {
            text_list_add_once(
                &run->notes,
                text_format("`%s` is full at %s, and %s needs %s, so it has no row there.",
                            pool->note.name, has, game, needs));
            return false;
        }
        *failure = text_format("it is full at %s; this game needs %s of `%s` (%s)", has, needs,
                               kind->name, fill.detail);
        break;
    }
    return true;
}

static void admit_in_runtime(Plan *plan, const StrategyInfo *pool) {
    const Runtime *runtime = NULL;
    double live = 0;
    FOR_EACH (spec, plan->specs) {
        if (spec->runtime && text_equal(spec->runtime->note.name, pool->note.runtime)) {
            runtime = spec->runtime;
            live = fmax(live, spec->recording->tape.peak_live);
        }
    }
    if (!runtime) {
        return;
    }
    Conformance result = runtime_check(runtime, pool, live);
    FOR_EACH (spec, plan->specs) {
        Group *group = plan_group(plan, spec);
        Case *own = LIST_FIND(item, group->cases, text_equal(item->strategy, pool->note.name));
        if (!own || !text_equal(group->runtime, pool->note.runtime)) {
            continue;
        }
        if (result.faults.count > 0) {
            own->failure = breach_of(result);
        } else if (result.fills_up &&
                   !admit_limited(&plan->run, pool, spec, group_label(group), &own->failure)) {
            group->cases = LIST_FILTER(item, group->cases, item != own);
        }
    }
}

void pools_admit(Plan *plan, TextList waived) {
    Run *run = &plan->run;
    TextList rules = rules_waived(waived);
    LIST_OF(BlockUses) uses_by_group = {0}; // found for the first pool, and kept for the rest
    FOR_EACH (strategy, plan->strategies) {
        if (!strategy->is_users) {
            continue;
        }
        if (strategy->preload) {
            check_allocator(strategy, plan->timeout);
            continue;
        }
        strategy->note.waived = rules;
        FOR_EACH (note, run->strategies) {
            if (text_equal(note->runtime, strategy->note.runtime) &&
                text_equal(note->name, strategy->note.name)) {
                note->waived = rules;
            }
        }
        if (strategy->note.runtime) {
            admit_in_runtime(plan, strategy);
            continue;
        }
        for (size_t i = uses_by_group.count; i < run->groups.count; ++i) {
            LIST_PUSH(uses_by_group, uses_of(&plan->specs.items[i]));
        }
        admit_pool(run, strategy, uses_by_group.items);
    }
}
