// Both template strategies. Each kind is pooled as its `pooling` says, and TEMPLATE_POOLING, which
// the including header defines, stands for POOLING_DEFAULT.
//
// A split kind with a construct or destruct hook is still built only once: its body, and any
// component that may hold what the hook made, wait together, and its other components are shared.
#ifndef POOLS_CONTRACT_TEMPLATE_ENGINE_H
#define POOLS_CONTRACT_TEMPLATE_ENGINE_H

#include "strategy.h"
#include "template_stock.h"

typedef struct {
    TemplateStock own;
    TemplateStock *bodies; // its own stock, or one that it shares
    size_t prewarmed;
} TemplatePlan;

struct Strategy {
    TemplatePlan *plans; // one for each kind
    size_t plan_count;
    TemplateStock *shared;
    size_t shared_count;
};

POOL_FAST_PATH KindPooling template_pooling(const ObjectKind *kind) {
    return kind->pooling == POOLING_DEFAULT ? TEMPLATE_POOLING : kind->pooling;
}

static inline TemplateStock *template_share(Strategy *strategy, const char *name, size_t size,
                                            size_t align) {
    TemplateStock *stock = strategy->shared;
    for (; stock < strategy->shared + strategy->shared_count; ++stock) {
        if (stock->size == size && stock->align == align &&
            (stock->name && name ? strcmp(stock->name, name) == 0 : stock->name == name)) {
            ++stock->users;
            return stock;
        }
    }
    ++strategy->shared_count;
    memset(stock, 0, sizeof *stock);
    stock->name = name;
    stock->size = size;
    stock->align = align;
    stock->users = 1;
    return stock;
}

static inline bool template_part_outlasts_reset(const ObjectPart *part) {
    bool outlasts = !part->prototype;
    for (size_t i = 0; i < part->field_count; ++i) {
        outlasts = outlasts || part->fields[i].role == FIELD_OWNED;
    }
    return outlasts;
}

// Grows a block by all the components of a kind.
static inline void template_add_components(const ObjectKind *kind, size_t *size, size_t *align) {
    for (size_t i = 0; i < kind->component_count; ++i) {
        const ObjectPart *part = &kind->components[i];
        *size = pool_round_up(*size, part->align) + part->size;
        *align = part->align > *align ? part->align : *align;
    }
}

static inline bool template_plan_split(Strategy *strategy, TemplatePlan *plan) {
    TemplateStock *own = &plan->own;
    const ObjectKind *kind = own->kind;
    bool built = kind->construct || kind->destruct;
    if (!built) {
        plan->bodies = template_share(strategy, NULL, own->size, own->align);
    }
    if (kind->component_count == 0) {
        return true;
    }
    own->sources = POOL_ALLOCATE_ARRAY(TemplateStock *, kind->component_count);
    for (size_t i = 0; own->sources && i < kind->component_count; ++i) {
        const ObjectPart *part = &kind->components[i];
        own->sources[i] = built && template_part_outlasts_reset(part)
                              ? NULL
                              : template_share(strategy, part->name, part->size, part->align);
    }
    if (built) {
        size_t size = 0;
        size_t align = 1;
        template_add_components(kind, &size, &align);
        own->stand_in = POOL_ALLOCATE(size, align);
    }
    return own->sources && (!built || own->stand_in);
}

static inline bool template_plan(Strategy *strategy, TemplatePlan *plan, const ObjectKind *kind) {
    memset(plan, 0, sizeof *plan);
    plan->bodies = &plan->own;
    plan->own.kind = kind;
    plan->own.size = object_block_size(kind);
    plan->own.align = object_block_align(kind);
    if (template_pooling(kind) == POOLING_SPLIT) {
        return template_plan_split(strategy, plan);
    }
    plan->own.contiguous = true;
    template_add_components(kind, &plan->own.size, &plan->own.align);
    return true;
}

static inline bool strategy_init(Strategy *strategy, const ObjectKind *kinds, size_t kind_count,
                                 const StrategySettings *settings) {
    (void)settings;
    size_t most_shared = 1;
    for (size_t i = 0; i < kind_count; ++i) {
        if (template_pooling(&kinds[i]) == POOLING_SPLIT) {
            most_shared += 1 + kinds[i].component_count;
        }
    }
    strategy->plan_count = strategy->shared_count = 0;
    strategy->plans = POOL_ALLOCATE_ARRAY(TemplatePlan, kind_count);
    strategy->shared = POOL_ALLOCATE_ARRAY(TemplateStock, most_shared);
    bool ok = strategy->plans && strategy->shared;
    for (size_t i = 0; ok && i < kind_count; ++i) {
        ok = template_plan(strategy, &strategy->plans[strategy->plan_count++], &kinds[i]);
    }
    if (!ok) {
        strategy_destroy(strategy);
    }
    return ok;
}

