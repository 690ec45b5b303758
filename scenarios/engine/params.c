#include "params.h"

#include <stdlib.h>
#include <string.h>

#include "setup.h"

static bool parse_choice(const char *choices, const char *text, double *value) {
    for (size_t index = 0; *choices; ++index) {
        size_t length = strcspn(choices, ",");
        if (strlen(text) == length && strncmp(text, choices, length) == 0) {
            *value = (double)index;
            return true;
        }
        choices += length + (choices[length] == ',');
    }
    return false;
}

bool param_parse(const ScenarioParam *param, const char *text, double *value) {
    if (param->type == PARAM_CHOICE) {
        return parse_choice(param->choices, text, value);
    }
    char *end = NULL;
    *value = strtod(text, &end);
    bool decimal = *text && !*end && text[strspn(text, "0123456789+-.eE")] == '\0';
    return decimal && *value >= param->least && *value <= param->most &&
           (param->type == PARAM_REAL || *value == (double)(int64_t)*value);
}

// A kind's name may hold '=', and a value never does.
static const char *assigned(const GameSetup *setup, const char *prefix, const char *key) {
    size_t prefix_length = strlen(prefix);
    size_t key_length = strlen(key);
    for (size_t i = setup->assignment_count; i-- > 0;) {
        const char *assignment = setup->assignments[i];
        const char *equals = strrchr(assignment, '=');
        if (equals && (size_t)(equals - assignment) == prefix_length + key_length &&
            strncmp(assignment, prefix, prefix_length) == 0 &&
            strncmp(assignment + prefix_length, key, key_length) == 0) {
            return equals + 1;
        }
    }
    return NULL;
}

static double value_of(const GameSetup *setup, const char *key, const char *text) {
    const ScenarioParam *param = param_find(setup->params, key);
    double value = 0;
    if (!param || !param_parse(param, text ? text : param->fallback, &value)) {
        scenario_fail("bad parameter %s=%s; see `poolbench list`", key, text ? text : "");
    }
    return value;
}

double game_param(const GameSetup *setup, const char *key) {
    return value_of(setup, key, assigned(setup, "", key));
}

size_t game_prewarm(const GameSetup *setup, const char *kind_name) {
    const char *own = assigned(setup, PREWARM_PREFIX, kind_name);
    return (size_t)value_of(setup, "prewarm", own ? own : assigned(setup, "", "prewarm"));
}
