-- none: no pool; a new table for each spawn, left to the collector
--
-- poolbench: order=0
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

function Pool.trim() end

return Pool
