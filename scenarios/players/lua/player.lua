-- Plays a tape in LuaJIT: luajit player.lua POOL.lua TAPE RESULTS PASS STRATEGY
-- ../adding.md explains the tape, the objects and the results.
local ffi = require("ffi")

local pool_path, tape_path, results_path, pass, strategy = ...
package.path = pool_path:gsub("[^/]*$", "") .. "?.lua;" .. package.path
local Pool = dofile(pool_path)
assert(type(Pool) == "table" and Pool.new, pool_path .. " must return a table with new(create)")

ffi.cdef([[
    struct timespec { long seconds, nanoseconds; };
    int clock_gettime(int clock, struct timespec *time);
]])
local CLOCK_MONOTONIC, CLOCK_THREAD_CPUTIME = 1, 3
local time = ffi.new("struct timespec")

local function now_ns(clock)
    ffi.C.clock_gettime(clock or CLOCK_MONOTONIC, time)
    return tonumber(time.seconds) * 1e9 + tonumber(time.nanoseconds)
end

-- The tape ------------------------------------------------------------------------------------

local function read_kind(id, numbers)
    local function number()
        return tonumber(numbers())
    end
    local kind = { id = id, size = number(), prewarm = number(), component_sizes = {} }
    kind.buffers, kind.buffer_size = number(), number()
    for i = 1, number() do
        kind.component_sizes[i] = number()
    end
    return kind
end

