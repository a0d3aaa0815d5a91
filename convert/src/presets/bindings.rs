//! Giving a source's own potions, ankhs and healers the spells of the `everyday` preset.

use std::collections::BTreeMap;

use serde::Deserialize;
use spellwright_schema::{
    Ai, Graphic, Id, InputError, Item, Mobile, ObjectMagic, Spell, Templates,
};

use crate::Reading;
use crate::report::Importance;
use crate::uox3::Integer;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Bindings {
    item: Vec<ItemBinding>,
    mobile: Vec<MobileBinding>,
}

/// The items that get a spell: those for which all that is given holds.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ItemBinding {
    spell: Id<Spell>,
    id: Option<Id<Item>>,
    item_type: Option<u16>,
    morey: Option<i64>,
    morez: Option<i64>,
    graphics: Option<Vec<Graphic>>,
    script_id: Option<Box<str>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MobileBinding {
    spell: Id<Spell>,
    ai: Ai,
    #[serde(default)]
    id_prefix: String,
}

impl ItemBinding {
    fn fits(&self, item: &Item) -> bool {
        let has_tag = |tag, wanted: Option<i64>| {
            let value = || Some(Integer::read(item.legacy.get(tag).last()?, true)?.value);
            wanted.is_none() || value() == wanted
        };
        // A UOX3 item's type says what it does, whatever it is called.
        self.id.as_ref().is_none_or(|id| item.item_type.is_none() && *id == item.id)
            && (self.item_type.is_none() || self.item_type == item.item_type)
            && (self.script_id.is_none() || self.script_id == item.script_id)
            && (self.graphics.as_ref())
                .is_none_or(|all| item.item_id.first().is_some_and(|it| all.contains(it)))
            && has_tag("MOREY", self.morey)
            && has_tag("MOREZ", self.morez)
    }
}

impl MobileBinding {
    fn fits(&self, mobile: &Mobile) -> bool {
        mobile.ai == Some(self.ai) && mobile.id.starts_with(&self.id_prefix)
    }
}

/// Sets `magic` and `offers` on the templates that have none, and reports how many got each spell.
pub(super) fn apply(reading: &mut Reading) -> Result<(), InputError> {
    let bindings: Bindings = toml::from_str(include_str!("bindings.toml"))
        .map_err(|fault| InputError::Unusable(format!("the everyday preset is faulty: {fault}")))?;
    let (pack, mut counts) = (&mut reading.pack, BTreeMap::<&str, usize>::new());
    let resolved = Templates::new(&pack.items).resolve_all();
    for (item, whole) in pack.items.iter_mut().zip(resolved).filter(|(_, it)| it.magic.is_none()) {
        if let Some(binding) = bindings.item.iter().find(|binding| binding.fits(&whole)) {
            item.magic = Some(Box::new(ObjectMagic::of(binding.spell.clone())));
            *counts.entry(binding.spell.as_str()).or_default() += 1;
        }
    }
    let resolved = Templates::new(&pack.mobiles).resolve_all();
    let mobiles = pack.mobiles.iter_mut().zip(resolved);
    for (mobile, whole) in mobiles.filter(|(_, it)| it.offers.is_none()) {
        if let Some(binding) = bindings.mobile.iter().find(|binding| binding.fits(&whole)) {
            mobile.offers = Some(binding.spell.clone());
            *counts.entry(binding.spell.as_str()).or_default() += 1;
        }
    }
    reading.report.table(
        Importance::Decision,
        "Given everyday magic",
        "These follow Moongate's rules and our defaults, not the source's own scripts.",
        ["Spell", "Templates"],
        counts.into_iter().map(|(spell, count)| [spell.to_owned(), count.to_string()]),
    );
    Ok(())
}
