-- Tries a pool for `poolbench check`: luajit check.lua POOL.lua TRIAL...
-- "Writing a checker" in pools/checking.md has the protocol.
local NEEDS = "It must return a table whose new(create) makes a pool with "
    .. ":prewarm(count), :acquire() and :release(object)."

local function refuse(...)
    io.stderr:write(...)
    io.stderr:write("\n")
    os.exit(2)
end

local pool_path = arg[1]
package.path = pool_path:gsub("[^/]*$", "") .. "?.lua;" .. package.path
local loaded, Pool = pcall(dofile, pool_path)
if not loaded then
    refuse(tostring(Pool))
elseif type(Pool) ~= "table" or not Pool.new then
    refuse("it has no new. ", NEEDS)
end

local Probe = {}
Probe.__index = Probe

function Probe:reset()
    self.dirty = false
end

local made, alive

local function new_probe()
    local probe = setmetatable({ dirty = false }, Probe)
    made, alive[probe] = made + 1, true
    return probe
end

local function new_pool()
    made, alive = 0, setmetatable({}, { __mode = "k" })
    return Pool.new(new_probe)
end

local function count_alive()
    collectgarbage()
    collectgarbage()
    local count = 0
    for _ in pairs(alive) do
        count = count + 1
    end
    return count
end

local function play(script)
    local pool, held, is_held, first, last = new_pool(), {}, {}, 1, 0
    local made_before, reused = 0, 0
    for step, count in script:gmatch("(%a)(%d*),") do
        if step == "m" then
            made_before, reused = made, 0
        elseif step == "w" then
            pool:prewarm(tonumber(count))
        end
        for _ = 1, step == "r" and count or 0 do
            is_held[held[first]] = false
            pool:release(held[first])
            first = first + 1
        end
        for _ = 1, step == "a" and count or 0 do
            local ok, object = pcall(pool.acquire, pool)
            if not ok or type(object) ~= "table" then
                return ("full %d %s%s"):format(last - first + 1, ok and "acquire() gave " or "",
                                               tostring(object))
            elseif is_held[object] then
                return "twice " .. last - first + 1
            elseif object.dirty then
                return "dirty"
            end
            reused, last = reused + (is_held[object] == false and 1 or 0), last + 1
            held[last], is_held[object], object.dirty = object, true, true
        end
    end
    return ("done %d %d"):format(made - made_before, reused)
end

local function spike(pool, count)
    local objects = {}
    for i = 1, count do
        objects[i] = pool:acquire()
    end
    for _, object in ipairs(objects) do
        pool:release(object)
    end
end

local function lends_good_objects(pool)
    local seen = {}
    for _ = 1, 24 do
        local object = pool:acquire()
        if not object then
            return "acquire() then gives nil"
        elseif seen[object] then
            return "it then lends one object twice"
        elseif object.dirty then
            return "it then lends an object that was not reset"
        end
        seen[object] = true
    end
end

-- Each returns what went wrong, if anything.
local ROWS = {
    ["release-twice"] = function(pool)
        local object = pool:acquire()
        pool:release(object)
        pool:release(object)
        return lends_good_objects(pool)
    end,
    ["release-null"] = function(pool)
        pool:release(nil)
        return lends_good_objects(pool)
    end,
    ["foreign"] = function(pool)
        pool:release(setmetatable({ dirty = true }, Probe))
        return lends_good_objects(pool)
    end,
    ["trim"] = function(pool)
        if not pool.trim then
            return "it has no trim()"
        end
        spike(pool, 100)
        pool:trim()
        local left = count_alive()
        return left > 50 and left .. " of 100 are left" or lends_good_objects(pool)
    end,
    ["idle-limit"] = function(pool)
        spike(pool, 20000)
        return count_alive() >= 20000 and "it keeps all of 20000" or lends_good_objects(pool)
    end,
}

local function try(trial)
    if trial:find(",") then
        return play(trial)
    elseif not ROWS[trial] then
        return "skip"
    end
    local failure = ROWS[trial](new_pool())
    return failure and "fail " .. failure or "pass"
end

local opened, sample = pcall(new_pool)
for _, name in ipairs(opened and { "prewarm", "acquire", "release" } or {}) do
    if type(sample) ~= "table" or not sample[name] then
        refuse("it has no ", name, ". ", NEEDS)
    end
end

for i = 2, #arg do
    local ok, answer = pcall(try, arg[i])
    answer = (ok and "" or "fail ") .. tostring(answer):gsub("\n.*", "")
    io.stderr:write("poolbench-check ", answer, "\n")
end
