#include "report/content/run/declaration.h"

#include <glib.h>
#include <string.h>

#include "analysis/advice.h"
#include "base/files.h"
#include "base/utf8.h"
#include "report/content/run/words.h"

enum { LONGEST_IDENTIFIER = 32 };

// The lines for C. The first whose pool matches is used, and a null one matches any. A pool of raw
// blocks has a `variable` and a `load` for each part of an object.
typedef struct {
    const char *pool; // its name or its form
    const char *body, *variable, *load;
} Recipe;

#define WARM_BODY(Block, acquire, release)                                                         \
    "    static " Block " *warm[{count} + 1];\n"                                                   \
    "    int held = 0;\n"                                                                          \
    "    while (held < {count} && (warm[held] = " acquire ")) ++held;\n"                           \
    "    for (int i = held; i-- > 0;) " release ";\n"                                              \
    "    return held == {count};\n}\n"
#define LOADER "bool load_{name}_pool(void) {\n    return {loads};\n}\n"

// Each C variable starts with "my_", so that no kind's name can clash with a pool's own names.
static const Recipe RECIPES[] = {
    {.pool = "slab",
     .body = "{variables}" LOADER,
     .variable = "static Slab {pool};",
     .load = "slab_init(&{pool}, {size}, {align}) && slab_reserve(&{pool}, {count})"},
    {.pool = "shared",
     .body = "{variables}" LOADER,
     .variable = "static Shared {pool};",
     .load = "shared_init(&{pool}, {size}, {align}) && shared_reserve(&{pool}, {count})"},
    {.pool = "block-pool",
     .body = "{variables}static bool warm_{name}(BlockPool *pool) {\n" WARM_BODY(
         "void", "block_pool_acquire(pool)", "block_pool_release(pool, warm[i])") LOADER,
     .variable = "static BlockPool {pool};",
     .load = "block_pool_init(&{pool}, {size}, {align}) && warm_{name}(&{pool})"},
    {.pool = "typed-pool",
     .body = "{variables}template <class T> bool warm_{name}(TypedPool<T> &pool) {\n" WARM_BODY(
         "T", "pool.acquire()", "pool.release(warm[i])") LOADER,
     .variable = "struct alignas({align}) {pool}_item { char bytes[{size}]; };\n"
                 "static TypedPool<{pool}_item> {pool};",
     .load = "warm_{name}({pool})"},
    {.body = "{kind}static Strategy my_{name}_pool;\n"
             "bool load_{name}_pool(void) {\n"
             "    return strategy_init(&my_{name}_pool, &my_{name}_kind, 1, NULL) &&\n"
             "           strategy_prewarm(&my_{name}_pool, &my_{name}_kind, {count});\n}\n"}};

// "enemies/Big Slime.scene" gives "big_slime".
static const char *plain_identifier(const char *text) {
    const char *name = slug_of(path_stem(text), "_", LONGEST_IDENTIFIER);
    if (!name) {
        return "item";
    }
    return g_ascii_isdigit(*name) ? text_format("kind_%s", name) : name;
}

static const char *identifier(const Group *group, const KindUse *kind) {
    TextList taken = {0};
    const char *name = "";
    for (const KindUse *earlier = group->kinds.items; earlier <= kind; ++earlier) {
        const char *plain = plain_identifier(earlier->name);
        name = plain;
        for (size_t number = taken.count + 1; text_list_has(taken, name); ++number) {
            name = text_format("%s_%zu", plain, number);
        }
        LIST_PUSH(taken, name);
    }
    return name;
}

// "BigSlime", in any alphabet.
static const char *class_name(const KindUse *kind) {
    Buffer name = {0};
    bool starts_word = true;
    for (const char *next = utf8_repair(path_stem(kind->name)); *next;
         next = g_utf8_next_char(next)) {
        gunichar letter = g_utf8_get_char(next);
        bool is_kept = name.length > 0 ? g_unichar_isalnum(letter) : g_unichar_isalpha(letter);
        char bytes[6];
        int length = g_unichar_to_utf8(starts_word ? g_unichar_toupper(letter) : letter, bytes);
        buffer_add_bytes(&name, bytes, is_kept ? (size_t)length : 0);
        starts_word = !is_kept;
    }
    return name.length > 0 ? name.chars : "Item";
}

static const char *files_to_copy(const StrategyNote *pool) {
    static const Param NEEDS[] = {{"slab", ""},
                                  {"shared", ""},
                                  {"slab-batch", " and pools/slab.h"},
                                  {"locked", ", pools/rivals/freelist.h and pools/contract/"},
                                  {"pmr-sync", ", pools/rivals/pmr.hpp and pools/contract/"}};
    const Param *needs = LIST_FIND(each, AS_LIST(NEEDS), text_equal(each->key, pool->name));
    return text_format("// %sCopy pools/%s%s into your project, with pools/ on the include path.\n",
                       pool->cxx ? "C++. " : "", pool->header,
                       needs ? needs->text : " and pools/contract/");
}

// C has no escapes in the name of a header. A user's may lack an include guard.
static const char *inclusion(const StrategyNote *pool) {
    const char *include = text_format(
        strchr(pool->header, '"') ? "#include <%s>\n" : "#include \"%s\"\n", pool->header);
    return pool->option ? text_format("#ifndef POOL_BLOCK_CONTRACT\n#define POOL_BLOCK_CONTRACT\n"
                                      "#include <stdbool.h>\n#include <stddef.h>\n%s#endif\n",
                                      include)
                        : text_format("%s%s", files_to_copy(pool), include);
}

