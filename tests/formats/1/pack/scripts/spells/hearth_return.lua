local cooldown = require("common.cooldown")

hearth_return = {}

function hearth_return.check(caster)
  local left = cooldown.remaining(mobile, caster, "hearth_return.next")
  if left > 0 then return "The hearth is cold for " .. left .. " more seconds." end
end

function hearth_return.cast(caster)
  cooldown.start(mobile, caster, "hearth_return.next", 600)
  mobile.set_prop(caster, "hearth_return.hits", mobile.get(caster, "hits"))
  timer.start("restore", 10)
end

function hearth_return.restore(caster)
  local lost = mobile.get_prop(caster, "hearth_return.hits") - mobile.get(caster, "hits")
  spell.apply({ kind = "heal", amount = lost })
  mobile.set_prop(caster, "hearth_return.hits", nil)
end
