-- Picks from lists, on the engine's seed unless a function `roll` is given.
local random = {}

local MOST_WEIGHT = 2147483647

local function expect(holds, what)
  if not holds then error("random: " .. what) end
end

local function whole(value)
  return type(value) == "number" and math.tointeger(value)
end

local function size_of(list)
  expect(type(list) == "table", "the list must be a table")
  local size = 0
  for key in pairs(list) do
    size = size + 1
    expect(key == size, "the list must have the keys 1, 2, 3 … and no others")
  end
  return size
end

local function roller(roll)
  expect(roll == nil or type(roll) == "function", "roll must be a function")
  return roll or math.random
end

local function draw(count, roll)
  local drawn = whole(roll(count))
  expect(drawn and drawn >= 1 and drawn <= count, "roll must give an integer from 1 to the count")
  return drawn
end

function random.choice(list, roll)
  local size, rolled = size_of(list), roller(roll)
  if size == 0 then return nil end
  return list[draw(size, rolled)]
end

function random.chance(probability, roll)
  expect(type(probability) == "number" and probability >= 0 and probability <= 1, "the probability must be from 0 to 1")
  roll = roller(roll)
  if probability == 0 or probability == 1 then return probability == 1 end
  local drawn = roll()
  expect(type(drawn) == "number" and drawn >= 0 and drawn < 1, "roll must give a number from 0 up to 1")
  return drawn < probability
end

function random.weighted(entries, roll)
  local size, rolled, total = size_of(entries), roller(roll), 0
  for index = 1, size do
    local entry = entries[index]
    expect(type(entry) == "table" and entry.value ~= nil, "each entry needs a value")
    local weight = whole(entry.weight)
    expect(weight and weight >= 0, "a weight must be an integer, 0 or more")
    expect(weight <= MOST_WEIGHT - total, "the weights add up to more than " .. MOST_WEIGHT)
    total = total + weight
  end
  if total == 0 then return nil end
  local left = draw(total, rolled)
  for index = 1, size do
    left = left - entries[index].weight
    if left <= 0 then return entries[index].value end
  end
end

return random
