-- Leaves a script only what is deterministic, and what the instruction budget can see.
local charge, vet, find, note_nul = ...

local error, getmetatable, rawget, select, type = error, getmetatable, rawget, select, type
local raw_next, raw_pcall, raw_setmetatable, raw_tostring, xpcall = next, pcall, setmetatable, tostring, xpcall
local ipairs = ipairs
local raw_concat, raw_pack, raw_unpack = table.concat, table.pack, table.unpack
local raw = {}
for name, value in pairs(string) do raw[name] = value end

local allowed = {}
for name in raw.gmatch([[_G _VERSION assert error getmetatable ipairs math rawequal rawget rawlen
  rawset select string table tonumber type]], "%S+") do
  allowed[name] = true
end
for name in pairs(_G) do
  if not allowed[name] then _G[name] = nil end
end

-- Tables, in Lua so that every step is counted.

function table.insert(list, ...)
  local at, value = #list + 1, ...
  if select("#", ...) == 2 then
    at, value = ...
    if at < 1 or at > #list + 1 then error("bad argument #2 to 'insert' (position out of bounds)") end
    for index = #list, at, -1 do list[index + 1] = list[index] end
  end
  list[at] = value
end

function table.remove(list, at)
  local size = #list
  at = at or size
  if at ~= size and (at < 1 or at > size + 1) then error("bad argument #2 to 'remove' (position out of bounds)") end
  local value = list[at]
  for index = at, size - 1 do list[index] = list[index + 1] end
  if at <= size then list[size] = nil end
  return value
end

local function slice(list, from, to)
  local copy, size = {}, 0
  for index = from or 1, to or #list do
    size = size + 1
    copy[size] = list[index]
  end
  return copy, size
end

function table.move(list, from, to, at, into)
  local copy, size = slice(list, from, to)
  into = into or list
  for index = 1, size do into[at + index - 1] = copy[index] end
  return into
end

function table.concat(list, joint, from, to)
  local copy, size = slice(list, from, to)
  return raw_concat(copy, joint, 1, size)
end

function table.unpack(list, from, to)
  local copy, size = slice(list, from, to)
  return raw_unpack(copy, 1, size)
end

-- A stable merge sort: Lua's own picks its pivots by the clock.
local function sort(list, before)
  before = before or function(a, b) return a < b end
  local size, width = #list, 1
  while width < size do
    local copy = slice(list, 1, size)
    for start = 1, size, 2 * width do
      local left, right = start, start + width
      local last = start + 2 * width - 1
      for index = start, last < size and last or size do
        if right <= last and right <= size and (left >= start + width or before(copy[right], copy[left])) then
          list[index], right = copy[right], right + 1
        else
          list[index], left = copy[left], left + 1
        end
      end
    end
    width = 2 * width
  end
end
table.sort = sort

local ranks = { number = 1, string = 2, boolean = 3 }

local function key_before(a, b)
  if type(a) ~= type(b) then return ranks[type(a)] < ranks[type(b)] end
  if type(a) == "boolean" then return b and not a end
  return a < b
end

local function sorted_keys(of)
  local keys, size = {}, 0
  for key in raw_next, of do
    if not ranks[type(key)] then error("a table whose keys are " .. type(key) .. "s has no order to go through") end
    size = size + 1
    keys[size] = key
  end
  sort(keys, key_before)
  return keys
end

function pairs(of)
  local keys, at = sorted_keys(of), 0
  return function()
    repeat at = at + 1 until keys[at] == nil or rawget(of, keys[at]) ~= nil
    if keys[at] ~= nil then return keys[at], rawget(of, keys[at]) end
  end
end

function next(of, after)
  for _, key in ipairs(sorted_keys(of)) do
    if after == nil or key_before(after, key) then return key, rawget(of, key) end
  end
end

-- A finalizer runs outside the budget, and a weak table shows when the collector ran.
function setmetatable(of, meta)
  if type(meta) == "table" and (rawget(meta, "__gc") ~= nil or rawget(meta, "__mode") ~= nil) then
    error("a metatable cannot have __gc or __mode")
  end
  return raw_setmetatable(of, meta)
end

-- Text, with no addresses in it.

local function show(value)
  local kind, meta = type(value), getmetatable(value)
  if ranks[kind] or value == nil then return raw_tostring(value) end
  local own = type(meta) == "table" and rawget(meta, "__tostring")
  return own and own(value) or kind
end
tostring = show

-- Comparing strings that hold NUL bytes is slow, so the budget must hear of them.
local function checked_for_nul(text)
  if raw.find(text, "\0", 1, true) then note_nul() end
  return text
end

function string.char(...)
  return checked_for_nul(raw.char(...))
end

function string.format(format, ...)
  if raw.find(raw.gsub(format, "%%%%", ""), "%%[-+ #%d.]?[-+ #%d.]?[-+ #%d.]?[-+ #%d.]?p") then
    error("a format cannot have %p")
  end
  local values = raw_pack(...)
  for index = 1, values.n do
    if not ranks[type(values[index])] then values[index] = show(values[index]) end
  end
  charge(#format / 16)
  return checked_for_nul(raw.format(format, raw_unpack(values, 1, values.n)))
end

function string.rep(text, count, joint)
  charge(count * (16 + raw.len(text) + raw.len(joint or "")) / 1024)
  return raw.rep(text, count, joint)
end

local raw_tonumber = tonumber

function tonumber(value, ...)
  if type(value) == "string" and #value > 64 then charge(#value / 16) end
  return raw_tonumber(value, ...)
end

function string.byte(text, from, to)
  charge(to and #raw.sub(text, from or 1, to) or 0)
  return raw.byte(text, from, to)
end

-- A pattern is charged beforehand for the most that it could backtrack.
for _, name in ipairs({ "find", "match", "gmatch", "gsub" }) do
  string[name] = function(text, pattern, ...)
    local length, is_plain = raw.len(text) + 1, name == "find" and raw_pack(...)[2]
    local bare = is_plain and "" or raw.gsub(pattern, "%%[^b%d]", "")
    local _, loops = raw.gsub(bare, "[*+%-%%]", "")
    local _, choices = raw.gsub(bare, "?", "")
    charge(length ^ (loops + 1) * 2 ^ choices * (raw.len(pattern) + 1) / 256)
    return raw[name](text, pattern, ...)
  end
end

string.dump, string.pack, string.packsize, string.unpack = nil
math.randomseed = nil
getmetatable("").__metatable = false

-- pcall catches a script's own errors, but never the end of a budget.
local function vetted(ok, ...)
  if ok then return ok, ... end
  return false, vet((...))
end

function pcall(...)
  return vetted(raw_pcall(...))
end

local loaded = {}

function require(name)
  if loaded[name] == nil then
    local path = type(name) == "string" and raw.match(name, "^common[./]([%w_./-]+)$")
    local chunk = path and find("scripts/common/" .. raw.gsub(path, "%.", "/") .. ".lua")
    if not chunk then error("there is no module `" .. show(name) .. "`; require loads only common.NAME") end
    local module = chunk(name)
    loaded[name] = module == nil or module
  end
  return loaded[name]
end

local absent = {}
for name in raw.gmatch("collectgarbage coroutine debug dofile io load loadfile os package print xpcall", "%S+") do
  absent[name] = true
end
raw_setmetatable(_G, {
  __metatable = false,
  __index = function(_, name)
    if absent[name] then error("`" .. name .. "` is not in the sandbox") end
  end,
})

return xpcall
