#include "formats/inspect/inspection.h"
#include "fuzz/fuzz.h"

void fuzz_input(FuzzInput input) {
    const char *path = fuzz_file("workload.ini", input.whole);
    Workload workload;
    Error error = {0};
    if (!workload_read(path, 0, &workload, &error)) {
        fuzz_require(text_starts_with(error.message, path), "an error names the file");
        return;
    }
    json_object *object = json_object_new_object();
    inspect_workload(object, &workload);
    json_finish(object);
}
