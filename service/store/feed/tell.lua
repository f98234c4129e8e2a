-- Plans the writing of items to a shard's feed. It stands before append.lua and delete.lua.
--
-- `items` has one a line. Each gets the id `<number>-<stamp>`. Numbers have no gaps, so a reader
-- can tell that it has missed one. The stamp is random, so it can tell that a restore or a failover
-- has handed a number out again.

local function tell(feed, length, stamp, items)
  if items == '' then return end
  local last = read('XREVRANGE', feed, '+', '-', 'COUNT', 1)[1]
  local number, from = last and tonumber(last[1]:match('%d+')) or 0, 1
  repeat
    local break_at = items:find('\n', from, true) or #items + 1
    number = number + 1
    write('XADD', feed, 'MAXLEN', '~', length, number .. '-' .. stamp,
      'item', items:sub(from, break_at - 1))
    from = break_at + 1
  until from > #items
  write('PUBLISH', feed, '')
end
