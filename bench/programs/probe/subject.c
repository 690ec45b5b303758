// The part of the contract probe that is compiled with the pool's header.
#include "../../../pools/contract/select.h"

#ifdef BLOCK_POOL_CAPACITY
#define PROBE_CAPACITY (uint64_t)(BLOCK_POOL_CAPACITY)
#else
#define PROBE_CAPACITY UINT64_MAX
#endif

#ifdef POOLS_CONTRACT_BLOCK_ADAPTER_H
#include "block_subject.h"
#else
#include "strategy_subject.h"
#endif

#ifdef __cplusplus
#include <new>

static void probe_maybe_throw(size_t size) {
#ifdef __cpp_exceptions
    if (probe_request_fails(size, true)) {
        throw std::bad_alloc();
    }
#endif
}

// The forms of operator new, by their linker names: `new` is _Znwm and `new[]` is _Znam.
#define PROBE_WRAP_NEW(name, parameters, nothrow_parameters, ...)                                  \
    extern "C" void *__real_##name parameters;                                                     \
    extern "C" void *__wrap_##name parameters {                                                    \
        probe_maybe_throw(size);                                                                   \
        return __real_##name(__VA_ARGS__);                                                         \
    }                                                                                              \
    extern "C" void *__real_##name##RKSt9nothrow_t nothrow_parameters;                             \
    extern "C" void *__wrap_##name##RKSt9nothrow_t nothrow_parameters {                            \
        return probe_request_fails(size, false) ? NULL                                             \
                                                : __real_##name##RKSt9nothrow_t(__VA_ARGS__, tag); \
    }
#define PROBE_WRAP_FORMS(name)                                                                     \
    PROBE_WRAP_NEW(name, (size_t size), (size_t size, const void *tag), size)                      \
    PROBE_WRAP_NEW(name##St11align_val_t, (size_t size, size_t align),                             \
                   (size_t size, size_t align, const void *tag), size, align)

PROBE_WRAP_FORMS(_Znwm)
PROBE_WRAP_FORMS(_Znam)
#endif
