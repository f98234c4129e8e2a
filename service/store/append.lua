-- Appends entries to a stream, updates its indexes and tells the feed, if the stream ends where the
-- caller thinks.
-- `read` and `write` are those of connections/prelude.lua, which make it all or nothing.
--
-- KEYS: the stream, its shard's feed, then each index to update.
-- ARGV: the stream's id, the id of its expected last entry ('' for a new stream),
--       the feed's length, a count of items for it, those items,
--       a score for each index ('' to remove), then id, format, type, data, effects for each entry.
-- Returns 1; or 0 for a stream that was deleted; or else the entries from the expected one onwards.

local stream, id, expected = KEYS[1], ARGV[1], ARGV[2]
local last_item = 4 + ARGV[4]

local last = read('XREVRANGE', stream, '+', '-', 'COUNT', 1)[1]
-- An empty stream is a tombstone.
if not last and read('EXISTS', stream) == 1 then
  return 0
end
if (last and last[1] or '') ~= expected then
  return read('XRANGE', stream, expected == '' and '-' or expected, '+')
end

tell(KEYS[2], ARGV[3], 5, last_item)

for i = last_item + #KEYS - 1, #ARGV, 5 do
  write('XADD', stream, ARGV[i],
    'format', ARGV[i + 1], 'type', ARGV[i + 2], 'data', ARGV[i + 3], 'effects', ARGV[i + 4])
end

for i = 3, #KEYS do
  local score = ARGV[last_item + i - 2]
  if score == '' then
    write('ZREM', KEYS[i], id)
  else
    write('ZADD', KEYS[i], score, id)
    write('PUBLISH', KEYS[i], '')
  end
end

write('PUBLISH', stream, '')
return 1
