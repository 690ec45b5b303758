#!/usr/bin/env bats
# `poolbench check` on pools in Lua and JavaScript, and the check that comes before a run.
load common
load check_helpers

ROWS=("releasing an object twice" "releasing null" "releasing an object that it did not lend"
    "a spike, then trim()" "a spike past its idle limit")
SMALL=(--scenario blaster --set frames=120 --set level_objects=100 --strategy none --quick
    --time-limit 1)

@test "our Lua and JavaScript pools keep the contract, and survive every row" {
    needs luajit node
    for pool in lua/{queue,list}.lua js/{queue,list}.js; do
        survives_all "$ROOT/pools/$pool" "${ROWS[@]}"
    done
}

@test "our Lua and JavaScript pools agree with a model under random calls" {
    needs luajit node
    for name in queue list; do
        luajit "$ROOT/pools/tests/model.lua" "$ROOT/pools/lua/$name.lua"
        node "$ROOT/pools/tests/model.mjs" "$ROOT/pools/js/$name.js"
    done
}

@test "each fault of a Lua pool is found" {
    needs luajit
    local list=lua/list.lua
    has_fault $list 's/table.remove(self.idle, 1)/self.idle[1]/' "lent twice"
    has_fault $list '/object:reset()/d' "not reset"
    has_fault $list 's/self.idle\[#self.idle + 1\] = object//' "never reuses" "--waive leak"
    has_fault $list 's/for _ = 1, count/for _ = 2, count/' "pre-warms too few" "--waive reserve"
    has_fault $list 's/if #self.idle < self.max_idle/if #self.idle < 1/' "loses idle objects"
    has_fault $list 's/table.remove(self.idle, 1)/table.remov()/' "remov" "mutant.lua:"
    has_fault $list 's/return self.create()/return nil/' "full at 200" "--waive capacity"
    has_fault lua/queue.lua 's/i <= pool.count and/i < pool.count and/' "breaks the contract"
    has_fault $list 's/^    self.released\[object\] = true/os.exit(7)/' "exited with status 7"
}

@test "each fault of a JavaScript pool is found" {
    needs node
    local list=js/list.js
    has_fault $list 's/_idle.shift()/_idle[0]/' "lent twice"
    has_fault $list '/object.reset()/d' "not reset"
    has_fault $list '/_idle.push/d' "never reuses"
    has_fault $list 's/let i = 0/let i = 1/' "pre-warms too few"
    has_fault $list 's/this._idle.push(object)/this._idle = [object]/' "loses idle objects"
    has_fault $list 's/idle || this.create()/idle/' "full at 200" TypeError
}

@test "a small idle limit is no fault, and a waiver lifts only its own rule" {
    needs luajit
    mutate lua/list.lua 's/or 10000/or 8/; /math.max(self.max_idle/d'
    run -0 poolbench check --pool mutant.lua
    run -1 poolbench check --pool "$ROOT/pools/lua/none.lua" --waive reserve
    output_has "never reuses"
    run -0 poolbench check --pool "$ROOT/pools/lua/none.lua" --waive reserve --waive leak
    run -2 poolbench check --pool mutant.lua --waive lent-twice
}

@test "each row can be failed in Lua and JavaScript, and fails nothing" {
    needs luajit node
    mutate lua/list.lua 's/if not object or self.released\[object\] then/if false then/
        s/Pool:trim/Pool:other/; s/or 10000/or 1e9/
        s/^    self.released\[object\] = true/assert(not object.dirty or self.seen)/
        s/^function Pool:acquire()/& self.seen = true/'
    fails_rows mutant.lua "${ROWS[@]}"
    mutate js/list.js 's/!object || object\[RELEASED\]/object.dirty \&\& object[RELEASED] === undefined \&\& x/
        s/splice(.*))) {/slice()) {/; s/= 10000/= 1e9/'
    fails_rows mutant.js "${ROWS[@]}"
}

@test "a pool that does not parse, or has other names, is bad input" {
    needs luajit node
    printf 'local Pool = {}\nfunction Pool.new(\n' >cut.lua
    run -2 poolbench check --pool cut.lua
    output_has "cut.lua:3"
    printf 'export default class {\n  acquire( {}\n}\n' >cut.js
    run -2 poolbench run "${SMALL[@]}" --pool cut.js --out run
    output_has "cut.js:3" SyntaxError
    for pool in lua/list.lua js/list.js; do
        mutate $pool 's/acquire/get/'
        run -2 poolbench check --pool "mutant.${pool#*.}"
        output_has "no acquire" "prewarm(count)" "release(object)"
    done
}

@test "a pool is read as people save it, and wherever it lies" {
    needs luajit node
    mkdir "my game"
    echo '{"type": "commonjs"}' >"my game/package.json"
    sed '1s/^/\xef\xbb\xbf/; s/$/\r/' "$ROOT/pools/js/queue.js" >"my game/Windows.JS"
    sed '1s/^/\xef\xbb\xbf/; s/$/\r/' "$ROOT/pools/lua/queue.lua" >"my game/ring.lua"
    sed 's/^export default/module.exports =/' "$ROOT/pools/js/queue.js" >"my game/old.js"
    echo 'return require("ring")' >"my game/outer.lua"
    run -0 poolbench check --pool "my game/Windows.JS" --pool "my game/old.js" \
        --pool "my game/outer.lua"
}

@test "a run checks first, and says what the game needs of a pool that fills up" {
    needs luajit
    cp "$ROOT/pools/lua/none.lua" forgets.lua
    mutate lua/list.lua 's/return self.create()/error("empty")/'
    run -1 poolbench run "${SMALL[@]}" --pool forgets.lua --pool mutant.lua --set prewarm=3 --out run
    output_has "never reuses" "it is full at 3; this game needs"
    run -0 poolbench run "${SMALL[@]}" --pool mutant.lua --set prewarm=3 --waive capacity --out waived
    output_has "is full at 3" "no row there"
    run -0 poolbench run "${SMALL[@]}" --pool mutant.lua --set prewarm=500 --out fits
    json_holds fits/summary.json '[.cases[].strategy] == ["none", "mutant"]'
    run -1 poolbench gate --pool forgets.lua --base forgets.lua --scenario blaster --quick
    output_has "never reuses"
}
