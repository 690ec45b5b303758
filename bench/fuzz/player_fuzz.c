#include <math.h>

#include "formats/tape/player_results.h"
#include "fuzz/fuzz.h"

void fuzz_input(FuzzInput input) {
    const char *path = fuzz_file("results", input.whole);
    const Tape tape = {.fps = 60, .frames = 3};
    for (PlayerPass pass = PASS_CHECK; pass <= PASS_TIME; ++pass) {
        PlayerResults results;
        Error error = {0};
        if (!player_results_read(path, &tape, pass, &results, &error)) {
            fuzz_require(text_starts_with(error.message, path), "an error names the file");
            continue;
        }
        Samples required = pass == PASS_CHECK ? results.digests : results.frame_ns;
        fuzz_require(required.count == tape.frames, "each frame has its number");
        FOR_EACH (figure, results.figures) {
            fuzz_require(isfinite(figure->value) && figure->value >= 0, "a figure is a size");
        }
    }
}
