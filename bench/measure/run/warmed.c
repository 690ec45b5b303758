#include "measure/run/warmed.h"

#include "analysis/advice.h"
#include "analysis/summary.h"
#include "engine/setup.h"

// The share of a match's time that this pass gets on top.
static const double WARMED_SHARE = 0.2;

void warmed_measure(const Run *run, const Heat *heat) {
    Group *group = heat->group;
    summarize_group(group, run->tolerance);
    const Case *pool = best_pool(run, group);
    if (!pool) {
        return;
    }
    Match match = *heat->match;
    match.seconds *= WARMED_SHARE;
    match.arguments = text_list_from(match.arguments.items, match.arguments.count);
    FOR_EACH (kind, group->kinds) {
        LIST_PUSH(match.arguments,
                  text_format(PREWARM_PREFIX "%s=%.0f", kind->name, kind->peak_live));
    }
    Player *seated = &heat->players[pool - group->cases.items];
    Player players[] = {heat->players[0], *seated, heat->players[group->cases.count]};
    LIST_PUSH(group->warmed, case_new(BASELINE));
    LIST_PUSH(group->warmed, case_new(pool->strategy));
    Group twin = group_warmed(group);
    rounds_measure(run, &(Heat){&twin, &match, players, true}, 1);
    group->warmed_control_ns = twin.control_ns;
    if (players[1].failure) {
        *seated = players[1];
        seated->failure = text_format("when pre-warmed, %s", seated->failure);
        group->cases.items[seated - heat->players].failure = seated->failure;
    }
}
