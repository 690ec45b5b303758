// A game's own typed pool, which knows nothing of poolbench.
#include <memory>
#include <vector>

template <class T> class Pool {
    static constexpr std::size_t CHUNK_BYTES = 1 << 16;
    static_assert(sizeof(T) <= CHUNK_BYTES, "too large for a chunk");

  public:
    T *create() {
        if (!idle) {
            grow();
        }
        Slot *slot = idle;
        idle = slot->next;
        return new (slot->object) T();
    }
    void destroy(T *object) {
        object->~T();
        push(reinterpret_cast<Slot *>(object));
    }

  private:
    union Slot {
        Slot *next;
        alignas(T) unsigned char object[sizeof(T)];
    };
    void push(Slot *slot) {
        slot->next = idle;
        idle = slot;
    }
    void grow() {
        chunks.push_back(std::unique_ptr<Slot[]>(new Slot[CHUNK_BYTES / sizeof(Slot)]));
        for (std::size_t i = CHUNK_BYTES / sizeof(Slot); i-- > 0;) {
            push(&chunks.back()[i]);
        }
    }
    std::vector<std::unique_ptr<Slot[]>> chunks;
    Slot *idle = nullptr;
};
