-- list: takes the first idle object with table.remove, which shifts the rest down
--
--     local shots = require("list").new(Shot.new)
--     shots:prewarm(100)
--
-- Then, in place of Shot.new() and of dropping it:
--
--     local shot = shots:acquire() -- a reused one has had shot:reset() called
--     shots:release(shot)
--
-- poolbench: order=2
local Pool = {}
Pool.__index = Pool

-- An object that is released while max_idle wait is dropped; prewarm raises that limit to fit.
-- dispose, if given, gets each object that is dropped.
function Pool.new(create, max_idle, dispose)
    return setmetatable({
        create = create,
        max_idle = max_idle or 10000,
        dispose = dispose,
        idle = {},
        -- By object. A lent one is false, not nil, or Lua would keep rehashing the table.
        released = setmetatable({}, { __mode = "k" }),
    }, Pool)
end

function Pool:prewarm(count)
    self.max_idle = math.max(self.max_idle, #self.idle + count)
    for _ = 1, count do
        self:release(self.create())
    end
end

function Pool:acquire()
    local object = table.remove(self.idle, 1)
    if not object then
        return self.create()
    end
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
    if #self.idle < self.max_idle then
        self.idle[#self.idle + 1] = object
    elseif self.dispose then
        self.dispose(object)
    end
end

-- Drops all idle objects but `keep`, or all.
function Pool:trim(keep)
    while #self.idle > math.max(keep or 0, 0) do
        local object = table.remove(self.idle)
        if self.dispose then
            self.dispose(object)
        end
    end
end

return Pool
