#include "model/wording.h"

static const Wording WORDINGS[] = {
    {"agents", "# agent(s)", "agents", UNIT_COUNT},
    {"batch", "batches of #", "objects in a batch", UNIT_COUNT},
    {"blasters", "# blaster(s)", "blasters", UNIT_COUNT},
    {"bomb_every", "a bomb every # s", "seconds between bombs", UNIT_COUNT},
    {"buffer_size", "buffers of #", "size of a buffer", UNIT_BYTES},
    {"buffers", "# buffer(s)", "buffers in an object", UNIT_COUNT},
    {"bullets", "# bullet(s)", "bullets alive", UNIT_COUNT},
    {"component_size", "components of #", "size of a component", UNIT_BYTES},
    {"components", "# component(s)", "components in an object", UNIT_COUNT},
    {"frames", "# frame(s)", "frames played", UNIT_COUNT},
    {"gc_heap", "a heap of # MiB", "live heap (MiB)", UNIT_COUNT},
    {"growing_waves", "# growing wave(s)", "growing waves", UNIT_COUNT},
    {"key_length", "keys of # characters", "characters in a key", UNIT_COUNT},
    {"kinds", "# kind(s)", "kinds of object", UNIT_COUNT},
    {"level_objects", "# level object(s)", "long-lived objects in the level", UNIT_COUNT},
    {"lifetime", "a lifetime of # s", "lifetime (s)", UNIT_COUNT},
    {"live", "# object(s) alive", "objects alive", UNIT_COUNT},
    {"object_size", "objects of #", "size of an object", UNIT_BYTES},
    {"pattern", "the # pattern", "pattern", UNIT_COUNT},
    {"prewarm", "# pre-warmed", "objects pre-warmed", UNIT_COUNT},
    {"refire", "a shot every # s", "seconds between shots", UNIT_COUNT},
    {"shared", "a pool each|one shared pool", "pools shared", UNIT_COUNT},
    {"size", "objects of #", "size of an object", UNIT_BYTES},
    {"spawns", "# spawn(s) a frame", "spawns a frame", UNIT_COUNT},
    {"threads", "# thread(s)", "threads", UNIT_COUNT},
    {"trim", "no trim|a trim", "trims", UNIT_COUNT},
    {"turnover", "# spawn(s) a frame", "spawns a frame", UNIT_COUNT},
    {"wave_size", "waves of #", "enemies in a wave", UNIT_COUNT},
    {"workers", "# worker(s)", "worker threads", UNIT_COUNT}};

Wording param_wording(const char *key) {
    const Wording *found = LIST_FIND(wording, AS_LIST(WORDINGS), text_equal(wording->key, key));
    return found ? *found : (Wording){.axis = key, .unit = UNIT_COUNT};
}

bool param_means_never(const char *key, double value) {
    return value == 0 && text_equal(key, "bomb_every");
}

static const char *param_phrase(const Param *param) {
    Wording wording = param_wording(param->key);
    if (!wording.phrase) {
        return text_format("%s=%s", param->key, param->text);
    }
    double number = NAN;
    bool whole = text_to_number(param->text, &number) && number == floor(number);
    if (param_means_never(param->key, number)) {
        return "no bombs";
    }
    TextList choices = text_split(wording.phrase, "|");
    const char *phrase = number == 0 ? choices.items[0] : *LIST_LAST(choices);
    return text_replace(text_replace(phrase, "(s)", number == 1 ? "" : "s"), "#",
                        whole ? unit_show(wording.unit, number) : param->text);
}

const char *params_phrase(Params params) {
    return text_join_and(LIST_MAP(TextList, param, params, param_phrase(param)));
}
