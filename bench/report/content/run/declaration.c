#include "report/content/run/declaration.h"

#include <ctype.h>
#include <string.h>

#include "base/files.h"

enum { LONGEST_IDENTIFIER = 32 };

// "enemies/Big Slime.scene" gives "big_slime".
static const char *plain_identifier(const char *kind_name) {
    Buffer name = {0};
    bool between_words = false;
    for (const char *stem = path_stem(kind_name); *stem && name.length < LONGEST_IDENTIFIER;
         ++stem) {
        bool is_letter = isalnum((unsigned char)*stem);
        if (is_letter) {
            buffer_printf(&name, "%s%c", between_words ? "_" : "", tolower((unsigned char)*stem));
        }
        between_words = !is_letter && name.length > 0;
    }
    return name.length > 0 ? name.chars : "object";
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
    const char *include = strchr(pool->header, '"')
                              ? text_format("#include <%s>\n", pool->header)
                              : text_format("#include \"%s\"\n", pool->header);
    return !pool->option ? include
                         : text_format("#ifndef POOL_BLOCK_CONTRACT\n#define POOL_BLOCK_CONTRACT\n"
                                       "#include <stdbool.h>\n#include <stddef.h>\n%s#endif\n",
                                       include);
}

// Each variable starts with "my_", so that no kind's name can clash with a pool's own names.
static void declare_slab(Buffer *code, const char *name, const KindUse *kind) {
    buffer_printf(code,
                  "static Slab my_%s_pool;\n"
                  "bool load_%s_pool(void) {\n"
                  "    return slab_init(&my_%s_pool, %.0f, %.0f) && "
                  "slab_reserve(&my_%s_pool, %.0f);\n"
                  "}\n",
                  name, name, name, kind->bytes, kind->align, name, kind->peak_live);
}

static void declare_block_pool(Buffer *code, const char *name, const KindUse *kind) {
    buffer_printf(code,
                  "static BlockPool my_%s_pool;\n"
                  "bool load_%s_pool(void) {\n"
                  "    enum { CAPACITY = %.0f };\n"
                  "    static void *warm[CAPACITY + 1];\n"
                  "    BlockPool *pool = &my_%s_pool;\n"
                  "    if (!block_pool_init(pool, %.0f, %.0f)) return false;\n"
                  "    int held = 0;\n"
                  "    while (held < CAPACITY && (warm[held] = block_pool_acquire(pool))) ++held;\n"
                  "    for (int i = held; i-- > 0;) block_pool_release(pool, warm[i]);\n"
                  "    return held == CAPACITY;\n"
                  "}\n",
                  name, name, kind->peak_live, name, kind->bytes, kind->align);
}

static void declare_strategy(Buffer *code, const char *name, const KindUse *kind) {
    buffer_printf(code,
                  "static const ObjectKind my_%s_kind = {\n"
                  "    .name = \"%s\", .body = {.name = \"%s\", .size = %.0f, .align = %.0f}};\n"
                  "static Strategy my_%s_pool;\n"
                  "bool load_%s_pool(void) {\n"
                  "    return strategy_init(&my_%s_pool, &my_%s_kind, 1, NULL) &&\n"
                  "           strategy_prewarm(&my_%s_pool, &my_%s_kind, %.0f);\n"
                  "}\n",
                  name, name, name, kind->bytes, kind->align, name, name, name, name, name, name,
                  kind->peak_live);
}

const char *pool_declaration(const StrategyNote *pool, const Group *group, const KindUse *kind) {
    const char *name = identifier(group, kind);
    Buffer code = {0};
    buffer_printf(&code, "%s%s", pool->cxx ? "// C++\n" : "", inclusion(pool));
    if (text_equal(pool->name, "slab")) {
        declare_slab(&code, name, kind);
    } else if (text_equal(pool->form, "block-pool")) {
        declare_block_pool(&code, name, kind);
    } else {
        declare_strategy(&code, name, kind);
    }
    return code.chars;
}
