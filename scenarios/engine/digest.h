// The hash that proves equal work. {0} is a fresh digest.
#ifndef SCENARIOS_ENGINE_DIGEST_H
#define SCENARIOS_ENGINE_DIGEST_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { DIGEST_BUFFER_WORDS = 512 };

typedef struct {
    uint64_t value;
    size_t pending;
    uint64_t words[DIGEST_BUFFER_WORDS];
} Digest;

// The hash of all that was added so far.
uint64_t digest_flush(Digest *digest);
// For bytes with no padding or addresses among them.
void digest_add_bytes(Digest *digest, const void *bytes, size_t size);

static inline void digest_add(Digest *digest, int64_t number) {
    digest->words[digest->pending++] = (uint64_t)number;
    if (digest->pending == DIGEST_BUFFER_WORDS) {
        digest_flush(digest);
    }
}

#ifdef __cplusplus
}
#endif

#endif
