//! One draw from a list.
//!
//! A list is drawn by its written weights, unless the pack follows UOX3. That server picks a line
//! by weight and then picks again, evenly, among that line and every later line of the same weight,
//! so the last lines come up far more often than their weights say.

use foldhash::HashMap;
use spellwright_schema::{Id, Mobile, NpcEntry, NpcList};

use crate::dice::Dice;

/// Splicing stops after this many lines, since lists that splice each other grow exponentially.
const MOST_SPLICED_LINES: usize = 65_536;
/// A draw follows this many nested lists at most, so that a cycle cannot hang it.
pub(crate) const MOST_NESTED_DRAWS: usize = 64;

/// The lines of one list, ready to be drawn from.
pub struct Draw<'a, T> {
    pub(crate) lines: Vec<(&'a T, u32)>,
    /// Whether UOX3's second pick follows the pick by weight.
    pub(crate) picks_again: bool,
}

/// Draws from an NPC list and the lists that it nests, which `find` looks up by id. A blank line
/// gives `None`.
pub(crate) fn mobile<'a>(
    list: &str,
    follows_uox3: bool,
    find: impl Fn(&str) -> Option<&'a NpcList>,
    dice: &mut Dice,
) -> Option<&'a Id<Mobile>> {
    let mut list = find(list)?;
    for _ in 0..MOST_NESTED_DRAWS {
        let entry = Draw::of_npcs(list, follows_uox3, &find).roll(dice)?;
        let Some(inner) = entry.npc_list_id.as_deref() else { return entry.mobile_id.as_ref() };
        list = find(inner)?;
    }
    None
}

impl<'a> Draw<'a, NpcEntry> {
    /// The draw from an NPC list, with the lines of each spliced list in its place.
    pub(crate) fn of_npcs(
        list: &'a NpcList,
        follows_uox3: bool,
        find: impl Fn(&str) -> Option<&'a NpcList>,
    ) -> Self {
        let (mut lines, mut spliced_lines) = (Vec::new(), 0);
        let mut waiting: Vec<&NpcEntry> = list.entries.iter().rev().collect();
        while let Some(entry) = waiting.pop() {
            let splices = entry.spliced && spliced_lines < MOST_SPLICED_LINES;
            match entry.npc_list_id.as_deref().filter(|_| splices).and_then(&find) {
                Some(inner) => {
                    spliced_lines += inner.entries.len();
                    waiting.extend(inner.entries.iter().rev());
                }
                None => lines.push((entry, entry.weight.unwrap_or(1))),
            }
        }
        Self { lines, picks_again: follows_uox3 }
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

    pub(crate) fn roll(&self, dice: &mut Dice) -> Option<&'a T> {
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
