// Where the template strategies keep idle memory. A stock holds either bare blocks of one type,
// for any template to use, or built objects of one kind.
#ifndef POOLS_CONTRACT_TEMPLATE_STOCK_H
#define POOLS_CONTRACT_TEMPLATE_STOCK_H

#include "array.h"
#include "object.h"

typedef struct TemplateStock TemplateStock;
struct TemplateStock {
    PoolArray idle; // has room for all that it made, so a release never allocates
    size_t made;
    size_t promised; // to pre-warming, summed over the templates that draw on it
    size_t size, align;
    const char *name; // of a component type; null for bodies
    size_t users;

    // For built objects: the kind, and where each of its components comes from on each spawn. A
    // component with no source stays with the object.
    const ObjectKind *kind;
    TemplateStock **sources;
    bool contiguous; // the components that stay lie in the body's block
    void *stand_in;  // what the hooks see in place of a component that is away
};

static inline bool template_stock_keeps(const TemplateStock *stock, size_t component) {
    return !stock->sources || !stock->sources[component];
}

static inline void template_stock_free(const TemplateStock *stock, GameObject *object,
                                       size_t components) {
    for (size_t i = 0; !stock->contiguous && i < components; ++i) {
        if (template_stock_keeps(stock, i)) {
            POOL_FREE(object_component(stock->kind, object, i));
        }
    }
    POOL_FREE(object);
}

static inline GameObject *template_stock_make(const TemplateStock *stock) {
    const ObjectKind *kind = stock->kind;
    GameObject *object = (GameObject *)POOL_ALLOCATE(stock->size, stock->align);
    if (!object || !kind) {
        return object;
    }
    size_t end = object_block_size(kind);
    for (size_t i = 0; i < kind->component_count; ++i) {
        const ObjectPart *part = &kind->components[i];
        void *component = stock->stand_in;
        if (stock->contiguous) {
            component = (char *)object + pool_round_up(end, part->align);
            end = pool_round_up(end, part->align) + part->size;
        } else if (template_stock_keeps(stock, i)) {
            component = POOL_ALLOCATE(part->size, part->align);
        }
        if (!component) {
            template_stock_free(stock, object, i);
            return NULL;
        }
        object_component_table(kind, object)[i] = component;
    }
    if (kind->construct && !kind->construct(kind, object)) {
        template_stock_free(stock, object, kind->component_count);
        return NULL;
    }
    return object;
}

static inline void template_stock_unmake(const TemplateStock *stock, GameObject *object) {
    const ObjectKind *kind = stock->kind;
    POOL_UNPOISON(object, stock->size);
    if (!kind) {
        POOL_FREE(object);
        return;
    }
    for (size_t i = 0; i < kind->component_count; ++i) {
        if (!template_stock_keeps(stock, i)) {
            object_component_table(kind, object)[i] = stock->stand_in;
        }
    }
    object_unpoison(kind, object);
    if (kind->destruct) {
        kind->destruct(kind, object);
    }
    template_stock_free(stock, object, kind->component_count);
}

POOL_SLOW_PATH bool template_stock_fill(TemplateStock *stock, size_t count) {
    size_t first_new = stock->idle.count;
    for (; stock->idle.count < count; ++stock->made) {
        bool has_room = pool_array_reserve(&stock->idle, stock->made + 1);
        GameObject *object = has_room ? template_stock_make(stock) : NULL;
        if (!object) {
            return false;
        }
        pool_array_push(&stock->idle, object);
    }
    // The last in is the first out, so turn the new ones round to be used in the order made.
    for (size_t low = first_new, high = stock->idle.count; low + 1 < high; ++low, --high) {
        void *item = stock->idle.items[low];
        stock->idle.items[low] = stock->idle.items[high - 1];
        stock->idle.items[high - 1] = item;
    }
    return true;
}

// Whether it has something to pop, after growing if need be.
POOL_FAST_PATH bool template_stock_ready(TemplateStock *stock) {
    return !POOL_UNLIKELY(stock->idle.count == 0) || template_stock_fill(stock, 1);
}

static inline void template_stock_trim(TemplateStock *stock) {
    for (; stock->idle.count > 0; --stock->made) {
        template_stock_unmake(stock, (GameObject *)pool_array_pop(&stock->idle));
    }
    pool_array_fit(&stock->idle, stock->made);
    stock->promised = 0;
}

#endif
