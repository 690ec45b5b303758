-- Checks a Lua pool against a plain list, under random calls: luajit model.lua POOL.lua
local function create()
    return { reset = function(self) self.dirty = false end }
end

local idle, held, dropped, limit = {}, {}, {}, 20
local pool = dofile(arg[1]).new(create, limit, function(object)
    assert(not dropped[object], "disposed of twice")
    dropped[object] = true
end)

local function acquire()
    local object = pool:acquire()
    assert(#idle == 0 or object == table.remove(idle, 1), "not first in, first out")
    assert(not object.dirty and not dropped[object])
    object.dirty, held[#held + 1] = true, object
end

local function release()
    local object = table.remove(held, math.random(#held))
    pool:release(object)
    pool:release(object)
    assert((dropped[object] or false) == (#idle == limit), "the limit is not kept")
    idle[#idle + 1] = not dropped[object] and object or nil
end

local function trim(keep)
    local before, left = #idle, {}
    pool:trim(keep)
    for _, object in ipairs(idle) do
        left[#left + 1] = not dropped[object] and object or nil
    end
    idle = left
    assert(#idle == math.min(keep, before), "trim kept another number")
end

math.randomseed(1)
for step = 1, 20000 do
    local rising = step % 400 < 200
    if math.random(100) == 1 then
        trim(math.random(0, limit))
    elseif #held == 0 or math.random() < (rising and 0.7 or 0.3) then
        acquire()
    else
        release()
    end
end
