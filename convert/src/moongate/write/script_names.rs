//! The names of Moongate's scripts for what a UOX3 server does by type, script number or graphic.

use std::borrow::Cow;

use spellwright_schema::{Ai, Item, Mobile};

use crate::uox3::{ItemBehaviour, was_read_from_uox3};

/// The creatures that run Moongate's `monster` script, whatever their `NPCAI`.
#[rustfmt::skip]
const MONSTERS: [&str; 12] = [
    "skeleton", "zombie", "ghoul", "headless", "wraith", "spectre", "lich", "airele_summon",
    "earthele_summon", "firele_summon", "waterele_summon", "daemon_summon",
];

/// The numbers of UOX3's stock scripts for lights, mining and swords.
const BY_SCRIPT: [(i64, &str); 3] = [(500, "light"), (4050, "pickaxe"), (5009, "blade")];

/// The mobiles, with `monster` as the script of those that have it in Moongate.
pub(super) fn for_mobiles(mobiles: &[Mobile]) -> Cow<'_, [Mobile]> {
    let mut named = Cow::Borrowed(mobiles);
    for (at, npc) in mobiles.iter().enumerate() {
        let inherits = npc.base_id.is_some() || npc.variants.len() + npc.mixins.len() > 0;
        let own_ai = npc.ai.or_else(|| Ai::of_script(npc.script_id.as_deref()?));
        let is_unset = npc.script_id.is_none() && !inherits;
        if MONSTERS.contains(&npc.id.as_str())
            && was_read_from_uox3(npc)
            && (own_ai.is_some() || is_unset)
        {
            let npc = &mut named.to_mut()[at];
            (npc.ai, npc.script_id) = (own_ai, Some("monster".into()));
        }
    }
    named
}

/// The items, with a script for each from UOX3 that names none and whose own tags suggest one.
pub(super) fn for_items(items: &[Item]) -> Cow<'_, [Item]> {
    let mut named = Cow::Borrowed(items);
    for (at, item) in items.iter().enumerate().filter(|(_, item)| item.script_id.is_none()) {
        if let Some(script) = script_of(item) {
            named.to_mut()[at].script_id = Some(script.into());
        }
    }
    named
}

fn script_of(item: &Item) -> Option<&'static str> {
    let ItemBehaviour { scripts, item_type } = ItemBehaviour::of(item)?;
    if let Some((_, name)) = BY_SCRIPT.iter().find(|(number, _)| scripts.contains(number)) {
        return Some(name);
    }
    Some(match (item_type, item.item_id.first().map_or(0, |graphic| graphic.0)) {
        (Some(14), _) => "food",
        (Some(105), _) => "drink",
        (Some(216), _) => "axe",
        (_, 0x13E3 | 0x13E4 | 0x0FB4 | 0x0FB5 | 0x0FBB | 0x0FBC) => "smithing_tool",
        (_, 0x1EB8 | 0x1EB9 | 0x1EBC) => "tinkering_tool",
        (_, 0x1028..=0x102A | 0x102C..=0x1035 | 0x10E4..=0x10E7) => "carpentry_tool",
        (_, 0x0F9D) => "tailoring_tool",
        (_, 0x1022 | 0x1023) => "fletching_tool",
        (_, 0x097F | 0x09E2 | 0x103E | 0x1043) => "cooking_tool",
        (_, 0x0FBF | 0x0FC0) => "inscription_tool",
        (Some(208), _) => "dyes",
        (_, 0x19B7..=0x19BA) => "ore",
        (_, 0x0FAB) => "dye_tub",
        (Some(19), _) => "potion",
        (_, 0x1F2D..=0x1F6C | 0x2260..=0x2270) => "spell_scroll",
        (_, 0x0EFA | 0x2253) => "spellbook",
        _ => return None,
    })
}
