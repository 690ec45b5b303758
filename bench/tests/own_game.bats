#!/usr/bin/env bats
# A user's own Godot 4 game: the two in scenarios/godot/tests, and what can go wrong in one.
load common

GAMES=$ROOT/scenarios/godot/tests
GODOT=$ROOT/scenarios/players/godot4/godot

all_tests_need godot4

# scene_holds PATH FILTER: the filter is true of that scene's advice.
scene_holds() {
    json_holds run/summary.json "first(.advice[] | select(.kind == \"res://$1\")) | $2"
}

digests() {
    "$GODOT" editor "$1" --headless --fixed-fps 60 --quit-after 240 -- digests 2>&1 |
        grep -E '^frame|SCRIPT ERROR|already connected'
}

@test "a game that needs a pool is counted exactly, and plays the same with the advice followed" {
    cp -R "$GAMES/swarm" "my gäme"
    run -0 poolbench run --game "my gäme" --seconds 2 --quick --slowdown 20 --out run
    diff -r "$GAMES/swarm" "my gäme"
    output_has "res://main.gd:25: var enemy: Area2D = ENEMY.instantiate()" "res://enemy.gd:25: queue_free()"
    json_holds run/summary.json '[.cases[].scenario] == ["game@godot4", "game@godot4"]'
    scene_holds enemy.tscn '.spawns == 120 * 12 + 250 and .peak_live == 30 * 12 + 250 and
        .pool and .strategy == "hidden" and .prewarm == .peak_live and .unrestored == [] and
        (.stale | contains(["health", "Body/Sprite:modulate", "group hurt", "Gun:playing",
            "signal died _on_enemy_died"]) and (contains(["speed"]) | not))'

    cp -R "my gäme" pooled
    cp "$ROOT/pools/godot4/hidden.gd" pooled
    jq -r '.advice[0].reset' run/summary.json >>pooled/enemy.gd
    {
        printf 'var pool: RefCounted\nfunc _ready() -> void:\n'
        jq -r '.advice[0].code' run/summary.json | sed -E "/^(#|\$)/d; s/, self\)/, \$Enemies)/; s/^/\t/"
        jq -r '.advice[0].code' run/summary.json | sed -nE 's/^(\w+)\.prewarm.*/\tpool = \1/p'
    } >>pooled/main.gd
    sed -i 's/ENEMY.instantiate()/pool.acquire()/; /add_child/d' pooled/main.gd
    sed -i 's|queue_free()|get_node("../..").pool.release(self)|' pooled/enemy.gd
    digests "my gäme" >plain.txt
    [[ $(grep -c '^frame' plain.txt) -eq 240 ]]
    digests pooled | diff plain.txt -
}

@test "a game that needs no pool is counted exactly, through threads, moves, a pause and a new level" {
    run -0 poolbench run --game "$GAMES/calm" --seconds 2 --quick --slowdown 0.1 --out run
    json_holds run/summary.json '[.advice[] | [.kind, .spawns, .peak_live, .pool, .failure]] == [
        ["res://coin.tscn", 10, 3, false, null], ["res://leaf.tscn", 4, 4, false, null],
        ["res://spark.tscn", 2, 2, false, null]]'
    output_has "not worth it" "already pools spark.tscn" "1 node made in code"
    scene_holds coin.tscn '(.reset | contains("_ready.call_deferred()")) and .unrestored == []'
    scene_holds leaf.tscn '.reset | contains("\n    age = 0\n")'
    cp run/summary.json first.json
    run -0 poolbench report run
    diff first.json run/summary.json
}
