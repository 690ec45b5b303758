// One scene of a user's project: what it costs, what reuse would break, and where to edit.
#include "analysis/advice.h"
#include "analysis/own_game.h"
#include "base/files.h"
#include "report/content/run/own_game.h"
#include "report/content/run/words.h"

enum { MAX_NAMED = 12 };

static const char *join_keys(TextList keys) {
    TextList shown = LIST_MAP(TextList, key, keys, as_code(*key));
    if (shown.count > MAX_NAMED) {
        shown.items[MAX_NAMED - 1] = text_format("%zu more", shown.count - MAX_NAMED + 1);
        shown.count = MAX_NAMED;
    }
    return text_join_and(shown);
}

static const char *where_reset_goes(const OwnScene *scene) {
    const char *script = scene->script && *scene->script ? as_code(scene->script) : NULL;
    if (scene->reuse.extends_reset) {
        return "Add the lines of this one to the end of its own `reset()`";
    }
    return script ? text_format("Add this to %s", script)
                  : "Give its root a script with this in it";
}

void add_reuse(Document *document, const OwnScene *scene) {
    const SceneReuse *reuse = &scene->reuse;
    const char *name = as_code(path_name(scene->path));
    TextList sentences = {0};
    if (reuse->stale.count > 0) {
        say(&sentences, "A reused %s keeps %s%s.", name, join_keys(reuse->stale),
            reuse->extends_reset ? ", even after its `reset()`" : "");
    } else if (!scene->failure) {
        say(&sentences, "A reused %s was not seen to keep anything of its last life%s.", name,
            reuse->extends_reset ? " after its `reset()`" : "");
    }
    if (reuse->reset) {
        say(&sentences, "%s: the pool calls it, and the saving was measured with it.",
            where_reset_goes(scene));
    }
    if (reuse->reset && reuse->why_ready) {
        say(&sentences, "It runs `_ready()` again, because that %s.", reuse->why_ready);
    }
    document_paragraph(document, paragraph_of(sentences));
    document_code(document, "gdscript", reuse->reset);
    TextList cautions = {0};
    if (reuse->unrestored.count > 0) {
        say(&cautions,
            "%s can't restore %s. Until you do, a reused one plays differently, and a "
            "pool may save less than is shown.",
            reuse->reset ? "This `reset()`" : "A written `reset()`", join_keys(reuse->unrestored));
    }
    document_list(document, LIST_CONCAT(cautions, reuse->cautions));
}

Table scene_costs_table(const Run *run) {
    Table table = {.title = "What one instance costs on this machine",
                   .headers = TEXTS("scene", "make", "add", "free", "put away", "bring back",
                                    "pool saves", "first one", "its file")};
    FOR_EACH (scene, run->own.scenes) {
        const SceneCosts *costs = &scene->costs;
        if (!scene->build) {
            continue;
        }
        table_row(&table, NULL);
        table_text(&table, path_stem(scene->path));
        double figures[] = {costs->make_ns, costs->create_ns - costs->make_ns, costs->destroy_ns,
                            costs->release_ns, costs->acquire_ns};
        FOR_EACH (figure, AS_LIST(figures)) {
            table_figure(&table, UNIT_NANOSECONDS, *figure);
        }
        table_figure(&table, UNIT_NANOSECONDS, costs->saved_ns.value);
        table_figure(&table, UNIT_NANOSECONDS, costs->first_ns);
        table_figure(&table, UNIT_NANOSECONDS, costs->load_ns > 0 ? costs->load_ns : NAN);
    }
    return table_pruned(table);
}

TextList scene_findings(const Run *run, const KindUse *kind) {
    const Group *group = run->groups.items;
    const OwnScene *scene = scene_of_kind(run, kind);
    const char *name = as_code(path_name(scene->path));
    TextList sentences = {0};
    if (scene->failure) {
        say(&sentences, "%s %s: %s.", name,
            scene->build ? "could not be timed with a pool" : "could not be measured",
            scene->failure);
    }
    if (is_pooled_already(kind, scene)) {
        say(&sentences, "The game already pools %s: it made %s, and was seen to bring one back %s.",
            name, show_count(kind->acquires), show_counted(scene->reuses, "time"));
    }
    // A load that is a tenth of a hitch here is a whole one on a phone.
    double load_ns = scene->costs.load_ns * device_slowdown(group);
    if (loads_in_play(run, scene) &&
        load_ns >= WORTHWHILE_HITCH_SHARE / 10 * group_budget_ns(group)) {
        say(&sentences,
            "The game loads %s from its file %s, which takes %s. `preload` cures that, "
            "with no pool.",
            name, scene->unloaded ? "again and again" : "at its first spawn",
            show_time(scene->costs.load_ns));
    }
    return sentences;
}

static void add_lines(Document *document, const char *what, const char *instead, TextList lines) {
    document_paragraph(document,
                       lines.count > 0
                           ? text_format("These lines may %s it. With a pool, %s:", what, instead)
                           : text_format("A search found no line that would %s it.", what));
    document_code(document, "",
                  lines.count > 0 ? text_format("%s\n", text_join(lines, "\n")) : NULL);
}

static void add_edits(Document *document, const Run *run, const KindUse *kind) {
    const OwnScene *scene = scene_of_kind(run, kind);
    if (kind->code) {
        TextList sentences = TEXTS("Keep the pool in a member variable.");
        if (scene->parent) {
            say(&sentences, "In place of `self`, give it the instances' parent, which was %s.",
                as_code(scene->parent));
        }
        if (scene->costs.prewarm_ns > 0) {
            say(&sentences, "Pre-warming takes %s.",
                show_time(scene->costs.prewarm_ns * kind->prewarm));
        }
        document_paragraph(document, paragraph_of(sentences));
        document_code(document, "gdscript", kind->code);
    }
    add_lines(document, "instantiate", "call `acquire()` and drop the `add_child()`",
              scene->spawn_lines);
    add_lines(document, "free", "call `release(node)`", scene->free_lines);
}

void add_own_scene(Document *document, const Run *run, const KindUse *kind) {
    const Group *group = run->groups.items;
    const OwnScene *scene = scene_of_kind(run, kind);
    if (run->own.engine) {
        document_list(document, scene_findings(run, kind));
    }
    double spawns = spawns_that_pay(group, scene);
    double burst = burst_that_pays(group, scene);
    TextList ways = {0};
    if (spawns > 0) {
        LIST_PUSH(ways, text_format("from %s spawns in every frame", show_number(spawns)));
    }
    if (burst > 0) {
        LIST_PUSH(ways, text_format("from a burst of %s in one", show_count(burst)));
    }
    if (!scene->failure) {
        document_paragraph(document, ways.count > 0
                                         ? text_format("A pool pays %s.", text_join(ways, ", or "))
                                         : "A pool costs more than it saves, at any rate.");
    }
    add_reuse(document, scene);
    add_edits(document, run, kind);
}
