-- Deletes a stream and takes it out of its indexes, if it still ends where the caller thinks.
--
-- KEYS: the stream, the count of deletions, then each index that lists the stream.
-- ARGV: the stream's id, the id of its expected last entry ('*' for whatever the key holds),
--       and for how many seconds to leave a tombstone.
-- Returns 1, or 0 if the stream has changed.

local stream, id, expected, seconds = KEYS[1], ARGV[1], ARGV[2], ARGV[3]

if expected ~= '*' then
  local last = read('XREVRANGE', stream, '+', '-', 'COUNT', 1)[1]
  if not last or last[1] ~= expected then
    return 0
  end
end

write('DEL', stream)
if seconds ~= '0' then
  write('XADD', stream, 'MAXLEN', 0, '*', 'deleted', '')
  write('EXPIRE', stream, seconds)
end
write('SET', KEYS[2], (read('GET', KEYS[2]) or 0) + 1)
for i = 3, #KEYS do
  write('ZREM', KEYS[i], id)
end
write('PUBLISH', stream, '')
return 1
