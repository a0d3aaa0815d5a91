//! What the server knows of a spell by its number alone: its name and its scroll.

use foldhash::{HashMap, HashSet};
use spellwright_schema::internal::slug;
use spellwright_schema::{Id, Item, Pack};

use crate::presets::classic_spell;
use crate::uox3::table::Shard;

const FIRST_SPELL_NAME: u32 = 592;
const LAST_MAGERY_SPELL: u16 = 64;

/// Gives each spell a name, a unique key and the shard's scroll for it.
pub(super) fn complete(pack: &mut Pack, shard: Shard<'_>) {
    if pack.spells.is_empty() {
        return;
    }
    // For each short id, the item that has it, or else the first with its graphic.
    let mut supplies: HashMap<&Id<Item>, &Id<Item>> = HashMap::default();
    for item in &pack.items {
        for short in item.item_id.iter().filter_map(|graphic| shard.short_ids.id_of(*graphic)) {
            if item.id == *short || !supplies.contains_key(short) {
                supplies.insert(short, &item.id);
            }
        }
    }
    let mut keys = HashSet::default();
    for spell in &mut pack.spells {
        let id = spell.id.unwrap_or_default();
        let classic = classic_spell(spell).ok().flatten().filter(|_| id <= LAST_MAGERY_SPELL);
        if let Some(classic) = classic.filter(|_| spell.name.is_empty()) {
            let entry = FIRST_SPELL_NAME + u32::from(id);
            let named = shard.context.dictionary.and_then(|all| all.get(&entry).copied());
            spell.name = named.unwrap_or(&classic.name).into();
        }
        let key = key_of(&spell.name).unwrap_or_else(|| format!("spell_{id}"));
        spell.key = Id::new(if keys.insert(key.clone()) { key } else { format!("{key}_{id}") });
        let usual = classic.and_then(|classic| classic.scroll.as_ref());
        spell.scroll = usual.map(|usual| supplies.get(usual).copied().unwrap_or(usual).clone());
    }
}

fn key_of(name: &str) -> Option<String> {
    match slug(name).as_str() {
        "" => None,
        "reactive_armour" => Some("reactive_armor".into()),
        "flamestrike" => Some("flame_strike".into()),
        key => Some(key.into()),
    }
}
