-- Plans the writing of ARGV[first] to ARGV[last] to a shard's feed, which keeps about `length`.
-- It stands before append.lua and delete.lua. They call it before any other write, so that a feed
-- that takes no more entries stops all of them.
--
-- Redis numbers the entries 0-1, 0-2 and so on, so a reader can tell that it has missed one.

local function tell(feed, length, first, last)
  for i = first, last do
    write('XADD', feed, 'MAXLEN', '~', length, '0-*', 'item', ARGV[i])
  end
  if first <= last then
    write('PUBLISH', feed, '')
  end
end
