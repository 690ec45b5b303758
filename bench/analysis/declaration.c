#include "analysis/declaration.h"

#include <ctype.h>

#include "support/files.h"

enum { LONGEST_IDENTIFIER = 32 };

static const char *plain_identifier(const char *kind_name) {
    const char *stem = path_stem(kind_name);
    Buffer name = {0};
    for (; *stem && name.length < LONGEST_IDENTIFIER; ++stem) {
        if (isalnum((unsigned char)*stem)) {
            buffer_printf(&name, "%c", tolower((unsigned char)*stem));
        } else if (name.length > 0 && name.chars[name.length - 1] != '_') {
            buffer_add(&name, "_");
        }
    }
    // block_pool_... and slab_... are the pools' own prefixes.
    const char *text = buffer_text(&name);
    bool usable = isalpha((unsigned char)*text) && !text_equal(text, "block");
    return usable ? text : text_format("kind_%s", text);
}

static const char *identifier(const Group *group, const KindUse *kind) {
    const char *name = plain_identifier(kind->name);
    for (const KindUse *earlier = group->kinds.items; earlier < kind; ++earlier) {
        if (text_equal(plain_identifier(earlier->name), name)) {
            return text_format("%s_%td", name, kind - group->kinds.items);
        }
    }
    return name;
}

const char *pool_declaration(const StrategyNote *pool, const Group *group, const KindUse *kind) {
    const char *name = identifier(group, kind);
    bool is_block_pool = text_equal(pool->form, "block-pool");
    Buffer code = {0};
    if (text_equal(pool->name, "slab")) {
        return text_format("#include \"slab.h\"\n"
                           "static Slab %s_pool;\n"
                           "bool load_%s_pool(void) {\n"
                           "    return slab_init(&%s_pool, %.0f, %.0f) && "
                           "slab_reserve(&%s_pool, %.0f);\n"
                           "}\n",
                           name, name, name, kind->bytes, kind->align, name, kind->peak_live);
    }
    buffer_add(&code, pool->cxx ? "// C++\n" : "");
    if (is_block_pool) {
        // A user's header may have no include guard.
        buffer_printf(&code,
                      "#ifndef POOL_BLOCK_CONTRACT\n#define POOL_BLOCK_CONTRACT\n"
                      "#include <stdbool.h>\n#include <stddef.h>\n#include \"%s\"\n#endif\n"
                      "static BlockPool %s_pool;\n"
                      "bool load_%s_pool(void) {\n"
                      "    enum { CAPACITY = %.0f };\n"
                      "    static void *warm[CAPACITY + 1];\n"
                      "    if (!block_pool_init(&%s_pool, %.0f, %.0f)) return false;\n"
                      "    int held = 0;\n"
                      "    while (held < CAPACITY && (warm[held] = block_pool_acquire(&%s_pool))) "
                      "++held;\n"
                      "    for (int i = held; i-- > 0;) block_pool_release(&%s_pool, warm[i]);\n"
                      "    return held == CAPACITY;\n"
                      "}\n",
                      pool->header, name, name, kind->peak_live, name, kind->bytes, kind->align,
                      name, name);
        return code.chars;
    }
    buffer_printf(&code,
                  "#include \"%s\"\n"
                  "static const ObjectKind %s_kind = {\n"
                  "    .name = \"%s\", .body = {.name = \"%s\", .size = %.0f, .align = %.0f}};\n"
                  "static Strategy %s_pool;\n"
                  "bool load_%s_pool(void) {\n"
                  "    return strategy_init(&%s_pool, &%s_kind, 1, NULL) &&\n"
                  "           strategy_prewarm(&%s_pool, &%s_kind, %.0f);\n"
                  "}\n",
                  pool->header, name, name, name, kind->bytes, kind->align, name, name, name, name,
                  name, name, kind->peak_live);
    return code.chars;
}
