// Reading the results of Google Benchmark, hyperfine and BenchmarkDotNet.
#include "formats/foreign/results.h"
#include "tests/inputs.h"

static ForeignResults results_of(const char *path) {
    ForeignResults results;
    Error error = {0};
    assert_read(foreign_read(path, &results, &error), error);
    return results;
}

// Each as "name: median in ns/samples", or "name: failure".
static const char *outline(ForeignResults results) {
    TextList entries = {0};
    FOR_EACH (entry, results.benchmarks) {
        LIST_PUSH(entries, entry->failure
                               ? text_format("%s: %s", entry->name, entry->failure)
                               : text_format("%s: %g/%zu", entry->name, entry->wall.median,
                                             entry->wall.samples.count));
    }
    return text_join(entries, "; ");
}

TEST(google_benchmark_rows_are_grouped_and_no_sample_is_invented) {
    ForeignResults results = results_of(fixture("results/google-benchmark.json"));
    assert_string_equal(outline(results),
                        "x_mean: 14/3; BM_fill/8/threads:2: 40000/1; "
                        "BM_fill/64/threads:2: 500000/1; BM_fill/512/threads:2: 7e+06/1; "
                        "summed: 2000/0; broken: error: out of slots; absent: skipped: no GPU");
    const ForeignBenchmark *fill = &results.benchmarks.items[2];
    assert_string_equal(fill->family, "BM_fill");
    assert_string_equal(params_show(fill->parameters), "argument=64 threads=2");
    assert_near(foreign_counter(fill, "items_per_second")->median, 128000, 0);
    assert_near(foreign_counter(results.benchmarks.items, "allocs")->median, 0, 0);
}

TEST(in_an_old_file_a_benchmark_named_like_an_aggregate_is_kept) {
    ForeignResults results = results_of(fixture("results/google-benchmark-old.json"));
    assert_string_equal(outline(results),
                        "x: 2000/2; x_mean: 7000/1; y: 5/1; y_mean: 6/1; z: nan/0");
    assert_near(figure_value(&LIST_LAST(results.benchmarks)->wall), 40, 0);
}

TEST(hyperfine_scans_become_families_and_a_failed_command_has_no_time) {
    ForeignResults results = results_of(fixture("results/hyperfine-1.json"));
    assert_string_equal(outline(results),
                        "pack -1 -j 1: 4e+08/3; squeeze -j 1: 9e+08/1; pack -1 -j 2: 2.5e+08/2; "
                        "squeeze -j 2: failed in 1 of 2 runs (killed by a signal)");
    assert_string_equal(results.benchmarks.items[0].family, "pack -1 -j {jobs}");
    assert_string_equal(results.benchmarks.items[3].family, "squeeze -j {jobs}");
    assert_null(foreign_counter(results.benchmarks.items, "memory_usage_byte"));
}

TEST(hyperfines_second_schema_is_read) {
    ForeignResults results = results_of(fixture("results/hyperfine-2.json"));
    assert_string_equal(outline(results),
                        "load: 6e+08/2; ./game --save: failed in 1 of 1 runs (exit status 2)");
    const ForeignFigure *memory = foreign_counter(results.benchmarks.items, "memory_peak_resident");
    assert_true(memory->unit == UNIT_BYTES && memory->median == 3072);
}

TEST(bare_inf_and_nan_are_read_and_text_is_left_alone) {
    ForeignResults results = results_of(saved_as(
        "r.json", "{\"benchmarks\": [{\"name\": \"\\\" inf -nan\", \"real_time\": 40, \"a\": inf, "
                  "\"b\": -nan, \"c\": -inf, \"d\": -nan(ind), \"e\": Infinity, \"f\": null}]}"));
    assert_string_equal(outline(results), "\" inf -nan: 40/1");
}

TEST(benchmarks_that_share_a_name_stay_apart) {
    ForeignResults results = results_of(saved_as(
        "r.json", "{\"benchmarks\": [{\"name\": \"a\", \"family_index\": 0, \"real_time\": 4}, "
                  "{\"name\": \"a\", \"family_index\": 1, \"real_time\": 900, \"threads\": 4}]}"));
    assert_string_equal(outline(results), "a: 4/1; a: 900/1");
    assert_string_equal(LIST_LAST(results.benchmarks)->title, "a (2)");
    assert_near(LIST_LAST(results.benchmarks)->threads, 4, 0);
    results = results_of(saved_as(
        "r.json", "{\"benchmarks\": [{\"name\": \"a\", \"repetition_index\": 0, \"real_time\": 4}, "
                  "{\"name\": \"a\", \"repetition_index\": 1, \"real_time\": 6}, "
                  "{\"name\": \"a\", \"repetition_index\": 0, \"real_time\": 900}]}"));
    assert_string_equal(outline(results), "a: 5/2; a: 900/1");
}

