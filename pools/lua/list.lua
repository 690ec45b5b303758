-- list: takes the first idle object with table.remove, which shifts the rest down
--
--     local shots = require("list").new(Shot.new)
--     shots:prewarm(100)
--     local shot = shots:acquire() -- a reused one has had shot:reset() called
--     shots:release(shot)
local Pool = {}
Pool.__index = Pool

function Pool.new(create)
    return setmetatable({ create = create, idle = {} }, Pool)
end

function Pool:prewarm(count)
    for _ = 1, count do
        self:release(self.create())
    end
end

function Pool:acquire()
    local object = table.remove(self.idle, 1)
    if not object then
        return self.create()
    end
    object:reset()
    return object
end

function Pool:release(object)
    self.idle[#self.idle + 1] = object
end

return Pool
