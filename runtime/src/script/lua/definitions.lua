---@meta
-- Spellwright's script API, for the Lua language server. Name this file's folder in `workspace.library`.

---@class Place
---@field map integer
---@field x integer
---@field y integer
---@field z integer

---What a spell is aimed at. A location is also a Place.
---@class Target: Place
---@field kind "mobile"|"item"|"location"|"none"
---@field serial? integer

---@class Info
---@field key string
---@field name string
---@field system string
---@field school? string
---@field id? integer
---@field circle? integer
---@field level? integer
---@field harmful boolean
---@field scroll boolean Whether it is read from a scroll.
---@field reflected boolean Whether it was turned back, so that the caster is its target.

---The table that a spell's script defines.
---@class Spell
---@field check? fun(caster: integer, target: Target, info: Info): integer|string|nil
---@field cast fun(caster: integer, target: Target, info: Info)

---@alias Who integer|Target
---@alias Prop boolean|number|string|nil

spell = {}

---Runs an effect, or a list of them, written as in spells.toml.
---@param effects table
---@param on? Who Their target; the spell's without it.
function spell.apply(effects, on) end

---Runs the effects that the spell has in spells.toml.
---@param on? Who
function spell.run_effects(on) end

---Works a formula out exactly.
---@param formula string
---@param on? Who Its `target`.
---@return number
function spell.eval(formula, on) end

dice = {}

---@param formula string Such as "2d6 + 1".
---@return number
function dice.roll(formula) end

mobile = {}

---What a formula reads as `target.NAME`: hits, magery, level and so on.
---@param who Who
---@param name string
---@return number
function mobile.get(who, name) end

---@param who Who
---@param status string
---@return boolean
function mobile.has(who, status) end

---@param who Who
---@return boolean
function mobile.is_alive(who) end

---@param who Who
---@return Place?
function mobile.position(who) end

---@param who Who
---@param text string
function mobile.message(who, text) end

---@param who Who
---@param number integer
function mobile.message_cliloc(who, number) end

---@param who Who
---@param key string
---@return Prop
function mobile.get_prop(who, key) end

---Keeps a value in the engine's save; nil removes it.
---@param who Who
---@param key string
---@param value Prop
---@return boolean stored False if there is no such mobile.
function mobile.set_prop(who, key, value) end

npc = mobile

item = {}

---@param what Who
---@return Place?
function item.position(what) end

---@param what Who
---@param key string
---@return Prop
function item.get_prop(what, key) end

---@param what Who
---@param key string
---@param value Prop
---@return boolean stored
function item.set_prop(what, key, value) end

world = {}

---@return integer seconds On the engine's clock.
function world.now() end

---@return integer milliseconds
function world.now_ms() end

---@param place Place
---@param radius integer
---@param who? "living"|"foes"|"foes_and_caster"|"all_but_party"|"summons"|"hidden"|"ghosts"
---@return integer[] serials In rising order.
function world.mobiles_near(place, radius, who) end

---@param from Place
---@param to Place
---@return boolean
function world.in_sight(from, to) end

---@param key string
---@return Prop
function world.get_prop(key) end

---@param key string
---@param value Prop
function world.set_prop(key, value) end

timer = {}

---Calls the spell's function `name` later, as `cast` is called. It replaces this caster's timer of
---that name on that target.
---@param name string
---@param seconds number
---@param on? Who
function timer.start(name, seconds, on) end

---@param name string
---@param on? Who
---@return boolean was_running
function timer.cancel(name, on) end

---@param name string
---@param on? Who
---@return number? seconds
function timer.remaining(name, on) end

cliloc = {
  TOO_FAR = 500446,
  CANNOT_SEE = 500237,
  DEAD = 1019048,
  IN_BACKPACK = 1062334,
  USE_ON_WHAT = 1010018,
  NOT_CARRIED = 1042010,
}