static const char *filled(const char *text, Params values) {
    FOR_EACH (value, values) {
        text = text_replace(text, text_format("{%s}", value->key), value->text);
    }
    return text;
}

static KindPart body_of(const KindUse *kind) {
    return (KindPart){.name = "body", .size = kind->size, .align = kind->align};
}

static const char *part_initializer(KindPart part) {
    return text_format("{.name = \"%s\", .size = %.0f, .align = %.0f}", plain_identifier(part.name),
                       part.size, part.align);
}

// The ObjectKind that a strategy is given.
static const char *kind_definition(const KindUse *kind) {
    Buffer code = {0};
    const char *fields = "";
    if (kind->components.count > 0) {
        buffer_add(&code, "static const ObjectPart my_{name}_parts[] = {\n");
        FOR_EACH (part, kind->components) {
            buffer_printf(&code, "    %s,\n", part_initializer(*part));
        }
        buffer_add(&code, "};\n");
        fields = text_format(",\n    .components = my_{name}_parts, .component_count = %zu",
                             kind->components.count);
    }
    if (text_list_has(TEXTS("none", "split", "together"), kind->pooling)) {
        fields = text_format("%s, .pooling = POOLING_%s", fields,
                             text_take(g_ascii_strup(kind->pooling, -1)));
    }
    buffer_printf(&code,
                  "static const ObjectKind my_{name}_kind = {\n"
                  "    .name = \"{name}\", .body = %s%s};\n",
                  part_initializer(body_of(kind)), fields);
    return code.chars;
}

static void add_parts(Params *values, const Recipe *recipe, const Group *group,
                      const KindUse *kind) {
    KindPart body = body_of(kind);
    size_t count = kind->components.count;
    // The body holds a pointer to each component, as it did when measured. A trace's has its own.
    if (count > 0 && !group->lower_bound) {
        body.size = (ceil(body.size / sizeof(void *)) + (double)count) * sizeof(void *);
        body.align = fmax(body.align, sizeof(void *));
    }
    Buffer variables = {0};
    TextList loads = {0};
    for (size_t i = 0; i <= count; ++i) {
        KindPart part = i == 0 ? body : kind->components.items[i - 1];
        Params own = {0};
        params_set(&own, "pool", i == 0 ? "my_{name}_pool" : text_format("my_{name}_part%zu", i));
        params_set(&own, "size", text_format("%.0f", part.size));
        params_set(&own, "align", text_format("%.0f", part.align));
        buffer_printf(&variables, "%s%s%s\n", filled(recipe->variable, own),
                      count > 0 ? " // " : "", count > 0 ? plain_identifier(part.name) : "");
        LIST_PUSH(loads, filled(recipe->load, own));
    }
    params_set(values, "variables", variables.chars);
    params_set(values, "loads", text_join(loads, " &&\n           "));
}

static const char *comments_on(const KindUse *kind, const Recipe *recipe) {
    Buffer comments = {0};
    if (kind->note.site) {
        // The full stop keeps a last backslash from joining the next line.
        buffer_printf(&comments, "// Made in %s.\n",
                      text_join(text_split(kind->note.site, "\r\n"), " "));
    }
    if (kind->note.buffers > 0) {
        buffer_printf(
            &comments, "// Each also owns %s of %s, which %s.\n",
            show_counted(kind->note.buffers, "buffer"), show_bytes(kind->note.buffer_bytes),
            recipe->variable ? "every spawn allocates" : "a construct hook allocates once");
    }
    return buffer_text(&comments);
}

const char *lines_language(const Run *run, const Group *group) {
    const RuntimeNote *runtime = run_runtime(run, group->runtime);
    if (group->runtime) {
        return runtime && runtime->language ? runtime->language : "";
    }
    return group_strategy(run, group, group->advice.best)->cxx ? "cpp" : "c";
}

bool language_is_unknown(const Group *group) {
    return !group->runtime && !group->runtime_named && !group->lower_bound && states_costs(group);
}

const char *lines_to_paste(const Run *run, const Group *group, const KindUse *kind) {
    const StrategyNote *pool = group_strategy(run, group, group->advice.best);
    if (!pool || !is_advised(&kind->decision) || language_is_unknown(group)) {
        return NULL;
    }
    Params values = {0};
    const Recipe *recipe = LIST_FIND(each, AS_LIST(RECIPES),
                                     !each->pool || text_equal(each->pool, pool->name) ||
                                         text_equal(each->pool, pool->form));
    if (recipe->variable) {
        add_parts(&values, recipe, group, kind);
    }
    params_set(&values, "kind", kind_definition(kind));
    params_set(&values, "name", identifier(group, kind));
    params_set(&values, "Name", class_name(kind));
    params_set(&values, "count", text_format("%.0f", kind->prewarm));
    const char *scene = text_starts_with(kind->name, "res://")
                            ? kind->name
                            : text_format("res://%s.tscn", path_stem(kind->name));
    params_set(&values, "scene", text_in_quotes(kind->note.scene ? kind->note.scene : scene));
    if (group->runtime) {
        return pool->usage && !kind->note.is_no_scene ? filled(pool->usage, values) : NULL;
    }
    return pool->header ? text_format("%s\n%s%s", inclusion(pool), comments_on(kind, recipe),
                                      filled(recipe->body, values))
                        : NULL;
}
