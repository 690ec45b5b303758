#!/usr/bin/env bats
# The advice for a user's own workload.
load common

advise() {
    run -0 poolbench run --quick --time-limit 0.3 --strategy queue,slab --workload game.ini "$@"
}

@test "stated costs decide the advice, and stay out of the measured figures" {
    printf '[workload]\nseconds = 2\n[shot]\nsize = 64\nrate = 120\n' >game.ini
    advise --out cheap
    json_holds cheap/summary.json '.advice[0] | (.modelled | not) and
        (.break_even_ns | . > 83000 and . < 84000)'
    printf 'create_cost = 0.2 ms\ndestroy_cost = 60us\nreuse_cost = 10 µs\n' >>game.ini
    advise --out costly
    json_holds costly/summary.json '(.advice[0] | .pool and .modelled and .strategy == "queue" and
        .stated_mean_saving_us == 500 and .mean_saving_us == 500) and
        all(.cases[]; .frame_ns.mean < 100000)'
}

@test "--slowdown overrides the file's, and scales the measured saving" {
    printf '[workload]\nseconds = 2\nslowdown = 2\n[shot]\nsize = 64\nrate = 6000\n' >game.ini
    advise --slowdown 4 --out run
    json_holds run/summary.json '.advice[0] | .modelled and
        (.mean_saving_us - 4 * .measured_mean_saving_us | fabs) < 1e-6'
}

@test "owned buffers are really allocated, and only a pool that keeps objects built saves them" {
    printf '[workload]\nseconds = 2\n[shot]\nsize = 3\nrate = 60\nbuffers = 4 x 1KiB\n' >game.ini
    advise --set prewarm=100 --out run
    json_holds run/summary.json '[.cases[] | {(.strategy): .play_allocations}] | add |
        .none == 600 and .slab == 480 and .queue == 0'
    json_holds run/summary.json '[.cases[].digest] | unique | length == 1'
}

@test "a game too short for its steady state is given the steady count" {
    printf '[corpse]\nsize = 256\nrate = 100\nlifetime = 30\n' >game.ini
    advise --out run
    json_holds run/summary.json '.advice[0].prewarm == 3000 and .cases[0].peak_live == 1000'
    output_has 3,000
}

# bats test_tags=timing
@test "one burst gets one answer, in the terminal and in the JSON" {
    printf '[workload]\nseconds = 0.5\n[spark]\nsize = 512\nburst = 20000\nlifetime = 0.2\n' >game.ini
    advise --cost spark=1us --out run
    json_holds run/summary.json '.advice[0] | .pool and .strategy != "none" and .prewarm == 20000'
    [[ $output != *"not worth"* && $output != *"o not pool"* ]]
}

@test "a tape is written into a pipe, which stays a pipe" {
    printf '[workload]\nseconds = 1\n[shot]\nsize = 64\nrate = 6\n' >game.ini
    mkfifo pipe
    timeout 60 cat pipe >copy 3>&- &
    run -0 poolbench tape --workload game.ini --out pipe
    wait $!
    [[ -p pipe && $(head -1 copy) == "poolbench-tape 1" ]]
}
