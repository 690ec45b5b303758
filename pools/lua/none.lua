-- none: no pool; a new table for each spawn, left to the collector
local Pool = {}
Pool.__index = Pool

function Pool.new(create)
    return setmetatable({ create = create }, Pool)
end

function Pool.prewarm() end

function Pool:acquire()
    return self.create()
end

function Pool.release() end

return Pool
