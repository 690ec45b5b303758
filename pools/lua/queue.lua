-- queue: first in, first out; grows by one object when it is empty
--
--     local shots = require("queue").new(Shot.new)
--     shots:prewarm(100)
--
-- Then, in place of Shot.new() and of dropping it:
--
--     local shot = shots:acquire() -- a reused one has had shot:reset() called
--     shots:release(shot)
--
-- poolbench: order=1 rank=1
local Pool = {}
Pool.__index = Pool

-- An object that is released while max_idle wait is dropped; prewarm raises that limit to fit.
-- dispose, if given, gets each object that is dropped.
function Pool.new(create, max_idle, dispose)
    return setmetatable({
        create = create,
        max_idle = max_idle or 10000,
        dispose = dispose,
        -- The idle objects. With indexes that only rise, Lua would keep rehashing the table.
        ring = {},
        size = 0,
        first = 0,
        count = 0,
        -- By object. A lent one is false, not nil, or Lua would keep rehashing the table.
        released = setmetatable({}, { __mode = "k" }),
    }, Pool)
end

local function resize(pool)
    local ring, size = {}, math.max(16, 2 * pool.count)
    for i = 1, size do
        ring[i] = i <= pool.count and pool.ring[(pool.first + i - 1) % pool.size + 1]
    end
    pool.ring, pool.size, pool.first = ring, size, 0
end

local function take(pool)
    local object = pool.ring[pool.first + 1]
    pool.ring[pool.first + 1] = false
    pool.first, pool.count = (pool.first + 1) % pool.size, pool.count - 1
    return object
end

function Pool:prewarm(count)
    self.max_idle = math.max(self.max_idle, self.count + count)
    for _ = 1, count do
        self:release(self.create())
    end
end

function Pool:acquire()
    if self.count == 0 then
        return self.create()
    end
    local object = take(self)
    self.released[object] = false
    object:reset()
    return object
end

-- Ignores nil and a second release. Takes in an object that was made elsewhere.
function Pool:release(object)
    if not object or self.released[object] then
        return
    end
    self.released[object] = true
    if self.count < self.max_idle then
        if self.count == self.size then
            resize(self)
        end
        self.ring[(self.first + self.count) % self.size + 1] = object
        self.count = self.count + 1
    elseif self.dispose then
        self.dispose(object)
    end
end

-- Drops all idle objects but `keep`, or all.
function Pool:trim(keep)
    while self.count > math.max(keep or 0, 0) do
        local object = take(self)
        if self.dispose then
            self.dispose(object)
        end
    end
    resize(self)
end

return Pool
