// Each runs atomically. They are short enough to send whole, so a flushed script cache costs nothing.
// Where a value has a life, ARGV[1] holds it in milliseconds, with 0 for no end.

/** A read goes on where writes are refused, so a refresh may fail. */
const REFRESH = `
local function refresh(name)
  if ARGV[1] == '0' then redis.pcall('PERSIST', name) else redis.pcall('PEXPIRE', name, ARGV[1]) end
end`;

const WRITE = `
local function write(name, value)
  if ARGV[1] == '0' then redis.call('SET', name, value) else redis.call('SET', name, value, 'PX', ARGV[1]) end
end`;

/** A key of another type reads as an empty string, which is no sound value of any kind. */
const READ = `
local function read(name)
  local value = redis.pcall('GET', name)
  if type(value) ~= 'table' then return value end
  if string.find(value.err, 'WRONGTYPE') then return '' end
  error(value)
end`;

/** The revision and JSON of a checkpoint, or nothing if it is damaged. */
const OPEN = `
local function open(name, value)
  local sum, revision, start = string.match(value, '^(%x+) (%d+) ()')
  if sum == redis.sha1hex(string.sub(name, -64) .. string.sub(value, 42)) then
    return tonumber(revision), string.sub(value, start)
  end
end`;

/**
 * Answers with the number of damaged values passed over, then the JSON under the last sound key, if there is one.
 * The checkpoint before it is refreshed too: that is its copy, which a regenerated turn will look for.
 */
export const FIND: string = `${REFRESH}${READ}${OPEN}
local left, damaged, found = redis.call('EXISTS', unpack(KEYS)), 0, nil
for index = #KEYS, 1, -1 do
  if left == 0 then break end
  local value = read(KEYS[index])
  if value then
    left = left - 1
    local _, json = open(KEYS[index], value)
    if json then refresh(KEYS[index]) end
    if found then break end
    if json then found = json else damaged = damaged + 1 end
  end
end
return {damaged, found}`;

/** Takes a revision and a value. Answers with the JSON of the checkpoint that stays in force, if it is another. */
export const PUT: string = `${REFRESH}${WRITE}${READ}${OPEN}
local revision, json = open(KEYS[1], read(KEYS[1]) or '')
if revision and revision >= tonumber(ARGV[2]) then
  refresh(KEYS[1])
  return json
end
write(KEYS[1], ARGV[3])`;

export const GET_SUMMARY: string = `${REFRESH}${READ}
local value = read(KEYS[1])
if value and value ~= '' then refresh(KEYS[1]) end
return value`;

export const SET_SUMMARY: string = `${WRITE}
write(KEYS[1], ARGV[2])`;

/** Takes a holder. A value that never expires is no lease, and would block everybody for ever. */
export const LEASE: string = `${READ}
local holder = read(KEYS[1])
if holder and holder ~= '' and holder ~= ARGV[2] and redis.call('PTTL', KEYS[1]) >= 0 then return 0 end
if ARGV[1] == '0' then redis.call('DEL', KEYS[1]) else redis.call('SET', KEYS[1], ARGV[2], 'PX', ARGV[1]) end
return 1`;
