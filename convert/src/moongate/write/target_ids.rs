//! Finding a pack's items in the root that it goes onto, whichever style of id that root uses.

use foldhash::{HashMap, HashSet};
use spellwright_schema::{Graphic, Item};

use super::is_from_preset;
use super::target::{Target, TargetItem};
use crate::moongate::names::{UniqueNames, graphic_and_name, item_stem, without_graphic};

/// A sign that two items of one graphic are the same item, strongest first.
#[derive(Clone, Copy)]
enum Likeness {
    /// `0x104b_clock` and `clock`.
    SameId,
    /// `0x104c_clock` and `clock_2`.
    NumberedId,
    SameName,
    /// Ours is the plain block of its graphic, such as `[0x0f0e]`, under another name.
    SameGraphic,
}

fn starts_with_graphic(id: &str) -> bool {
    id.starts_with("0x")
}

impl Likeness {
    const ALL: [Self; 4] = [Self::SameId, Self::NumberedId, Self::SameName, Self::SameGraphic];

    /// `id` is the one that `item` would have in a fresh root.
    fn holds(self, id: &str, item: &Item, theirs: &TargetItem, has_short_ids: bool) -> bool {
        // Bases and the pieces of spells share their graphics with real items.
        let is_real = !theirs.id.starts_with("base_") && !theirs.id.starts_with("magic_");
        let is_comparable = starts_with_graphic(id)
            && is_real
            && (has_short_ids || starts_with_graphic(&theirs.id));
        match self {
            Self::SameId => without_graphic(id) == without_graphic(&theirs.id),
            Self::NumberedId => {
                item_stem(id) == item_stem(&theirs.id)
                    && starts_with_graphic(id) != starts_with_graphic(&theirs.id)
            }
            Self::SameName => {
                is_comparable
                    && item.name.is_some()
                    && item.name.as_deref() == theirs.name.as_deref()
            }
            Self::SameGraphic => {
                let is_plain =
                    is_from_preset(item) || item.origin.section.parse::<Graphic>().is_ok();
                let has_same_header = id.split('_').next() == theirs.id.split('_').next();
                is_comparable && is_plain && (has_short_ids || has_same_header)
            }
        }
    }
}

/// Replaces ids by those that the target has for the same items. Each likeness is tried on all
/// items before the next, weaker one.
pub(super) fn adopt_item_ids(ids: &mut [String], items: &[Item], target: &Target) {
    let theirs: HashSet<&str> = target.items.iter().map(|item| item.id.as_str()).collect();
    let mut unmatched: Vec<usize> =
        (0..ids.len()).filter(|&at| !theirs.contains(ids[at].as_str())).collect();
    let ours: HashSet<&str> = ids.iter().map(String::as_str).collect();
    let mut free: HashMap<Graphic, Vec<&TargetItem>> = HashMap::default();
    for item in target.items.iter().filter(|item| !ours.contains(item.id.as_str())) {
        if let Some(graphic) = item.graphic {
            free.entry(graphic).or_default().push(item);
        }
    }
    let has_short_ids = target.has_short_ids();
    for likeness in Likeness::ALL {
        unmatched.retain(|&at| {
            let candidates = items[at].item_id.first().and_then(|graphic| free.get_mut(graphic));
            let Some(candidates) = candidates else { return true };
            let is_same =
                |it: &&TargetItem| likeness.holds(&ids[at], &items[at], it, has_short_ids);
            let Some(found) = candidates.iter().position(is_same) else { return true };
            ids[at].clone_from(&candidates.remove(found).id);
            false
        });
    }
    if !has_short_ids {
        return;
    }

    // New items take the root's style too.
    let mut names = UniqueNames::default();
    for id in theirs.iter().copied().chain(ids.iter().map(String::as_str)) {
        names.reserve(id);
    }
    let is_named = |at: &usize| items[*at].name.as_ref().is_some_and(|name| !name.is_empty());
    for at in unmatched.into_iter().filter(is_named) {
        if let Some((_, name)) = graphic_and_name(&ids[at]).filter(|(_, name)| name.len() > 2) {
            ids[at] = names.take(name, '_');
        }
    }
}
