// The C that the advice prints is compiled and run, for every pool that it can name.
#include "measure/build/compiler.h"
#include "measure/build/strategies.h"
#include "report/content/run/declaration.h"
#include "tests/inputs.h"

static Group awkward_kinds(void) {
    TextList names = TEXTS("shot", "enemies/slime/slime.scene", "Slime", "slime_3", "slime 4",
                           "block", "block_24", "slab", "strategy", "object", "kind", "load_shot",
                           "my_shot", "int", "9 lives", "пуля", "弾", "\"*/\\", "%s%n", "a/",
                           text_format("%0300d", 1), text_format("%0300d", 2));
    Group group = {0};
    FOR_EACH (name, names) {
        double count = (double)group.kinds.count;
        LIST_PUSH(group.kinds, (KindUse){.name = *name,
                                         .bytes = 1 + 3 * count,
                                         .align = group.kinds.count % 2 ? 64 : 1,
                                         .size = 1 + 3 * count,
                                         .prewarm = 10 * count});
        if (group.kinds.count % 3 == 0) {
            KindUse *kind = LIST_LAST(group.kinds);
            kind->pooling = "split";
            LIST_PUSH(kind->components, (KindPart){.name = *name, .size = 8192, .align = 16});
            LIST_PUSH(kind->components, (KindPart){.name = "body", .size = 3, .align = 1});
        }
    }
    return group;
}

static const char *program_for(const StrategyNote *pool) {
    Group group = awkward_kinds();
    Buffer source = {0};
    Buffer calls = {0};
    FOR_EACH (kind, group.kinds) {
        const char *code = pool_declaration(pool, &group, kind);
        const char *loader = strstr(code, "bool load_") + strlen("bool ");
        buffer_add(&source, code);
        buffer_printf(&calls, " || !%.*s()", (int)strcspn(loader, "("), loader);
    }
    buffer_printf(&source, "int main(void) { return 0%s; }\n", calls.chars);
    return source.chars;
}

// With none of the flags that poolbench itself builds with.
static Launch build_of(const StrategyInfo *pool, const char *program) {
    const char *source = text_format("%s.%s", program, pool->note.cxx ? "cpp" : "c");
    file_write_text(source, program_for(&pool->note));
    TextList command = TEXTS(compiler_command(pool->note.cxx).items[0],
                             pool->note.cxx ? "-std=c++20" : "-std=c11", "-Wall", "-Werror", "-I",
                             home_source("pools"), "-I", scratch_folder(), source, "-o", program);
    LIST_APPEND(command, pool->link_flags);
    return (Launch){.arguments = command};
}

static StrategyList recommendable_pools(void) {
    StrategyList built_in = strategies_in(home_source("pools"));
    StrategyList pools = {0};
    FOR_EACH (pool, built_in) {
        if (pool != built_in.items && !pool->preload && !pool->only &&
            !text_equal(pool->note.form, "moving") && strategy_is_installed(pool)) {
            LIST_PUSH(pools, *pool);
        }
    }
    const char *own = path_join(scratch_folder(), "my \"best\" pool.h");
    file_copy(fixture("bare-pool.h"), own);
    LIST_PUSH(pools, strategy_of_pool("--pool", own, NULL, NULL, built_in));
    const char *typed = path_join(scratch_folder(), "typed.hpp");
    file_write_text(typed, "template <class T> struct TypedPool {\n"
                           "    T *acquire() { return new T; }\n"
                           "    void release(T *object) { delete object; }\n};\n");
    LIST_PUSH(pools, strategy_of_pool("--pool", typed, NULL, NULL, built_in));
    return pools;
}

TEST(the_declarations_of_every_pool_compile_together_and_load) {
    StrategyList pools = recommendable_pools();
    assert_true(pools.count >= 12);
    Launch *builds = NEW(Launch, pools.count);
    Outcome *outcomes = NEW(Outcome, pools.count);
    TextList programs = {0};
    for (size_t i = 0; i < pools.count; ++i) {
        LIST_PUSH(programs, text_format("%s/program%zu", scratch_folder(), i));
        builds[i] = build_of(&pools.items[i], programs.items[i]);
    }
    process_run_all(builds, pools.count, outcomes, NULL);
    for (size_t i = 0; i < pools.count; ++i) {
        Outcome outcome = outcomes[i].ok
                              ? process_run(&(Launch){.arguments = TEXTS(programs.items[i])})
                              : outcomes[i];
        if (!outcome.ok) {
            fail_msg("%s: %s\n%s", pools.items[i].note.name, outcome_describe(&outcome),
                     compiler_first_error(&outcome));
        }
    }
}

TEST(a_declaration_has_a_pool_for_each_part_with_its_layout_and_peak) {
    Group group = awkward_kinds();
    StrategyNote slab = {.name = "slab", .form = "block-pool", .header = "slab.h"};
    const char *code = pool_declaration(&slab, &group, &group.kinds.items[1]);
    assert_contains(code, "slab_init(&my_slime_pool, 4, 64) && slab_reserve(&my_slime_pool, 10)");
    code = pool_declaration(&slab, &group, &group.kinds.items[2]);
    assert_contains(code, "slab_init(&my_slime_3_pool, 24, 8)");
    assert_contains(
        code, "slab_init(&my_slime_3_part1, 8192, 16) && slab_reserve(&my_slime_3_part1, 20)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_declarations_of_every_pool_compile_together_and_load),
        cmocka_unit_test(a_declaration_has_a_pool_for_each_part_with_its_layout_and_peak)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
