#include "measure/build/checker.h"

#include <stdio.h>
#include <string.h>

#include "measure/build/players.h"

#define ANSWER_MARK "poolbench-check "
enum { CHECKER_SECONDS = 20 };

// `printed` is the first error that the engine printed during the trial, or null.
static TrialResult result_of(const char *answer, const char *printed) {
    const char *detail = text_capture(answer, "^(?:full \\d+|fail) (.*)");
    TrialResult result = {.word = text_copy(answer, strcspn(answer, " ")),
                          .detail = printed ? printed : text_trim(detail ? detail : "")};
    sscanf(answer, "%*s %lf %lf", &result.count, &result.reused);
    if (printed && text_list_has(TEXTS("done", "pass"), result.word)) {
        result.word = "fail";
    }
    return result;
}

// With the next line, if that says where in a script it was.
static const char *first_error(const char *text) {
    const char *found = text_capture(text, "^(.*ERROR:.*(?:\\n\\s+[Aa]t: .*\\.gd:\\d+.*)?)");
    return found ? text_join(text_split(found, "\n"), " ") : NULL;
}

TrialResults checker_try(const Runtime *runtime, const StrategyInfo *pool, TextList trials,
                         Error *error) {
    TrialResults results = {0};
    if (runtime->check.count == 0) {
        return LIST_MAP(TrialResults, trial, trials, result_of("done", NULL));
    }
    while (results.count < trials.count) {
        Launch launch = player_command(runtime, runtime->check, pool);
        // The answer to a trial that no checker knows shows that the pool has loaded.
        LIST_PUSH(launch.arguments, "start");
        LIST_APPEND(launch.arguments,
                    text_list_from(trials.items + results.count, trials.count - results.count));
        launch.timeout = CHECKER_SECONDS;
        launch.discard_output = true;
        Outcome outcome = process_run(&launch);
        const char *rest = text_replace(buffer_text(&outcome.errors), "\033[0m", "");
        Outcome silent = {
            .timed_out = outcome.timed_out, .status = outcome.status, .signal = outcome.signal};
        if (!strstr(rest, ANSWER_MARK)) {
            error_set(error, "%.2000s",
                      *rest ? text_join(text_split(rest, "\n"), "\n    ")
                            : text_format("it %s", outcome_describe(&silent)));
            return (TrialResults){0};
        }
        rest = strstr(rest, ANSWER_MARK) + 1;
        for (const char *mark;
             results.count < trials.count && (mark = strstr(rest, ANSWER_MARK));) {
            const char *printed = first_error(text_copy(rest, (size_t)(mark - rest)));
            rest = mark + strlen(ANSWER_MARK);
            LIST_PUSH(results, result_of(text_copy(rest, strcspn(rest, "\n")), printed));
        }
        if (results.count < trials.count) {
            LIST_PUSH(results, result_of(text_format("fail it %s", outcome_describe(&silent)),
                                         first_error(rest)));
        }
        while (outcome.timed_out && results.count < trials.count) {
            LIST_PUSH(results, result_of("skip", NULL));
        }
    }
    return results;
}
