// What became of the mistakes that were made on purpose.
#include "report/content/answers/rule.h"

static const char *tally(const Run *run, bool checked) {
    static const char *const OUTCOMES[][2] = {{"caught", "caught"},
                                              {"survived", "survived"},
                                              {"crashed", "crashed"},
                                              {"corrupts", "silently corrupting"}};
    TextList counts = {0};
    size_t total = 0;
    for (size_t i = 0; i < COUNT_OF(OUTCOMES); ++i) {
        size_t count = misuse_count(run, checked, OUTCOMES[i][0]);
        total += count;
        LIST_PUSH(counts, text_format("%zu %s", count, OUTCOMES[i][1]));
    }
    return text_format("Of %zu mistakes made in %s builds: %s.", total,
                       checked ? "checked" : "unchecked", text_join_and(counts));
}

static TextList silent_despite_checks(const Run *run) {
    TextList mistakes = {0};
    FOR_EACH (misuse, run->misuse) {
        if (misuse->checked && text_equal(misuse->outcome, "corrupts")) {
            text_list_add_once(&mistakes, misuse->mistake);
        }
    }
    TextList sentences = {0};
    FOR_EACH (mistake, mistakes) {
        TextList designs = {0};
        FOR_EACH (misuse, run->misuse) {
            if (misuse->checked && text_equal(misuse->outcome, "corrupts") &&
                text_equal(misuse->mistake, *mistake)) {
                LIST_PUSH(designs, misuse->strategy);
            }
        }
        LIST_PUSH(sentences, text_format("Even when checked, \"%s\" silently corrupts %s.",
                                         *mistake, text_join_and(designs)));
    }
    return sentences;
}

TextList rule_misuse(const Question *question) {
    const Run *run = question->run;
    if (run->misuse.count == 0) {
        return (TextList){0};
    }
    TextList sentences = TEXTS(tally(run, false), tally(run, true));
    text_list_add_all(&sentences, silent_despite_checks(run));
    return sentences;
}
