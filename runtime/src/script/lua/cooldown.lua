-- Deadlines on the engine's clock, kept in a store: `mobile`, `item`, `npc` or cooldown.memory().
local cooldown = {}

local function is_finite(value)
  return type(value) == "number" and value > -math.huge and value < math.huge
end

local function expect(holds, what)
  if not holds then error("cooldown: " .. what) end
end

local function check_slot(store, serial, key)
  expect(type(store) == "table" and store.get_prop and store.set_prop, "the store must be mobile, item, npc or a memory")
  local whole = type(serial) == "number" and math.tointeger(serial)
  expect(whole and whole >= 1 and whole <= 0xFFFFFFFF, "the serial must be a positive 32-bit integer")
  expect(type(key) == "string" and key:find("%S"), "the key must be a text that is not blank")
  return whole
end

local function clock(now)
  if now == nil then return world.now() end
  expect(is_finite(now), "now must be a finite number")
  return now
end

function cooldown.remaining(store, serial, key, now)
  serial, now = check_slot(store, serial, key), clock(now)
  local deadline = store.get_prop(serial, key)
  return is_finite(deadline) and math.max(0, deadline - now) or 0
end

function cooldown.ready(store, serial, key, now)
  return cooldown.remaining(store, serial, key, now) == 0
end

function cooldown.start(store, serial, key, seconds, now)
  serial, now = check_slot(store, serial, key), clock(now)
  expect(is_finite(seconds) and seconds >= 0, "the seconds must be finite and not negative")
  expect(is_finite(now + seconds) and now + seconds >= now, "the deadline is too far off")
  return store.set_prop(serial, key, now + seconds) == true
end

function cooldown.clear(store, serial, key)
  return store.set_prop(check_slot(store, serial, key), key, nil) == true
end

function cooldown.memory()
  local values = {}
  return {
    get_prop = function(serial, key) return values[serial .. ":" .. key] end,
    set_prop = function(serial, key, value)
      values[serial .. ":" .. key] = value
      return true
    end,
  }
end

return cooldown
