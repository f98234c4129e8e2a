#!lua flags=allow-oom
-- Deletes a stream and takes it out of its indexes, if it still ends where the caller thinks.
--
-- KEYS: the stream, then each index that lists it.
-- ARGV: the stream's id, and the id of its expected last entry.
-- Returns 1, or 0 if the stream has changed.

local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
if last and last[1] ~= ARGV[2] then
  return 0
end

redis.call('DEL', KEYS[1])
for i = 2, #KEYS do
  redis.call('ZREM', KEYS[i], ARGV[1])
end
redis.call('PUBLISH', KEYS[1], '')
return 1
