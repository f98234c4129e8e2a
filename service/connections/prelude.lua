-- Redis does not roll a script back, so nothing in one may fail after its first write.
-- A script reads with `read` and plans with `write`, which checks whatever could refuse that write.
-- The plan is carried out only once the script has returned.

local read, plan, types = redis.call, {}, {}
local TYPE_WRITTEN = {
  XADD = 'stream', ZADD = 'zset', ZREM = 'zset', ZREMRANGEBYSCORE = 'zset', HSET = 'hash',
}

local function write(command, key, ...)
  if not redis.acl_check_cmd(command, key, ...) then
    error(redis.error_reply('NOPERM this Redis user may not ' .. command .. ' ' .. key))
  end
  local wanted = TYPE_WRITTEN[command]
  if wanted then
    types[key] = types[key] or read('TYPE', key).ok
    if types[key] ~= wanted and types[key] ~= 'none' then
      error(redis.error_reply('WRONGTYPE ' .. key .. ' holds a ' .. types[key]))
    end
  end
  plan[#plan + 1] = {command, key, ...}
end
