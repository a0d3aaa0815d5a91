-- The modules that a script reaches the engine through. definitions.lua describes each function.
local xpcall, explain = ...
local error, math_type, tointeger, type = error, math.type, math.tointeger, type
local engine

-- A mobile or an item is its serial, or a target that has one.
local function serial(who)
  if type(who) == "table" then who = who.serial end
  if math_type(who) ~= "integer" or who < 0 or who > 0xFFFFFFFF then
    error("expected a serial, or a target that has one")
  end
  return who
end

local function optional(who)
  if who ~= nil then return serial(who) end
end

local function store(kind)
  return {
    get_prop = function(who, key) return engine("get", kind, serial(who), key) end,
    set_prop = function(who, key, value) return engine("set", kind, serial(who), key, value) end,
    position = function(who) return engine("position", kind, serial(who)) end,
  }
end

spell = {
  apply = function(effects, on) engine("apply", effects, optional(on)) end,
  run_effects = function(on) engine("effects", optional(on)) end,
  eval = function(formula, on) return engine("eval", formula, optional(on)) end,
}

dice = { roll = function(formula) return engine("eval", formula) end }

item, mobile = store("item"), store("mobile")
npc = mobile

function mobile.get(who, name) return engine("eval", "target." .. name, serial(who)) end
function mobile.has(who, status) return engine("eval", "target.has." .. status, serial(who)) ~= 0 end
function mobile.is_alive(who) return engine("alive", serial(who)) end
function mobile.message(who, text) engine("apply", { kind = "message", text = text }, serial(who)) end

function mobile.message_cliloc(who, number)
  engine("apply", { kind = "message", text = "", cliloc = number }, serial(who))
end

world = {
  now = function() return engine("now") // 1000 end,
  now_ms = function() return engine("now") end,
  mobiles_near = function(place, radius, who) return engine("near", place, radius, who) end,
  in_sight = function(from, to) return engine("sight", from, to) end,
  get_prop = function(key) return engine("get", "world", 0, key) end,
  set_prop = function(key, value) return engine("set", "world", 0, key, value) end,
}

timer = {
  start = function(name, seconds, on) engine("start", name, optional(on), seconds) end,
  cancel = function(name, on) return engine("cancel", name, optional(on)) end,
  remaining = function(name, on) return engine("remaining", name, optional(on)) end,
}

cliloc = {
  TOO_FAR = 500446,
  CANNOT_SEE = 500237,
  DEAD = 1019048,
  IN_BACKPACK = 1062334,
  USE_ON_WHAT = 1010018,
  NOT_CARRIED = 1042010,
}

function math.random(low, high)
  if low == nil then return engine("random") end
  if high == nil then low, high = 1, low end
  low, high = tointeger(low), tointeger(high)
  if not (low and high and low <= high) then error("bad argument to 'random' (interval is empty)") end
  return engine("random", low, high)
end

return function(at_hand, action, ...)
  engine = at_hand
  local ok, result = xpcall(action, explain, ...)
  if not ok then error(result, 0) end
  return result
end
