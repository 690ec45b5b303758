#include "measure/run/measurement.h"

#include "base/progress.h"
#include "measure/build/cores.h"
#include "measure/build/origin.h"
#include "measure/build/programs.h"
#include "measure/check/conformance.h"
#include "measure/execute/micro.h"
#include "measure/plan/allowance.h"
#include "measure/run/cold.h"
#include "measure/run/misuse.h"
#include "measure/run/warmed.h"
#include "protocol/clock.h"

static const double MISUSE_SECONDS = 10;

// Not a point of a sweep or a study: it gets the cold runs and the warmed pass too.
static void fail_everywhere(Run *run, const char *strategy, const char *failure) {
    FOR_EACH (group, run->groups) {
        FOR_EACH (item, group->cases) {
            item->failure = text_equal(item->strategy, strategy) ? failure : item->failure;
        }
    }
    FOR_EACH (cell, run->micro) {
        FOR_EACH (item, cell->cases) {
            item->failure = text_equal(item->strategy, strategy) ? failure : item->failure;
        }
    }
}

// The loader only warns about a library that it can't preload, so a program has to confirm it.
static void check_allocator(const Contender *contender, double timeout) {
    Program program = program_of_scenario(contender, "blaster", 0);
    programs_require(&program, 1);
    Launch launch = {.arguments = TEXTS(program.path, "frames=1"),
                     .environment = contender_environment(contender, false),
                     .timeout = timeout};
    Outcome outcome = process_run(&launch);
    if (!outcome.ok) {
        die(STATUS_BAD_INPUT,
            "--allocator %s is not a shared library that works as malloc: a "
            "program with it %s",
            contender->preload, outcome_describe(&outcome));
    }
}

static void check_users_contenders(Plan *plan) {
    FOR_EACH (contender, plan->contenders) {
        if (contender->is_users && contender->preload) {
            check_allocator(contender, plan->timeout);
        } else if (contender->is_users) {
            const char *fault = conformance_check(contender).fault;
            if (fault) {
                fail_everywhere(&plan->run, contender->note.name,
                                text_format("it breaks the contract: %s", fault));
            }
        }
    }
}

static Heat *seat_players(Plan *plan) {
    Run *run = &plan->run;
    LIST_OF(Program) programs = {0};
    FOR_EACH (group, run->groups) {
        FOR_EACH (item, group->cases) {
            const Contender *contender = contender_find(plan->contenders, item->strategy);
            LIST_PUSH(programs, program_of_scenario(contender, group->scenario, 0));
        }
        LIST_PUSH(programs, program_of_scenario(plan->contenders.items, group->scenario, 1));
    }
    FOR_EACH (cell, run->micro) {
        FOR_EACH (item, cell->cases) {
            LIST_PUSH(programs, program_of_micro(contender_find(plan->contenders, item->strategy)));
        }
    }
    programs_require(programs.items, programs.count);
    Heat *heats = NEW(Heat, run->groups.count);
    for (size_t i = 0, next = 0; i < run->groups.count; ++i) {
        Group *group = &run->groups.items[i];
        heats[i] = (Heat){.group = group,
                          .match = &plan->matches.items[i],
                          .players = NEW(Player, group->cases.count + 1)};
        for (size_t seat = 0; seat <= group->cases.count && next < programs.count; ++seat, ++next) {
            heats[i].players[seat] = (Player){
                .contender = programs.items[next].contender,
                .program = programs.items[next].path,
                .failure = seat < group->cases.count ? group->cases.items[seat].failure : NULL};
        }
    }
    return heats;
}

Campaign campaign_prepare(Plan *plan) {
    tool_require("gnuplot", "gnuplot-nox");
    FOR_EACH (group, plan->run.groups) {
        if (group_stands_alone(group) && !plan->run.build.hyperfine) {
            plan->run.build.hyperfine = hyperfine_version();
        }
    }
    origin_describe(&plan->run);
    check_users_contenders(plan);
    return (Campaign){plan, seat_players(plan)};
}

