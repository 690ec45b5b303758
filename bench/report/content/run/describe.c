#include "analysis/growth.h"
#include "base/units.h"
#include "report/content/answers/answers.h"
#include "report/content/run/declaration.h"
#include "report/content/run/report.h"

static const char *advice_reason(const Advice *advice) {
    if (!advice->fastest) {
        return "No pool has results.";
    }
    Buffer reason = {0};
    buffer_printf(&reason, advice->pool ? "Pool with %s." : "Do not pool. The best is %s.",
                  advice->fastest);
    buffer_printf(&reason, " It saves %s in the mean frame and %s in the worst.%s",
                  show_time(advice->mean_saving_ns), show_time(advice->worst_saving_ns),
                  advice->close_call ? " This is a close call." : "");
    if (!advice->pool && advice->slower.count > 0) {
        buffer_printf(&reason, " Do not use %s.", text_join_and(advice->slower));
    }
    return reason.chars;
}

void run_describe(Run *run) {
    run->cautions = growing_costs(run);
    FOR_EACH (group, run->groups) {
        if (group->advice.given) {
            group->advice.reason = advice_reason(&group->advice);
            const StrategyNote *pool = group_strategy(run, group, group->advice.fastest);
            FOR_EACH (kind, group->kinds) {
                kind->code = pool ? pool_declaration(pool, group, kind) : NULL;
            }
        }
    }
    FOR_EACH (study, run->studies) {
        study->answer = study_answer(run, study);
    }
}
