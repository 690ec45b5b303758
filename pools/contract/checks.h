// Checked builds. With -DPOOL_CHECKED a misuse of a pool is a named error, and idle memory is
// poisoned for AddressSanitizer. Without it, everything here compiles to nothing.
//
// An error is printed and aborts. To carry on instead, with the call refused and the pool as it
// was, define POOL_ON_MISUSE(misuse, subject) before including a strategy.
#ifndef POOLS_CONTRACT_CHECKS_H
#define POOLS_CONTRACT_CHECKS_H

#include "kind.h"

typedef enum {
    POOL_DOUBLE_RELEASE,
    POOL_WRONG_POOL,
    POOL_FOREIGN_POINTER,
    POOL_BACKREF_SET_TWICE,
    POOL_FIELD_NOT_COPIED
} PoolMisuse;

static inline const char *pool_misuse_name(PoolMisuse misuse) {
    static const char *const names[] = {"double release", "wrong pool", "foreign pointer",
                                        "pool pointer set twice", "field not copied"};
    return names[misuse];
}

#if defined(__SANITIZE_ADDRESS__)
#define POOL_HAS_ASAN
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define POOL_HAS_ASAN
#endif
#endif

#if defined(POOL_CHECKED) && defined(POOL_HAS_ASAN)
#include <sanitizer/asan_interface.h>
#define POOL_POISON(block, size) __asan_poison_memory_region(block, size)
#define POOL_UNPOISON(block, size) __asan_unpoison_memory_region(block, size)
#else
#define POOL_POISON(block, size) ((void)sizeof(block), (void)sizeof(size))
#define POOL_UNPOISON(block, size) ((void)sizeof(block), (void)sizeof(size))
#endif

#ifndef POOL_CHECKED

#define POOL_REPORT(misuse, subject) ((void)0)
#define pool_check_acquire(pool, kind, object) ((void)(pool))
#define pool_check_release(pool, kind, object) ((void)(pool), true)
#define pool_check_repeatable_release(pool, kind, object) ((void)(pool), true)
#define pool_check_destroy(pool) ((void)(pool))
#define pool_check_copy(part, object) (part)->copy(object, (part)->prototype)

#else

#include <stdio.h>
#include <string.h>

#include "loans.h"

#ifndef POOL_ON_MISUSE
#define POOL_ON_MISUSE(misuse, subject)                                                            \
    (fprintf(stderr, "pool misuse: %s: %s\n", pool_misuse_name(misuse), subject), abort())
#endif
#define POOL_REPORT(misuse, subject) POOL_ON_MISUSE(misuse, subject)

// A pool is known by its address, so it must not move. `kind` is null for a pool of one type.
static inline void pool_check_acquire(const void *pool, const ObjectKind *kind,
                                      const void *object) {
    pool_loans_lock();
    pool_loans_add(pool, kind ? kind->id : 0, object);
    pool_loans_unlock();
}

static inline bool pool_check_return(const void *pool, const ObjectKind *kind, const void *object,
                                     bool may_repeat) {
    PoolMisuse misuse = POOL_DOUBLE_RELEASE;
    bool accepted = false;
    pool_loans_lock();
    PoolLoan *loan = pool_loans_find(object);
    if (!loan) {
        misuse = POOL_FOREIGN_POINTER;
        accepted = pool_loans.incomplete;
    } else if (pool && (loan->pool != pool || loan->kind_id != (kind ? kind->id : 0))) {
        misuse = POOL_WRONG_POOL;
    } else {
        accepted = loan->live;
        loan->live = false;
    }
    pool_loans_unlock();
    if (!accepted && !(may_repeat && misuse == POOL_DOUBLE_RELEASE)) {
        POOL_REPORT(misuse, kind && kind->name ? kind->name : "an object");
    }
    return accepted;
}

// Whether the release may go ahead. A null `pool` stands for whichever one the object came from.
#define pool_check_release(pool, kind, object) pool_check_return(pool, kind, object, false)
// The same, but a second release is turned down without an error.
#define pool_check_repeatable_release(pool, kind, object)                                          \
    pool_check_return(pool, kind, object, true)

static inline void pool_check_destroy(const void *pool) {
    pool_loans_lock();
    pool_loans_forget(pool);
    pool_loans_unlock();
}

// Runs a part's copy function. Each cloned field starts as the template's opposite, so one that is
// still so afterwards was never written.
static inline void pool_check_copy(const ObjectPart *part, void *object) {
    unsigned char *to = (unsigned char *)object;
    const unsigned char *from = (const unsigned char *)part->prototype;
    for (size_t i = 0; i < part->field_count; ++i) {
        const PartField *field = &part->fields[i];
        for (size_t at = 0; field->role == FIELD_CLONED && at < field->size; ++at) {
            to[field->offset + at] = (unsigned char)~from[field->offset + at];
        }
    }
    part->copy(to, from);
    for (size_t i = 0; i < part->field_count; ++i) {
        const PartField *field = &part->fields[i];
        bool forgotten = field->role == FIELD_CLONED && field->size > 0;
        for (size_t at = field->offset; forgotten && at < field->offset + field->size; ++at) {
            forgotten = (to[at] ^ from[at]) == 0xFF;
        }
        if (forgotten) {
            char subject[128];
            snprintf(subject, sizeof subject, "%s.%s", part->name ? part->name : "", field->name);
            POOL_REPORT(POOL_FIELD_NOT_COPIED, subject);
            memcpy(to + field->offset, from + field->offset, field->size);
        }
    }
}

#endif
#endif