static double seconds_for(const Run *run, const Heat *heats, size_t count) {
    double seconds = 0;
    for (const Heat *heat = heats; heat < heats + count; ++heat) {
        seconds += match_expected_seconds(heat->match, heat->group->cases.count, run->quick);
    }
    return seconds;
}

// The points of one sweep, or of one part of a study.
static size_t heats_of_one_sweep(const Heat *heats, size_t count) {
    const Group *first = heats->group;
    size_t same = 1;
    while (same < count && text_equal(heats[same].group->scenario, first->scenario) &&
           text_equal(heats[same].group->purpose.study, first->purpose.study) &&
           text_equal(heats[same].group->purpose.part, first->purpose.part)) {
        ++same;
    }
    return same;
}

static void measure_groups(const Run *run, const Heat *heats, double seconds_after) {
    for (size_t left = run->groups.count; left > 0;) {
        size_t count = heats_that_fit(heats, heats_of_one_sweep(heats, left));
        const Group *group = heats->group;
        const char *study = group->purpose.study;
        progress_stage(study ? text_format("measuring %s: %s", study, group->purpose.part)
                             : text_format("measuring %s", group->scenario),
                       seconds_for(run, heats, count),
                       seconds_for(run, heats + count, left - count) + seconds_after);
        rounds_measure(run, heats, count);
        for (; count > 0; --count, --left, ++heats) {
            if (group_stands_alone(heats->group)) {
                cold_measure(heats, run->quick);
                warmed_measure(run, heats);
            }
        }
    }
}

// A built-in program that dies says nothing about a pool: it could not be measured.
static Status note_failure(const Contender *contender, bool died, Run *run, Status status) {
    run->complete = run->complete && !died;
    bool is_finding = !died || contender->is_users;
    return is_finding || status == STATUS_FINDING ? STATUS_FINDING : STATUS_CANNOT_TELL;
}

static Status conclude(const Campaign *campaign, TextList refused) {
    Run *run = &campaign->plan->run;
    Status status = STATUS_OK;
    run->complete = true;
    for (const Heat *heat = campaign->heats; heat < campaign->heats + run->groups.count; ++heat) {
        for (const Player *player = heat->players;
             player < heat->players + heat->group->cases.count; ++player) {
            if (player->failure) {
                status = note_failure(player->contender, player->died, run, status);
            }
        }
    }
    FOR_EACH (cell, run->micro) {
        FOR_EACH (item, cell->cases) {
            if (item->failure) {
                status = note_failure(contender_find(campaign->plan->contenders, item->strategy),
                                      !text_list_has(refused, item->strategy), run, status);
            }
        }
    }
    return status;
}

Status campaign_measure(const Campaign *campaign) {
    Plan *plan = campaign->plan;
    Run *run = &plan->run;
    TextList refused = {0};
    FOR_EACH (cell, run->micro) {
        FOR_EACH (item, cell->cases) {
            if (item->failure) {
                LIST_PUSH(refused, item->strategy);
            }
        }
    }
    double started = clock_seconds();
    double misuse_seconds = plan->misuse.count > 0 ? MISUSE_SECONDS : 0;
    measure_groups(run, campaign->heats, plan->micro_seconds + misuse_seconds);
    if (run->micro.count > 0) {
        progress_stage("measuring " MICRO_SCENARIO, plan->micro_seconds, misuse_seconds);
        micro_measure(run, plan->contenders, plan->micro_seconds, run->quick, plan->timeout);
    }
    pin_to_one_core(false);
    if (plan->misuse.count > 0) {
        progress_stage("making mistakes on purpose", misuse_seconds, 0);
        misuse_measure(plan->misuse, run);
    }
    progress_clear();
    run->seconds = clock_seconds() - started;
    return conclude(campaign, refused);
}
