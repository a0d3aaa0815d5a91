//! Which of Moongate's scripts does what a UOX3 server does by AI, type, script or graphic.

use spellwright_schema::{Ai, Item, Legacy, Mobile, Notoriety, ServerScripts};

use super::weapons::weapon_type;
use super::{Context, Draft};
use crate::moongate::limits::is_identifier;
use crate::uox3::was_read_from_uox3;

/// The creatures that run Moongate's `monster` script, whatever their `NPCAI`.
#[rustfmt::skip]
const MONSTERS: [&str; 12] = [
    "skeleton", "zombie", "ghoul", "headless", "wraith", "spectre", "lich", "airele_summon",
    "earthele_summon", "firele_summon", "waterele_summon", "daemon_summon",
];

/// Moongate's scripts for mobiles that stand for a behaviour of UOX3.
pub(in crate::moongate) const BEHAVIOURS: [&str; 8] = [
    "monster",
    "guard",
    "animal",
    "scared_animal",
    "banker",
    "healer",
    "stablemaster",
    "shopkeeper",
];

/// UOX3's stock scripts: the number, the file, and Moongate's script for the same.
const BY_SCRIPT: [(u16, &str, &str); 3] =
    [(500, "lights.js", "light"), (4050, "mining.js", "pickaxe"), (5009, "sword.js", "blade")];

const INVULNERABLE: u32 = 0x4;

/// The numbers of a UOX3 tag that the pack has no field for.
pub(super) fn kept_numbers<'a>(legacy: &'a Legacy, tag: &str) -> impl Iterator<Item = u32> + 'a {
    let number = |text: &str| match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        None => text.parse().ok(),
    };
    legacy.get(tag).iter().flat_map(|text| text.split_whitespace()).filter_map(number)
}

/// Writes `script_id`, unless the target is known to lack that script.
fn put(to: &mut Draft, folder: &str, script: &str, is_derived: bool, context: &Context<'_>) {
    let is_missing = context.target.and_then(|it| it.has_script(folder, script)) == Some(false);
    if (is_derived && is_missing) || !(script.is_empty() || is_identifier(script)) {
        to.lose("script_id", format!("Moongate has no script `{script}`"));
    } else {
        to.put("script_id", Some(script));
    }
}

/// Takes a resolved mobile's behaviour, and writes its `script_id` and `notoriety`.
pub(super) fn of_mobile(to: &mut Draft, mobile: &mut Mobile, context: &Context<'_>) {
    let is_from_uox3 = was_read_from_uox3(mobile);
    let (stated, ai) = (mobile.script_id.take(), mobile.ai.take());
    let is_vendor = mobile.shopkeeper.take() == Some(true);
    let is_theirs =
        |it: &str| context.target.and_then(|root| root.has_script("mobiles", it)) == Some(true);
    let script = match stated.as_deref() {
        _ if is_from_uox3 && MONSTERS.contains(&mobile.id.as_str()) => Some("monster"),
        Some("evil_healer") => Some("healer"),
        Some(own)
            if BEHAVIOURS.contains(&own) || is_theirs(own) || Ai::of_script(own).is_none() =>
        {
            Some(own)
        }
        _ if is_vendor => Some("shopkeeper"),
        // A mobile with no script stands still, which is what `idle` means.
        Some("idle") => None,
        _ => {
            ai.into_iter()
                .for_each(|ai| to.lose("script_id", format!("Moongate has no script for `{ai}`")));
            None
        }
    };
    if let Some(script) = script.filter(|script| !script.is_empty()) {
        put(to, "mobiles", script, is_from_uox3, context);
    }

    let has_flag = mobile.privileges.is_some_and(|bits| bits & INVULNERABLE != 0);
    mobile.privileges =
        mobile.privileges.map(|bits| bits & !INVULNERABLE).filter(|bits| *bits != 0);
    let serves_the_town =
        matches!(script, Some("shopkeeper" | "banker" | "guard" | "stablemaster"));
    let notoriety = mobile.notoriety.take();
    let is_protected = is_from_uox3 && serves_the_town && notoriety != Some(Notoriety::Murderer);
    to.put(
        "notoriety",
        if has_flag || is_protected { Some(Notoriety::Invulnerable) } else { notoriety },
    );
}

