// Makes every call once. If this builds, a rival's library is installed, and in a version that
// fits.
#include "../../../pools/contract/select.h"

int main(void) {
    static ObjectKind kind;
    static Strategy pool;
    kind.name = kind.body.name = "shot";
    kind.body.size = kind.body.align = sizeof(void *);
    if (strategy_init(&pool, &kind, 1, NULL) && strategy_prewarm(&pool, &kind, 1)) {
        strategy_release(&pool, &kind, strategy_acquire(&pool, &kind));
        strategy_end_frame(&pool);
        strategy_trim(&pool);
        strategy_destroy(&pool);
    }
}
