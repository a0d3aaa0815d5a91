ricochet = {}

local MOST_VICTIMS, REACH = 4, 4

local function nearest_foe(from, burnt)
  for radius = 0, REACH do
    for _, foe in ipairs(world.mobiles_near(from, radius, "foes")) do
      if not burnt[foe] and world.in_sight(from, mobile.position(foe)) then return foe end
    end
  end
end

function ricochet.cast(caster, target)
  local victim, burnt = target.serial, {}
  for _ = 1, MOST_VICTIMS do
    local place = mobile.position(victim)
    spell.run_effects(victim)
    burnt[victim] = true
    victim = nearest_foe(place, burnt)
    if not victim then return end
  end
end