// A shared stock is filled for all its users at once, so they may peak together.
static inline bool strategy_prewarm(Strategy *strategy, const ObjectKind *kind, size_t count) {
    if (template_pooling(kind) == POOLING_NONE) {
        return true;
    }
    TemplatePlan *plan = &strategy->plans[kind->id];
    bool ok = true;
    for (size_t i = 0; i <= kind->component_count; ++i) {
        TemplateStock *stock = plan->bodies;
        if (i < kind->component_count) {
            stock = plan->own.sources ? plan->own.sources[i] : NULL;
        }
        if (stock) {
            stock->promised += count - plan->prewarmed;
            ok = ok && template_stock_fill(stock, stock->promised);
        }
    }
    plan->prewarmed = count;
    return ok;
}

POOL_FAST_PATH void template_scatter(TemplatePlan *plan, const ObjectKind *kind, GameObject *object,
                                     size_t components) {
    for (size_t i = 0; i < components; ++i) {
        if (plan->own.sources[i]) {
            pool_array_push(&plan->own.sources[i]->idle, object_component(kind, object, i));
        }
    }
    pool_array_push(&plan->bodies->idle, object);
}

POOL_FAST_PATH GameObject *template_assemble(TemplatePlan *plan, const ObjectKind *kind) {
    if (!template_stock_ready(plan->bodies)) {
        return NULL;
    }
    GameObject *object = (GameObject *)pool_array_pop(&plan->bodies->idle);
    POOL_UNPOISON(object, object_block_size(kind));
    for (size_t i = 0; i < kind->component_count; ++i) {
        TemplateStock *source = plan->own.sources[i];
        if (!source) {
            continue;
        }
        if (!template_stock_ready(source)) {
            template_scatter(plan, kind, object, i);
            return NULL;
        }
        object_component_table(kind, object)[i] = pool_array_pop(&source->idle);
    }
    return object;
}

POOL_SLOW_PATH GameObject *template_create_unpooled(const TemplatePlan *plan) {
    return object_create(plan->own.kind);
}

POOL_SLOW_PATH void template_destroy_unpooled(const TemplatePlan *plan, GameObject *object) {
    object_destroy(plan->own.kind, object);
}

POOL_FAST_PATH GameObject *strategy_acquire(Strategy *strategy, const ObjectKind *kind) {
    TemplatePlan *plan = &strategy->plans[kind->id];
    GameObject *object = NULL;
    if (template_pooling(kind) == POOLING_TOGETHER) {
        if (template_stock_ready(&plan->own)) {
            object = (GameObject *)pool_array_pop(&plan->own.idle);
        }
    } else if (template_pooling(kind) == POOLING_SPLIT) {
        object = template_assemble(plan, kind);
    } else {
        object = template_create_unpooled(plan);
    }
    return object ? object_hand_out(strategy, kind, object) : NULL;
}

POOL_FAST_PATH void strategy_release(Strategy *strategy, const ObjectKind *kind,
                                     GameObject *object) {
    if (!pool_check_release(strategy, kind, object)) {
        return;
    }
    TemplatePlan *plan = &strategy->plans[kind->id];
    if (template_pooling(kind) == POOLING_TOGETHER) {
        pool_array_push(&plan->own.idle, object);
    } else if (template_pooling(kind) == POOLING_SPLIT) {
        template_scatter(plan, kind, object, kind->component_count);
    } else {
        template_destroy_unpooled(plan, object);
        return;
    }
    object_poison(kind, object);
}

static inline void strategy_end_frame(Strategy *strategy) {
    (void)strategy;
}

static inline void strategy_trim(Strategy *strategy) {
    for (size_t i = 0; i < strategy->plan_count; ++i) {
        template_stock_trim(&strategy->plans[i].own);
        strategy->plans[i].prewarmed = 0;
    }
    for (size_t i = 0; i < strategy->shared_count; ++i) {
        template_stock_trim(&strategy->shared[i]);
    }
}

static inline void strategy_destroy(Strategy *strategy) {
    strategy_trim(strategy);
    for (size_t i = 0; i < strategy->plan_count; ++i) {
        POOL_FREE(strategy->plans[i].own.sources);
        POOL_FREE(strategy->plans[i].own.stand_in);
    }
    POOL_FREE(strategy->plans);
    POOL_FREE(strategy->shared);
    pool_check_destroy(strategy);
}

// An idle body that several kinds share belongs to none of them.
static inline size_t strategy_idle_count(const Strategy *strategy, const ObjectKind *kind) {
    const TemplateStock *bodies = strategy->plans[kind->id].bodies;
    return bodies->users > 1 ? STRATEGY_IDLE_UNKNOWN : bodies->idle.count;
}

#endif
