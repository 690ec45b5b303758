#include "measure/plan/costs.h"

#include <glib.h>
#include <string.h>

#include "base/files.h"
#include "formats/game/workload.h"

// Those that are left out stay as they were.
static void read_costs(const char *option, const char *text, StatedCosts *costs) {
    double *fields[] = {&costs->create_ns, &costs->destroy_ns, &costs->reuse_ns};
    g_auto(GStrv) parts = g_strsplit(text, ",", 0);
    for (size_t i = 0; parts[i]; ++i) {
        Error error = {.message = "there are three costs at most: create, destroy and reuse"};
        if (i == COUNT_OF(fields) || !cost_parse(text_trim(parts[i]), fields[i], &error)) {
            die(STATUS_BAD_INPUT, "--cost %s: '%s': %s", option, parts[i], error.message);
        }
    }
    costs->given = true;
}

void costs_apply(TextList costs, KindPointers kinds) {
    FOR_EACH (option, costs) {
        const char *equals = strrchr(*option, '=');
        if (!equals || !equals[1]) {
            die(STATUS_BAD_INPUT,
                "--cost %s: expected KIND=CREATE[,DESTROY[,REUSE]], as in "
                "shot=25us,10us,4us",
                *option);
        }
        const char *name = text_trim(text_copy(*option, (size_t)(equals - *option)));
        KindPointers named = LIST_FILTER(kind, kinds, text_equal((*kind)->name, name));
        if (named.count == 0) {
            named = LIST_FILTER(kind, kinds,
                                text_equal(path_stem((*kind)->name), name) ||
                                    text_equal(kind_key(*kind), name));
        }
        TextList known = {0};
        FOR_EACH (kind, kinds) {
            text_list_add_once(&known, (*kind)->name);
        }
        if (named.count == 0) {
            die(STATUS_BAD_INPUT, "--cost %s: no game that gets advice has a kind '%s'; %s",
                *option, name,
                known.count > 0 ? text_suggest(name, known) : "select one with --scenario");
        }
        FOR_EACH (kind, named) {
            read_costs(*option, equals + 1, &(*kind)->note.costs);
        }
    }
}
