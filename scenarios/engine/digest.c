#include "digest.h"

#include <xxhash.h>

uint64_t digest_flush(Digest *digest) {
    digest->value = XXH64(digest->words, digest->pending * sizeof digest->words[0], digest->value);
    digest->pending = 0;
    return digest->value;
}

void digest_add_bytes(Digest *digest, const void *bytes, size_t size) {
    digest_add(digest, (int64_t)XXH64(bytes, size, 0));
}