-- Frame 0 is the load. Events go into C arrays, in which the collector has nothing to mark.
local function read_tape()
    local tape, events, ends = { kinds = {} }, {}, { 0 }
    for line in io.lines(tape_path) do
        local word, numbers = line:match("%S+"), line:gmatch(" (%-?%d+)")
        if word == "kind" then
            table.insert(tape.kinds, read_kind(#tape.kinds + 1, numbers))
        elseif word == "load" or word == "frame" then
            for event in numbers do
                events[#events + 1] = tonumber(event)
            end
            ends[#ends + 1] = #events
        else
            tape[word] = tonumber((numbers()))
        end
    end
    assert(tape["poolbench-tape"] == 1, tape_path .. " is not a tape of version 1")
    tape.events, tape.starts = ffi.new("int32_t[?]", #events), ffi.new("int32_t[?]", #ends, ends)
    for i, event in ipairs(events) do
        tape.events[i - 1] = event
    end
    return tape
end

local tape = read_tape()

-- The objects ---------------------------------------------------------------------------------

local WORLD_SIZE = 8192
local FIELD_BYTES = 64 -- a part that is larger has the rest in a buffer
local Bytes = ffi.typeof("uint8_t[?]")
local parts_made = 0

local function new_buffer(size)
    parts_made = parts_made + 1
    return Bytes(size)
end

local Entity = {}
Entity.__index = Entity

function Entity.new(kind)
    local entity = { kind = kind.id, x = 0, y = 0, dx = 0, dy = 0, age = 0 }
    for i, size in ipairs(kind.component_sizes) do
        entity[i] = { ticks = 0, rest = size > FIELD_BYTES and new_buffer(size - FIELD_BYTES) }
    end
    if kind.size > FIELD_BYTES then
        entity.rest = new_buffer(kind.size - FIELD_BYTES)
    end
    if kind.buffers > 0 then
        entity.buffers = {}
        for i = 1, kind.buffers do
            entity.buffers[i] = new_buffer(kind.buffer_size)
        end
    end
    parts_made = parts_made + 1 + #entity
    return setmetatable(entity, Entity)
end

function Entity:reset()
    self.age = 0
    for i = 1, #self do
        self[i].ticks = 0
    end
end

function Entity:step()
    self.x, self.y = (self.x + self.dx) % WORLD_SIZE, (self.y + self.dy) % WORLD_SIZE
    self.age = self.age + 1
    for i = 1, #self do
        self[i].ticks = self[i].ticks + 1
    end
end

-- The game ------------------------------------------------------------------------------------

local function spawn(game, kind)
    local entity, n = game.pools[kind]:acquire(), game.spawns
    entity.x, entity.dx = n * 1237 % WORLD_SIZE, n % 7 + 1
    entity.y, entity.dy = n * 2731 % (WORLD_SIZE - 1), n % 5 + 1
    game.spawns, game.count = n + 1, game.count + 1
    game.live[game.count] = entity
end

local function despawn(game, place)
    local live, count = game.live, game.count
    local entity = live[place]
    live[place] = live[count]
    live[count], game.count = false, count - 1
    game.pools[entity.kind]:release(entity)
end

local function play_events(game, frame)
    for i = tape.starts[frame], tape.starts[frame + 1] - 1 do
        local event = tape.events[i]
        if event > 0 then
            spawn(game, event)
        else
            despawn(game, -event)
        end
    end
end

local function play_frame(game, frame)
    play_events(game, frame)
    local live = game.live
    for place = 1, game.count do
        live[place]:step()
    end
end

-- The list of live objects has room for them all, so that only the pool allocates in play.
local function new_game()
    local game, count = { pools = {}, live = {}, count = 0, spawns = 0 }, 0
    for i = 0, tape.starts[tape.frames + 1] - 1 do
        count = count + (tape.events[i] > 0 and 1 or -1)
        game.live[math.max(count, 1)] = false
    end
    return game
end

local function load(game)
    for id, kind in ipairs(tape.kinds) do
        game.pools[id] = Pool.new(function()
            return Entity.new(kind)
        end)
        game.pools[id]:prewarm(kind.prewarm)
    end
    play_events(game, 0)
end

local function fold(digest, value)
    return (digest * 31 + value) % 4294967296
end

local function digest_of(game)
    local digest = 0
    for place = 1, game.count do
        local entity = game.live[place]
        digest = fold(fold(fold(fold(digest, entity.kind), entity.x), entity.y), entity.age)
        for i = 1, #entity do
            digest = fold(digest, entity[i].ticks)
        end
    end
    return digest
end

-- The collector -------------------------------------------------------------------------------

local collections = 0

-- An object that nothing refers to is finalized once in each cycle.
local function count_collections()
    getmetatable(newproxy(true)).__gc = function()
        collections = collections + 1
        count_collections()
    end
end

local function heap_bytes()
    return collectgarbage("count") * 1024
end

-- The collector takes one step for each allocation, however large, and so can fall far behind.
local MAX_HEAP_BYTES = 2 ^ 31

local function held_bytes()
    collectgarbage()
    collectgarbage("stop")
    return heap_bytes()
end

-- For each kind, a list with room for the most that were alive at once.
local function new_rings()
    local rings, live = {}, {}
    for id in ipairs(tape.kinds) do
        rings[id] = { count = 0, peak = 0, made = 0 }
    end
    for i = 0, tape.starts[tape.frames + 1] - 1 do
        local event = tape.events[i]
        local ring = event > 0 and rings[event] or live[-event]
        if event > 0 then
            live[#live + 1], ring.count = ring, ring.count + 1
            ring.peak = math.max(ring.peak, ring.count)
        else
            live[-event], ring.count = live[#live], ring.count - 1
            live[#live] = nil
        end
    end
    return rings
end

-- Goes on replacing as many of each kind as the game had alive, for two whole cycles. The collector
-- works in steps, so a cycle's pause is the longest that it holds up one batch of about 16 KiB.
local function measure_pauses(game)
    local kinds = {}
    for i = 0, math.min(tape.starts[tape.frames + 1], 4096) - 1 do
        kinds[#kinds + 1] = tape.kinds[tape.events[i]]
    end
    if #kinds == 0 then
        return {}
    end
    local made, rings = 0, new_rings()
    game.live = nil
    local function make_garbage(count)
        for _ = 1, count do
            local kind = kinds[made % #kinds + 1]
            local ring = rings[kind.id]
            ring[ring.made % ring.peak + 1] = Entity.new(kind)
            made, ring.made = made + 1, ring.made + 1
        end
    end
    make_garbage(256) -- compiled before its bytes are counted
    collectgarbage("stop")
    local before = heap_bytes()
    make_garbage(256)
    local bytes_each = (heap_bytes() - before) / 256
    collectgarbage()

    local batch, pause, made_before = math.ceil(16384 / bytes_each), math.huge, made
    for _ = 1, 2 do
        local longest, seen = 0, collections
        while collections == seen do
            local start = now_ns(CLOCK_THREAD_CPUTIME) -- another program's turn is no pause
            make_garbage(batch)
            longest = math.max(longest, now_ns(CLOCK_THREAD_CPUTIME) - start)
            if heap_bytes() > MAX_HEAP_BYTES then
                return {}
            end
        end
        pause = math.min(pause, longest) -- the machine may have stalled in the other
    end
    return { pause_ns = pause, collection_bytes = (made - made_before) * bytes_each / 2 }
end

-- The passes ----------------------------------------------------------------------------------

local function new_series()
    return ffi.new("double[?]", tape.frames + 1)
end

local function check_pass()
    jit.off() -- compiled code is on the same heap, and would be counted
    local game, digests, allocations, bytes = new_game(), new_series(), new_series(), new_series()
    local empty = held_bytes()
    load(game)
    local peak, garbage, measured_count = 0, 0, 0
    for frame = 1, tape.frames do
        local parts_before, bytes_before = parts_made, heap_bytes()
        play_frame(game, frame)
        allocations[frame], bytes[frame] = parts_made - parts_before, heap_bytes() - bytes_before
        bytes[frame] = math.max(bytes[frame], 0) -- a table can shrink
        digests[frame] = digest_of(game)
        garbage = garbage + bytes[frame]
        if game.count > measured_count * 1.02 or garbage > 2 ^ 26 or frame == tape.frames then
            peak = math.max(peak, held_bytes() - empty)
            garbage, measured_count = 0, math.max(measured_count, game.count)
        end
    end
    return { digests = digests, allocations = allocations, allocated_bytes = bytes,
             peak_bytes = peak }
end

-- The time for which this thread has been ready to run while other programs had the core.
local function waited_so_far()
    local file = io.open("/proc/thread-self/schedstat")
    if not file then
        return 0
    end
    local _, waited = file:read("*n", "*n")
    file:close()
    return waited or 0
end

-- Ends a turn, and returns the frame up to which the next may play.
local function hand_over()
    if pass ~= "turns" then
        return tape.frames
    end
    io.stdout:write("\6")
    io.stdout:flush()
    return assert(io.read("*n"))
end

local function play_timed(game, next_turn)
    local frame_ns, start = new_series(), now_ns()
    load(game)
    local load_ns, collections_before, frame, played_ns = now_ns() - start, collections, 0, 0
    while frame < tape.frames do
        local last, waited_before, turn_ns = next_turn(), waited_so_far(), 0
        while frame < last do
            frame, start = frame + 1, now_ns()
            play_frame(game, frame)
            frame_ns[frame] = now_ns() - start
            turn_ns = turn_ns + frame_ns[frame]
            assert(heap_bytes() <= MAX_HEAP_BYTES, "the heap has passed 2 GiB; try smaller objects")
        end
        local waited = waited_so_far() - waited_before -- if it is longer, it fell between frames
        played_ns = played_ns + turn_ns - (waited < turn_ns and waited or 0)
    end
    return { frame_ns = frame_ns, load_ns = load_ns, collections = collections - collections_before,
             digest = digest_of(game), played_ns = played_ns }
end

-- The collector marks a table in one step, and no game keeps a whole level in one.
local level, LEVEL_LIST_LENGTH = {}, 500

local function time_pass()
    count_collections()
    collectgarbage("stop")
    for i = 1, tape.level_objects do
        if i % LEVEL_LIST_LENGTH == 1 then
            level[#level + 1] = {}
        end
        table.insert(level[#level], { i, i })
    end
    collectgarbage()
    play_timed(new_game(), function() -- for the JIT compiler, and to have the heap's pages
        return tape.frames
    end)
    hand_over()
    local game, results, order
    local plays, played_ns = 0, 0
    repeat
        game = new_game()
        collectgarbage()
        results = play_timed(game, hand_over)
        plays, played_ns, order = plays + 1, played_ns + results.played_ns, hand_over()
    until order ~= 0
    results.played_ns = played_ns / plays
    if strategy == "none" and order == tape.frames then
        for name, value in pairs(measure_pauses(game)) do
            results[name] = value
        end
    end
    return results
end

local function write_results(results)
    local file = assert(io.open(results_path, "w"))
    file:write("poolbench-results 1\n")
    for name, value in pairs(results) do
        file:write(name)
        for frame = 1, type(value) == "number" and 1 or tape.frames do
            file:write((" %.0f"):format(type(value) == "number" and value or value[frame]))
        end
        file:write("\n")
    end
    file:write("end\n")
    assert(file:close())
end

write_results(pass == "check" and check_pass() or time_pass())
os.exit(0) -- without freeing the level
