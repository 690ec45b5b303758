#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "programs/worker/io.h"
#include "programs/worker/play.h"

static void print_line(const char *key, uint64_t value) {
    char line[64];
    int length = snprintf(line, sizeof line, "%s %016" PRIx64 "\n", key, value);
    worker_send(STDOUT_FILENO, line, (size_t)length);
}

void play_once(const Scenario *scenario, const GameSetup *setup, bool with_digest) {
    static Digest digest;
    Game *game = scenario->create(setup);
    scenario->load(game);
    for (uint32_t frame = 0; frame < setup->frames; ++frame) {
        scenario->frame(game, frame);
        play_rest(scenario, setup, game);
        if (with_digest) {
            scenario->hash(game, &digest);
            digest_flush(&digest);
        }
    }
    print_line("checksum", scenario->finish(game));
    if (with_digest) {
        print_line("digest", digest.value);
    }
}
