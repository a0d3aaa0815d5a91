//! Drawing from loot lists and NPC lists, and the exact chance of each line.
//!
//! A list is drawn by its written weights, unless the pack follows UOX3. That server picks a line
//! by weight and then picks again, evenly, among that line and every later line of the same weight,
//! so the last lines come up far more often than their weights say.

use foldhash::HashMap;
use spellwright_schema::{Id, Item, Loot, LootEntry, Mobile, NpcEntry, NpcList, Pack};

use crate::dice::Dice;

/// Splicing stops after this many lines, since lists that splice each other grow exponentially.
const MOST_SPLICED_LINES: usize = 65_536;
/// A draw follows this many nested lists at most, so that a cycle cannot hang it.
pub(super) const MOST_NESTED_DRAWS: usize = 64;

/// A pack's loot lists and NPC lists, as the server that the pack follows draws from them.
pub struct Lists<'a> {
    follows_uox3: bool,
    loots: HashMap<&'a str, &'a Loot>,
    npc_lists: HashMap<&'a str, &'a NpcList>,
    /// The lists that were `[ITEMLIST name]` sections, by that name in lower case.
    item_lists: HashMap<String, &'a Loot>,
}

/// The lines of one list, ready to be drawn from.
pub struct Draw<'a, T> {
    lines: Vec<(&'a T, u32)>,
    /// Whether UOX3's second pick follows the pick by weight.
    picks_again: bool,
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
        let (mut lines, mut spliced_lines) = (Vec::new(), 0);
        let mut waiting: Vec<&NpcEntry> = list.entries.iter().rev().collect();
        while let Some(entry) = waiting.pop() {
            let splices = entry.spliced && spliced_lines < MOST_SPLICED_LINES;
            match entry
                .npc_list_id
                .as_deref()
                .filter(|_| splices)
                .and_then(|id| self.npc_lists.get(id))
            {
                Some(inner) => {
                    spliced_lines += inner.entries.len();
                    waiting.extend(inner.entries.iter().rev());
                }
                None => lines.push((entry, entry.weight.unwrap_or(1))),
            }
        }
        Draw { lines, picks_again: self.follows_uox3 }
    }

    /// Draws from an NPC list and the lists that it nests. A blank line gives `None`.
    pub(super) fn draw_mobile(&self, list: &str, dice: &mut Dice) -> Option<&'a Id<Mobile>> {
        let mut list = *self.npc_lists.get(list)?;
        for _ in 0..MOST_NESTED_DRAWS {
            let entry = self.npcs(list).roll(dice)?;
            let Some(inner) = entry.npc_list_id.as_deref() else { return entry.mobile_id.as_ref() };
            list = self.npc_lists.get(inner)?;
        }
        None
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

impl<'a, T> Draw<'a, T> {
    /// Each line in order, with the exact chance that one draw gives it.
    pub fn chances(&self) -> Vec<(f64, &'a T)> {
        let total = self.lines.iter().map(|&(_, weight)| f64::from(weight)).sum::<f64>().max(1.0);
        // For each weight: how many of its lines are still to come, and the sum of the chances that
        // the second pick has of any one of them, over the lines of that weight so far.
        let mut same_weight: HashMap<u32, (f64, f64)> = HashMap::default();
        self.lines.iter().for_each(|&(_, weight)| same_weight.entry(weight).or_default().0 += 1.0);
        let chance = |&(line, weight): &(&'a T, u32)| {
            let (remaining, reached) = same_weight.entry(weight).or_default();
            *reached += 1.0 / *remaining;
            *remaining -= 1.0;
            (f64::from(weight) / total * if self.picks_again { *reached } else { 1.0 }, line)
        };
        self.lines.iter().map(chance).collect()
    }

    fn roll(&self, dice: &mut Dice) -> Option<&'a T> {
        let weights: Vec<(usize, u32)> = self.lines.iter().map(|line| line.1).enumerate().collect();
        let later = self.lines.get(dice.weighted(&weights)?..)?;
        let &(first, weight) = later.first()?;
        if !self.picks_again {
            return Some(first);
        }
        let same_weight: Vec<_> = later.iter().filter(|line| line.1 == weight).collect();
        dice.pick(&same_weight).map(|line| line.0)
    }
}
