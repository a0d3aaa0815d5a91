scripted = {}

---@param caster integer
function scripted.cast(caster)
  local amount = mobile.get(caster, "rage") + mobile.get(caster, "druidism")
  spell.apply({ kind = "damage", amount = amount, element = "holy", direct = true })
  spell.apply({ kind = "drain", pool = "rage", amount = 4 }, caster)
end
