//! Drawing from loot lists and NPC lists, and the exact chance of each line.

use foldhash::HashMap;
use spellwright_schema::{Id, Item, Loot, LootEntry, Mobile, NpcEntry, NpcList, Pack};

use crate::dice::Dice;
use crate::draw::{self, Draw, MOST_NESTED_DRAWS};

/// A pack's loot lists and NPC lists, as the server that the pack follows draws from them.
pub struct Lists<'a> {
    follows_uox3: bool,
    loots: HashMap<&'a str, &'a Loot>,
    npc_lists: HashMap<&'a str, &'a NpcList>,
    /// The lists that were `[ITEMLIST name]` sections, by that name in lower case.
    item_lists: HashMap<String, &'a Loot>,
}

/// The name in a list's source header, if that header is of this kind, such as `ITEMLIST`.
fn name_in_header(list: &Loot, kind: &str) -> Option<String> {
    let (word, name) = list.origin.section.split_once(' ')?;
    word.eq_ignore_ascii_case(kind).then(|| name.trim().to_lowercase())
}

impl<'a> Lists<'a> {
    /// Indexes a pack's lists.
    pub fn new(pack: &'a Pack) -> Self {
        let loots = pack.loots.iter().rev();
        Self {
            follows_uox3: pack.follows_uox3(),
            loots: loots.clone().map(|list| (list.id.as_str(), list)).collect(),
            npc_lists: pack.npc_lists.iter().rev().map(|list| (list.id.as_str(), list)).collect(),
            item_lists: loots
                .filter_map(|list| Some((name_in_header(list, "ITEMLIST")?, list)))
                .collect(),
        }
    }

    /// The list that UOX3 knows as `[ITEMLIST name]`.
    pub fn item_list(&self, name: &str) -> Option<&'a Loot> {
        self.item_lists.get(&name.trim().to_lowercase()).copied()
    }

    /// The draw from a loot list. UOX3 draws evenly from one that has no weights at all.
    pub fn loot<'l>(&self, list: &'l Loot) -> Draw<'l, LootEntry> {
        let has_weights = list.entries.iter().any(|entry| entry.weight.is_some());
        Draw {
            lines: list.entries.iter().map(|entry| (entry, entry.weight.unwrap_or(1))).collect(),
            picks_again: self.follows_uox3 && has_weights,
        }
    }

    /// The list that a line of a loot list leads to. UOX3 looks `LOOTLIST=gems,2` up as
    /// `[ITEMLIST gems,2]`, so there such a line usually leads to nothing.
    pub fn nested(&self, entry: &LootEntry) -> Option<&'a Loot> {
        let named = *self.loots.get(entry.loot_template_id.as_deref()?)?;
        match name_in_header(named, "LOOTLIST").filter(|_| self.follows_uox3) {
            Some(name) => self.item_lists.get(&name).copied().filter(|_| entry.amount.is_none()),
            None => Some(named),
        }
    }

    /// The draw from an NPC list, with the lines of each spliced list in its place.
    pub fn npcs(&self, list: &'a NpcList) -> Draw<'a, NpcEntry> {
        Draw::of_npcs(list, self.follows_uox3, |id| self.npc_lists.get(id).copied())
    }

    /// Draws from an NPC list and the lists that it nests. A blank line gives `None`.
    pub(super) fn draw_mobile(&self, list: &str, dice: &mut Dice) -> Option<&'a Id<Mobile>> {
        draw::mobile(list, self.follows_uox3, |id| self.npc_lists.get(id).copied(), dice)
    }

    /// The same for a loot list.
    pub(super) fn draw_item(&self, list: &str, dice: &mut Dice) -> Option<&'a Id<Item>> {
        let mut list = *self.loots.get(list)?;
        for _ in 0..MOST_NESTED_DRAWS {
            let entry = self.loot(list).roll(dice)?;
            let Some(inner) = self.nested(entry) else { return entry.item_id.as_ref() };
            list = inner;
        }
        None
    }
}
