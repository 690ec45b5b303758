// An input is a summary or a run's samples, and after a zero byte the frames of its first case.
#include "formats/run_files.h"
#include "fuzz/fuzz.h"

void fuzz_input(FuzzInput input) {
    Run run;
    Error error = {0};
    run_read_summary(fuzz_file("samples/run.json", input.first), &run, &error);
    // zlib reads plain text as it is.
    fuzz_file("samples/frames.csv.gz", input.rest);
    run_read(fuzz_folder(), &run, &error);
}
