// slab.hpp. It is built checked, and plain without exceptions.
#include <list>
#include <memory>
#include <memory_resource>
#include <stdexcept>
#include <string>
#include <unordered_map>

#include "heap.h"

#define SLAB_REALLOCATE heap_reallocate
#define SLAB_FREE heap_free
#define SLAB_MISUSE(what) (misuse = (what))
#include "../slab.hpp"

using poolbench::SlabPool;
using poolbench::SlabResource;

static int alive;

struct Node {
    Node(std::string text, std::unique_ptr<int> owned)
        : name(std::move(text)), number(std::move(owned)) {
        ++alive;
    }
    ~Node() {
        --alive;
    }
    std::string name;
    std::unique_ptr<int> number;
    SlabPool<Node>::Ptr next;
};

struct alignas(128) Plain {
    float x, y;
};

TEST(create_forwards_its_arguments_and_destroy_runs_the_destructor) {
    SlabPool<Node> nodes;
    Node *node = nodes.create("first", std::make_unique<int>(7));
    assert_string_equal(node->name.c_str(), "first");
    assert_int_equal(*node->number, 7);
    assert_int_equal(alive, 1);
    nodes.destroy(node);
    nodes.destroy(nullptr);
    assert_int_equal(alive + nodes.live_count(), 0);

    SlabPool<const Plain> plains;
    const Plain *plain = plains.create(1.0F, 2.0F);
    assert_int_equal(reinterpret_cast<uintptr_t>(plain) % alignof(Plain), 0);
    assert_true(plain->x == 1 && plain->y == 2);
    plains.destroy(plain);
}

TEST(an_owning_pointer_gives_a_whole_chain_back) {
    SlabPool<Node> nodes;
    SlabPool<Node>::Ptr head;
    for (int i = 0; i < 600; ++i) {
        auto node = nodes.make("link", nullptr);
        node->next = std::move(head);
        head = std::move(node);
    }
    assert_int_equal(nodes.live_count(), 600);
    head.reset();
    assert_int_equal(alive + nodes.live_count(), 0);
    nodes.trim();
    assert_int_equal(nodes.capacity(), 0);
}

TEST(out_of_memory_gives_null_and_constructs_nothing) {
    SlabPool<Node> nodes;
    heap.failing_call = 1;
    assert_null(nodes.make("lost", nullptr).get());
    assert_int_equal(alive, 0);
    assert_non_null(nodes.make("found", nullptr).get());

    char memory[SlabPool<Plain>::bytes_for(2)];
    SlabPool<Plain> fixed(memory, sizeof memory);
    assert_true(fixed.create() && fixed.create());
    assert_null(fixed.create());
}

TEST(a_resource_pools_nodes_and_passes_the_rest_upstream) {
    SlabResource resource(32);
    std::pmr::unordered_map<int, int> squares(&resource);
    for (int i = 0; i < 1000; ++i) {
        squares[i] = i * i;
    }
    assert_int_equal(resource.live_count(), 1000);
    assert_int_equal(squares[30], 900);
    void *wide = resource.allocate(8, 256);
    assert_int_equal(reinterpret_cast<uintptr_t>(wide) % 256, 0);
    resource.deallocate(wide, 8, 256);
    squares.clear();
    assert_int_equal(resource.live_count(), 0);
}

#ifdef __cpp_exceptions
struct Fragile {
    explicit Fragile(const char *why) {
        throw std::runtime_error(why);
    }
};

TEST(a_constructor_that_throws_loses_no_block) {
    SlabPool<Fragile> pool;
    try {
        (void)pool.create("broken");
        fail();
    } catch (const std::runtime_error &) {
        assert_true(pool.capacity() > 0 && pool.live_count() == 0);
    }
}

TEST(a_resource_throws_when_out_of_memory) {
    SlabResource resource(32);
    std::pmr::list<int> numbers(&resource);
    heap.failing_call = 1;
    try {
        numbers.push_back(1);
        fail();
    } catch (const std::bad_alloc &) {
        numbers.push_back(2);
    }
    assert_int_equal(resource.live_count(), 1);
}
#endif

#ifdef SLAB_CHECKED
TEST(a_checked_build_names_misuse_before_any_destructor_runs) {
    {
        SlabPool<Node> nodes;
        Node *node = nodes.create("twice", nullptr);
        nodes.destroy(node);
        nodes.destroy(node);
        assert_misuse("double release");
        assert_int_equal(alive, 0);
        assert_non_null(nodes.create("left", nullptr));
    }
    assert_misuse("live objects");
}
#endif

int main() {
    const CMUnitTest tests[] = {
        CLEANLY(create_forwards_its_arguments_and_destroy_runs_the_destructor),
        CLEANLY(an_owning_pointer_gives_a_whole_chain_back),
        CLEANLY(out_of_memory_gives_null_and_constructs_nothing),
        CLEANLY(a_resource_pools_nodes_and_passes_the_rest_upstream),
#ifdef __cpp_exceptions
        CLEANLY(a_constructor_that_throws_loses_no_block),
        CLEANLY(a_resource_throws_when_out_of_memory),
#endif
#ifdef SLAB_CHECKED
        CLEANLY(a_checked_build_names_misuse_before_any_destructor_runs),
#endif
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