TEST(benchmark_dotnet_gives_times_parameters_and_allocated_bytes) {
    ForeignResults results = results_of(fixture("results/benchmark-dotnet.json"));
    assert_contains(outline(results),
                    "Game.Spawning.New(Count: 10): 100/3; Game.Spawning.New(Count: 100): 1000/0; "
                    "Game.Spawning.Pooled: 20/1; Game.Spawning.Broken: error");
    const ForeignBenchmark *first = results.benchmarks.items;
    assert_string_equal(first->family, "Spawning.New");
    assert_string_equal(params_show(first->parameters), "Count=10");
    assert_near(foreign_counter(first, "allocated_bytes")->median, 640, 0);
    assert_near(foreign_counter(first, "gen0_collections")->median, 0.05, 1e-12);
    assert_string_equal(results.date, "2026-01-31T02:30:00");
}

TEST(its_jobs_are_told_apart_without_their_random_names) {
    ForeignResults results = results_of(saved_as(
        "r.json", "{\"Benchmarks\": [{\"FullName\": \"T.M\", \"DisplayInfo\": \"T.M: "
                  "Job-QWERTY(Server=True)\"},"
                  "{\"FullName\": \"T.M\", \"DisplayInfo\": \"T.M: Mono(Runtime=Mono) [N=1]\"}]}"));
    assert_string_equal(results.benchmarks.items[0].title, "T.M, Server=True");
    assert_string_equal(results.benchmarks.items[1].title, "T.M, Mono");
}

static const char *many(const char *before, const char *after, int count) {
    Buffer text = {0};
    for (int i = 0; i < count; ++i) {
        buffer_printf(&text, "%s%s%d%s", i > 0 ? "," : "", before, i, after);
    }
    return text.chars;
}

TEST(a_file_that_cannot_be_used_is_refused_by_name_and_cause) {
    const Refusal refusals[] = {
        {" \n", "r.json: the file is empty"},
        {"{\"benchmarks\": [\n{\"name\": \"a", "r.json:2: the JSON is cut off"},
        {"{\n\"a\" 1}", "r.json:2: not JSON"},
        {"{}\n{}", "more text follows the end of the JSON"},
        {"[spark]\n", "r.json: this is a workload, not JSON"},
        {"{\"name\": \"left-pad\"}", "r.json: JSON, but with no list of benchmarks"},
        {"[[1], 2]", "r.json: JSON, but with no list of benchmarks"},
        {"{\"benchmarks\": []}", "r.json: the file holds no benchmarks"},
        {"{\"benchmarks\": [{\"name\": \"a\", \"stats\": {}}]}",
         "entry 1 of \"benchmarks\" has no"},
        {"name,iterations,real_time\n\"a\",1,4\n", "--benchmark_out_format=json"},
        {"----\nBenchmark  Time\n", "--export-json"},
        {"{\"Benchmarks\": [7]}", "r.json: not from BenchmarkDotNet: entry 1"},
        {"{\"results\": [7]}", "r.json: not from hyperfine: entry 1"},
        {"{\"benchmarks\": [{\"name\": \"a\", \"real_time\": 1, \"time_unit\": \"h\"}]}",
         "unknown time_unit 'h'"},
        {"{\"schema_version\": 3, \"results\": []}", "schema_version 3 is newer"},
        {repeated("[", 1000), "r.json:1: nested deeper than the limit of 32 levels"},
        {text_format("[%s{}]", repeated("{},", JSON_MAX_OBJECTS)), "400,000 objects and lists"},
        {text_format("{\"benchmarks\": [%s]}",
                     many("{\"real_time\": 1, \"name\": \"", "\"}", FOREIGN_MAX_BENCHMARKS + 1)),
         "more than the limit of 20,000 benchmarks"},
        {text_format("{\"benchmarks\": [{\"real_time\": 1, \"name\": \"a\", %s}]}",
                     many("\"c", "\": 1", FOREIGN_MAX_COUNTERS + 1)),
         "more than the limit of 64 counters"}};
    for (size_t i = 0; i < COUNT_OF(refusals); ++i) {
        ForeignResults results;
        Error error = {0};
        assert_false(foreign_read(saved_as("r.json", refusals[i].text), &results, &error));
        assert_contains(error.message, refusals[i].message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(google_benchmark_rows_are_grouped_and_no_sample_is_invented),
        cmocka_unit_test(in_an_old_file_a_benchmark_named_like_an_aggregate_is_kept),
        cmocka_unit_test(hyperfine_scans_become_families_and_a_failed_command_has_no_time),
        cmocka_unit_test(hyperfines_second_schema_is_read),
        cmocka_unit_test(bare_inf_and_nan_are_read_and_text_is_left_alone),
        cmocka_unit_test(benchmarks_that_share_a_name_stay_apart),
        cmocka_unit_test(benchmark_dotnet_gives_times_parameters_and_allocated_bytes),
        cmocka_unit_test(its_jobs_are_told_apart_without_their_random_names),
        cmocka_unit_test(a_file_that_cannot_be_used_is_refused_by_name_and_cause)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
