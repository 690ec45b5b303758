#include "report/content/run/declaration.h"

#include <glib.h>
#include <string.h>

#include "base/files.h"
#include "report/content/run/words.h"

enum { LONGEST_IDENTIFIER = 32 };

// The first whose language and pool match is used; a null pool matches any. `head` is needed once
// for all kinds. A pool of raw blocks has a `variable` and a `load` for each part of an object.
typedef struct {
    const char *language, *pool; // its name, or in C its form
    const char *head, *body, *variable, *load;
} Recipe;

#define WARM_BODY(Block, acquire, release)                                                         \
    "    static " Block " *warm[{count} + 1];\n"                                                   \
    "    int held = 0;\n"                                                                          \
    "    while (held < {count} && (warm[held] = " acquire ")) ++held;\n"                           \
    "    for (int i = held; i-- > 0;) " release ";\n"                                              \
    "    return held == {count};\n}\n"
#define LOADER "bool load_{name}_pool(void) {\n    return {loads};\n}\n"
#define COPY " Copy {file} into your project, and run this when a level loads.\n"
#define CSHARP_PREWARM "{name}Pool.Prewarm({count});\n"

// Each C variable starts with "my_", so that no kind's name can clash with a pool's own names.
static const Recipe RECIPES[] = {
    {.language = "c",
     .pool = "slab",
     .body = "{variables}" LOADER,
     .variable = "static Slab {pool};",
     .load = "slab_init(&{pool}, {size}, {align}) && slab_reserve(&{pool}, {count})"},
    {.language = "c",
     .pool = "shared",
     .body = "{variables}" LOADER,
     .variable = "static Shared {pool};",
     .load = "shared_init(&{pool}, {size}, {align}) && shared_reserve(&{pool}, {count})"},
    {.language = "c",
     .pool = "block-pool",
     .body = "{variables}static bool warm_{name}(BlockPool *pool) {\n" WARM_BODY(
         "void", "block_pool_acquire(pool)", "block_pool_release(pool, warm[i])") LOADER,
     .variable = "static BlockPool {pool};",
     .load = "block_pool_init(&{pool}, {size}, {align}) && warm_{name}(&{pool})"},
    {.language = "c",
     .pool = "typed-pool",
     .body = "{variables}template <class T> bool warm_{name}(TypedPool<T> &pool) {\n" WARM_BODY(
         "T", "pool.acquire()", "pool.release(warm[i])") LOADER,
     .variable = "struct alignas({align}) {pool}_item { char bytes[{size}]; };\n"
                 "static TypedPool<{pool}_item> {pool};",
     .load = "warm_{name}({pool})"},
    {.language = "c",
     .body = "{kind}static Strategy my_{name}_pool;\n"
             "bool load_{name}_pool(void) {\n"
             "    return strategy_init(&my_{name}_pool, &my_{name}_kind, 1, NULL) &&\n"
             "           strategy_prewarm(&my_{name}_pool, &my_{name}_kind, {count});\n}\n"},
    {.language = "gdscript",
     .pool = "dict",
     .head = "#" COPY "var pool = preload(\"res://{base}\").new(self)\n",
     .body = "pool.register(\"res://{name}.tscn\", preload(\"res://{name}.tscn\"))\n"
             "pool.prewarm(\"res://{name}.tscn\", {count})\n"},
    {.language = "gdscript",
     .head = "#" COPY "# Then call acquire() for instance(), and release(node) for queue_free().\n",
     .body =
         "var {name}_pool = preload(\"res://{base}\").new(preload(\"res://{name}.tscn\"), self)\n"
         "{name}_pool.prewarm({count})\n"},
    {.language = "csharp",
     .pool = "dict",
     .head = "//" COPY "var pool = new DictPool<Entity>(item => item.Reset());\n",
     .body =
         "pool.Register(\"{name}\", () => new {Name}());\npool.Prewarm(\"{name}\", {count});\n"},
    {.language = "csharp",
     .pool = "queue",
     .head = "//" COPY "// It is written for one type: put your own in place of Entity.\n",
     .body = "var {name}Pool = new QueuePool(() => new Entity());\n" CSHARP_PREWARM},
    {.language = "csharp",
     .pool = "template",
     .head = "//" COPY,
     .body =
         "var {name}Pool = new TemplatePool<{Name}>(\n    {name}Template, from => from.Clone(), "
         "(to, from) => to.CopyFrom(from));\n" CSHARP_PREWARM},
    {.language = "csharp",
     .pool = "list",
     .head = "//" COPY,
     .body = "var {name}Pool = new ListPool<{Name}>(() => new {Name}(), item => "
             "item.Reset());\n" CSHARP_PREWARM},
    {.language = "csharp",
     .head = "//" COPY,
     .body = "var {name}Pool = new Pool<{Name}>(() => new {Name}(), item => "
             "item.Reset());\n" CSHARP_PREWARM},
    {.language = "lua",
     .head = "--" COPY,
     .body = "local {name}_pool = "
             "require(\"{stem}\").new({Name}.new)\n{name}_pool:prewarm({count})\n"}};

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