/// Takes a resolved item's type and scripts, and writes its `script_id`.
pub(super) fn of_item(
    to: &mut Draft,
    item: &mut Item,
    registered: &ServerScripts<'_>,
    context: &Context<'_>,
) {
    if let Some(stated) = item.script_id.take() {
        return put(to, "items", &stated, false, context);
    }
    let by_script = by_script(item, registered);
    let Some(script) = by_script.map(|(_, script)| script).or_else(|| by_type_or_graphic(item))
    else {
        return;
    };
    put(to, "items", script, true, context);
    item.item_type = None;
    item.scripts.retain(|number| by_script.is_some_and(|(mapped, _)| mapped != *number));
}

/// Gives an item of a format 1 pack the type and scripts that it has under `legacy`.
pub(super) fn take_kept_behaviour(item: &mut Item) {
    let short = |number: u32| u16::try_from(number).ok();
    item.item_type = item.item_type.or(kept_numbers(&item.legacy, "TYPE").last().and_then(short));
    item.scripts.extend(kept_numbers(&item.legacy, "SCRIPT").filter_map(short));
    ["TYPE", "SCRIPT"].into_iter().for_each(|tag| item.legacy.remove(tag));
}

/// The number of the item's UOX3 script that Moongate has too, and Moongate's name for it.
fn by_script(item: &Item, registered: &ServerScripts<'_>) -> Option<(u16, &'static str)> {
    let associated =
        registered.of_item(item).into_iter().filter_map(|script| script.id.parse().ok());
    let is_weapon = item.item_id.first().is_some_and(|graphic| weapon_type(*graphic).is_some());
    item.scripts.iter().copied().chain(associated).find_map(|number| {
        let path = registered.get(number).and_then(|script| script.path.as_deref());
        let file = path.and_then(|path| path.rsplit('/').next());
        let is_it = |row: &&(u16, &str, &str)| {
            file.map_or(row.0 == number, |file| file.eq_ignore_ascii_case(row.1))
        };
        let &(.., script) = BY_SCRIPT.iter().find(is_it)?;
        (script != "blade" || (is_weapon && item.item_type != Some(AXE)))
            .then_some((number, script))
    })
}

const FOOD: u16 = 14;
const POTION: u16 = 19;
const DRINK: u16 = 105;
const DYES: u16 = 208;
const AXE: u16 = 216;

fn by_type_or_graphic(item: &Item) -> Option<&'static str> {
    let graphic = item.item_id.first().filter(|_| was_read_from_uox3(item)).map_or(0, |it| it.0);
    let is_mapmakers = item.origin.section.to_lowercase().contains("mapmaker");
    Some(match (item.item_type, graphic) {
        (Some(FOOD), _) => "food",
        (Some(DRINK), _) => "drink",
        (Some(AXE), _) => "axe",
        (Some(DYES), _) => "dyes",
        (Some(POTION), 0x0F0D) => "explosion_potion",
        (Some(POTION), 0x0F06..=0x0F0C) => "potion",
        (_, 0x13E3 | 0x13E4 | 0x0FB4 | 0x0FB5 | 0x0FBB | 0x0FBC) => "smithing_tool",
        (_, 0x1EB8..=0x1EBC) => "tinkering_tool",
        (_, 0x1026..=0x1029 | 0x102C | 0x102D | 0x1030..=0x1035 | 0x10E4..=0x10E6) => {
            "carpentry_tool"
        }
        (_, 0x0F9D) => "tailoring_tool",
        (_, 0x1022 | 0x1023) => "fletching_tool",
        (_, 0x097F | 0x09E2 | 0x103E | 0x1043) => "cooking_tool",
        (_, 0x0E9B) => "alchemy_tool",
        (_, 0x0FBF | 0x0FC0) if is_mapmakers => "cartography_tool",
        (_, 0x0FBF | 0x0FC0) => "inscription_tool",
        (_, 0x14EB | 0x14EC) => "map_item",
        (_, 0x19B7..=0x19BA) => "ore",
        (_, 0x0FAB) => "dye_tub",
        (_, 0x0E21) => "bandage",
        (_, 0x14FB..=0x14FE) => "lockpick",
        (_, 0x0DBF | 0x0DC0) => "fishing_pole",
        (_, 0x1F2D..=0x1F6C | 0x2260..=0x2270) => "spell_scroll",
        (_, 0x0EFA | 0x2253) => "spellbook",
        _ => return None,
    })
}
