-- queue: first in, first out; grows by one object when it is empty
--
--     local shots = require("queue").new(Shot.new)
--     shots:prewarm(100)
--     local shot = shots:acquire() -- a reused one has had shot:reset() called
--     shots:release(shot)
local Pool = {}
Pool.__index = Pool

-- The idle objects are in a ring. With indexes that only rise, Lua would keep rehashing the table.
function Pool.new(create)
    return setmetatable({ create = create, ring = {}, first = 0, count = 0 }, Pool)
end

local function grow(pool)
    local ring = {}
    for i = 1, math.max(16, 2 * pool.count) do
        ring[i] = i <= pool.count and pool.ring[(pool.first + i - 1) % pool.count + 1]
    end
    pool.ring, pool.first = ring, 0
end

function Pool:prewarm(count)
    for _ = 1, count do
        self:release(self.create())
    end
end

function Pool:acquire()
    if self.count == 0 then
        return self.create()
    end
    local object = self.ring[self.first + 1]
    self.ring[self.first + 1] = false
    self.first = (self.first + 1) % #self.ring
    self.count = self.count - 1
    object:reset()
    return object
end

function Pool:release(object)
    if self.count == #self.ring then
        grow(self)
    end
    self.ring[(self.first + self.count) % #self.ring + 1] = object
    self.count = self.count + 1
end

return Pool
