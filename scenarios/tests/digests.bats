#!/usr/bin/env bats
# Every build of a game plays the very same game. scripts/make/scenarios.mk makes the builds.
load ../../bench/tests/common

# played WAY GAME [ARGUMENT...]: its checksum and digest, on one line.
played() {
    local lines
    lines=$("$BUILD_DIR/tests/games/$1/$2" --digest "${@:3}") || return
    lines=${lines#checksum }
    echo "${lines/$'\n'digest/}"
}

golden_rows() {
    grep -v '^#' "$BATS_TEST_DIRNAME/golden.txt"
}

# gives_golden WAY [GAME]
gives_golden() {
    local checksum digest game arguments found rows=0
    while read -r checksum digest game arguments; do
        [[ $game == "${2:-$game}" ]] || continue
        # shellcheck disable=SC2086 # several words
        found=$(played "$1" "$game" $arguments)
        [[ $found == "$checksum $digest" ]] || {
            echo "not golden: $found $game $arguments"
            return 1
        }
        rows=$((rows + 1))
    done < <(golden_rows)
    ((rows > 0))
}

@test "the games give their golden digests, under the sanitizers" {
    gives_golden sanitized
}

@test "the games give their golden digests under clang -O3" {
    gives_golden clang
}

@test "the games give their golden digests as C++" {
    gives_golden c++
}

@test "the floor gives bullet-hell's golden digests" {
    gives_golden floor bullet-hell
}

@test "packed gives the golden digests of the games that it plays" {
    gives_golden packed bullet-hell
    gives_golden packed crowd
}

@test "jobs with shared is clean under ThreadSanitizer, and the same game with any number of workers" {
    expected=$(played clang jobs frames=12 spawns=2100)
    for workers in 1 2 8; do
        [[ $(played races jobs frames=12 spawns=2100 workers=$workers) == "$expected" ]]
    done
}

@test "a pool that does not reset changes every game's digest and checksum" {
    while read -r checksum digest game arguments; do
        # shellcheck disable=SC2086 # several words
        found=$(played forgetful "$game" $arguments)
        [[ $found != *"$checksum"* && $found != *"$digest"* ]]
    done < <(golden_rows)
}

@test "worker threads are clean under ThreadSanitizer, and change no path" {
    expected=$(played clang pathfinding frames=130)
    for switches in threads=1 threads=2 threads=8 "threads=2 scratch=agent" \
        "threads=8 scratch=nodes"; do
        # shellcheck disable=SC2086 # several words
        found=$(played races pathfinding frames=130 $switches)
        [[ $found == "$expected" ]]
    done
}
