// slab for C++17: a typed pool, an owning pointer and a memory resource. It needs slab.h beside it,
// takes that header's options, and builds with or without exceptions.
//
//     poolbench::SlabPool<Shot> shots;
//     Shot *shot = shots.create(x, y);   // null when out of memory
//     shots.destroy(shot);
//     auto owned = shots.make(x, y);     // goes back to the pool by itself
#ifndef POOLS_SLAB_HPP
#define POOLS_SLAB_HPP

#include <cstddef>
#include <memory>
#include <memory_resource>
#include <new>
#include <type_traits>
#include <utility>

#include "slab.h"

namespace poolbench {

// It can't be copied or moved, as owning pointers refer to it. One thread uses it at a time.
template <class T> class SlabPool {
  public:
    struct Deleter {
        SlabPool *pool = nullptr;
        void operator()(T *object) const noexcept {
            pool->destroy(object);
        }
    };
    using Ptr = std::unique_ptr<T, Deleter>;

    SlabPool() noexcept {
        slab_init(&slab_, sizeof(T), alignof(T));
    }
    // A pool inside `memory`, which never allocates. bytes_for gives the size for so many objects.
    SlabPool(void *memory, std::size_t bytes) noexcept {
        slab_init_fixed(&slab_, sizeof(T), alignof(T), memory, bytes);
    }
    static constexpr std::size_t bytes_for(std::size_t count) noexcept {
        return SLAB_FIXED_BYTES(count, sizeof(T), alignof(T));
    }
    SlabPool(const SlabPool &) = delete;
    SlabPool &operator=(const SlabPool &) = delete;

    // Frees the memory of objects that are still live, but does not run their destructors.
    ~SlabPool() {
#ifdef SLAB_CHECKED
        if (!std::is_trivially_destructible_v<T> && live_count() > 0) {
            SLAB_MISUSE("live objects: their pool is destroyed before them");
        }
#endif
        slab_destroy(&slab_);
    }

    // Null when out of memory. If the constructor throws, its block goes back to the pool.
    template <class... Args> [[nodiscard]] T *create(Args &&...args) {
        void *block = slab_acquire(&slab_);
        if (!block) {
            return nullptr;
        }
        ReleaseOnThrow guard{&slab_, block};
        T *object = nullptr;
        if constexpr (std::is_constructible_v<T, Args...>) {
            object = ::new (block) T(std::forward<Args>(args)...);
        } else {
            object = ::new (block) T{std::forward<Args>(args)...}; // a plain struct
        }
        guard.slab = nullptr;
        return object;
    }

    // Empty when out of memory.
    template <class... Args> [[nodiscard]] Ptr make(Args &&...args) {
        return Ptr(create(std::forward<Args>(args)...), Deleter{this});
    }

    // Like delete, it takes null too.
    void destroy(T *object) noexcept {
        if (object && slab_may_release(&slab_, object)) {
            object->~T();
            slab_release(&slab_, const_cast<std::remove_cv_t<T> *>(object));
        }
    }

    bool reserve(std::size_t count) noexcept {
        return slab_reserve(&slab_, count);
    }
    void trim() noexcept {
        slab_trim(&slab_);
    }
    std::size_t live_count() const noexcept {
        return slab_live_count(&slab_);
    }
    std::size_t capacity() const noexcept {
        return slab_capacity(&slab_);
    }

  private:
    struct ReleaseOnThrow {
        Slab *slab;
        void *block;
        ~ReleaseOnThrow() {
            if (slab) {
                slab_release(slab, block);
            }
        }
    };

    Slab slab_;
};

// For the nodes of std::pmr::list, map and the like. A request that does not fit a block, such as
// a hash table's buckets, goes to `upstream`.
class SlabResource final : public std::pmr::memory_resource {
  public:
    explicit SlabResource(std::size_t block_size, std::size_t align = alignof(std::max_align_t),
                          memory_resource *upstream = std::pmr::get_default_resource()) noexcept
        : upstream_(upstream) {
        slab_init(&slab_, block_size, align); // if that fails, nothing fits
    }
    SlabResource(const SlabResource &) = delete;
    SlabResource &operator=(const SlabResource &) = delete;
    ~SlabResource() override {
        slab_destroy(&slab_);
    }

    bool reserve(std::size_t count) noexcept {
        return slab_reserve(&slab_, count);
    }
    void trim() noexcept {
        slab_trim(&slab_);
    }
    std::size_t live_count() const noexcept {
        return slab_live_count(&slab_);
    }

  private:
    bool fits(std::size_t bytes, std::size_t align) const noexcept {
        return bytes <= slab_.stride && align <= slab_.align;
    }
    void *do_allocate(std::size_t bytes, std::size_t align) override {
        if (!fits(bytes, align)) {
            return upstream_->allocate(bytes, align);
        }
        // A resource may not return null. The null resource throws std::bad_alloc for us, which
        // code built without exceptions could not do itself.
        void *block = slab_acquire(&slab_);
        return block ? block : std::pmr::null_memory_resource()->allocate(bytes, align);
    }
    void do_deallocate(void *block, std::size_t bytes, std::size_t align) override {
        if (fits(bytes, align)) {
            slab_release(&slab_, block);
        } else {
            upstream_->deallocate(block, bytes, align);
        }
    }
    bool do_is_equal(const memory_resource &other) const noexcept override {
        return this == &other;
    }

    Slab slab_;
    memory_resource *upstream_;
};

} // namespace poolbench

#endif
