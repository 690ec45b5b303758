// Turns a C++ pool of one type into a block pool. Include it after a header that defines
//
//     template <class T> struct TypedPool { T *acquire(); void release(T *object); };
//
// The template is instantiated for each size and alignment that TYPED_POOL_LAYOUTS lists:
//
//     #define TYPED_POOL_LAYOUTS(X) X(64, 8) X(256, 16)
//
// A call is direct, behind one comparison for each layout that is listed before its own.
#ifndef POOLS_CONTRACT_TYPED_ADAPTER_HPP
#define POOLS_CONTRACT_TYPED_ADAPTER_HPP

#include <new>
#include <stddef.h>

// Raw bytes that a constructor leaves as they are, with room for a link to the next idle block.
template <size_t Size, size_t Align>
struct alignas(Align < alignof(void *) ? alignof(void *) : Align) TypedBlock {
    TypedBlock() {
    }
    unsigned char bytes[Size];
};

struct BlockPool {
    // A small TypedPool lies here, to save a load in each call; of a larger one, its address does.
    alignas(max_align_t) unsigned char room[128];
    size_t layout; // its place in the list
};

// The TypedPool in a BlockPool.
template <class Block> struct TypedInstance {
    using Pool = TypedPool<Block>;
    static constexpr bool fits =
        sizeof(Pool) <= sizeof(BlockPool::room) && alignof(Pool) <= alignof(max_align_t);
    unsigned char *room;

    Pool *get() const {
        if constexpr (fits) {
            return std::launder(reinterpret_cast<Pool *>(room));
        } else {
            return *std::launder(reinterpret_cast<Pool **>(room));
        }
    }
    void construct() const {
        if constexpr (fits) {
            ::new (room) Pool();
        } else {
            ::new (room) Pool *(new Pool());
        }
    }
    void release(void *block) const {
        get()->release(static_cast<Block *>(block));
    }
    void destruct() const {
        if constexpr (fits) {
            get()->~Pool();
        } else {
            delete get();
        }
    }
};

struct TypedLayout {
    size_t size, align;
};
#define TYPED_POOL_LIST(size, align) {size, align},
static constexpr TypedLayout typed_layouts[] = {TYPED_POOL_LAYOUTS(TYPED_POOL_LIST)};
static constexpr size_t typed_layout_count = sizeof typed_layouts / sizeof(TypedLayout);

// Calls `action` with the pool's TypedInstance.
template <size_t Place = 0, class Action>
static inline __attribute__((always_inline)) auto typed_visit(BlockPool *pool, Action action) {
    if constexpr (Place + 1 < typed_layout_count) {
        if (pool->layout != Place) {
            return typed_visit<Place + 1>(pool, action);
        }
    }
    constexpr TypedLayout layout = typed_layouts[Place];
    return action(TypedInstance<TypedBlock<layout.size, layout.align>>{pool->room});
}

// The same, giving null or false if it throws std::bad_alloc.
template <class Action>
static inline __attribute__((always_inline)) auto typed_try(BlockPool *pool, Action action) {
#ifdef __cpp_exceptions
    try {
        return typed_visit(pool, action);
    } catch (const std::bad_alloc &) {
        return decltype(typed_visit(pool, action)){};
    }
#else
    return typed_visit(pool, action);
#endif
}

// False for a layout that is not listed.
static inline bool block_pool_init(BlockPool *pool, size_t size, size_t align) {
    for (pool->layout = 0; pool->layout < typed_layout_count; ++pool->layout) {
        const TypedLayout &layout = typed_layouts[pool->layout];
        if (layout.size == size && layout.align == align) {
            return typed_try(pool, [](auto typed) { return typed.construct(), true; });
        }
    }
    return false;
}

static inline void *block_pool_acquire(BlockPool *pool) {
    return typed_try(pool, [](auto typed) -> void * { return typed.get()->acquire(); });
}

static inline void block_pool_release(BlockPool *pool, void *block) {
    typed_visit(pool, [block](auto typed) { typed.release(block); });
}

static inline void block_pool_destroy(BlockPool *pool) {
    typed_visit(pool, [](auto typed) { typed.destruct(); });
}

#endif