// C has no escapes in the name of a header. A user's may lack an include guard.
static const char *inclusion(const StrategyNote *pool) {
    const char *include = text_format(
        strchr(pool->header, '"') ? "#include <%s>\n" : "#include \"%s\"\n", pool->header);
    if (pool->option) {
        include = text_format("#ifndef POOL_BLOCK_CONTRACT\n#define POOL_BLOCK_CONTRACT\n"
                              "#include <stdbool.h>\n#include <stddef.h>\n%s#endif\n",
                              include);
    }
    return text_format("%s%s", pool->cxx ? "// C++\n" : "", include);
}

static const char *filled(const char *text, Params values) {
    FOR_EACH (value, values) {
        text = text_replace(text, text_format("{%s}", value->key), value->text);
    }
    return text;
}

// A run of the first release knows only the bytes of all parts together.
static KindPart body_of(const KindUse *kind) {
    return (KindPart){.name = "body",
                      .size = kind->components.count > 0 ? kind->size : kind->bytes,
                      .align = kind->align};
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

const char *declaration_language(const Group *group, const char *code) {
    static const Param LANGUAGES[] = {
        {"godot", "gdscript"}, {"mono", "csharp"}, {"dotnet", "csharp"}, {"luajit", "lua"}};
    if (!group->runtime) {
        return text_starts_with(code, "// C++") ? "cpp" : "c";
    }
    const Param *known = LIST_FIND(each, AS_LIST(LANGUAGES), text_equal(each->key, group->runtime));
    return known ? known->text : "";
}

static const Recipe *recipe_for(const StrategyNote *pool, const Group *group) {
    return LIST_FIND(recipe, AS_LIST(RECIPES),
                     text_equal(recipe->language, declaration_language(group, "")) &&
                         (!recipe->pool || text_equal(recipe->pool, pool->name) ||
                          text_equal(recipe->pool, pool->form)));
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

const char *pool_declaration(const StrategyNote *pool, const Group *group, const KindUse *kind) {
    const Recipe *recipe = recipe_for(pool, group);
    if (!recipe || !pool->header) {
        return NULL;
    }
    Params values = {0};
    if (recipe->variable) {
        add_parts(&values, recipe, group, kind);
    }
    const char *name = identifier(group, kind);
    params_set(&values, "kind", kind_definition(kind));
    params_set(&values, "name", name);
    params_set(&values, "Name", capitalized(name));
    params_set(&values, "count", text_format("%.0f", kind->prewarm));
    params_set(&values, "file", text_format("%s%s", pool->option ? "" : "pools/", pool->header));
    params_set(&values, "base", path_name(pool->header));
    params_set(&values, "stem", path_stem(pool->header));
    return text_format("%s\n%s%s", recipe->head ? filled(recipe->head, values) : inclusion(pool),
                       recipe->head ? "" : comments_on(kind, recipe), filled(recipe->body, values));
}
