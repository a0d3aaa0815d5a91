//! Moongate's two styles of item id: `0x0f7a_black_pearl`, and the later `black_pearl`.

use foldhash::{HashMap, HashSet};
use spellwright_schema::{Graphic, Id, Item, Pack};

/// The graphic and the name in an id of the older style.
fn parts(id: &str) -> Option<(Graphic, &str)> {
    let (graphic, name) = id.split_once('_').filter(|_| id.starts_with("0x"))?;
    Some((graphic.parse().ok()?, name))
}

/// The item that a reference in either style means.
pub(super) struct ItemIds {
    /// Each item's id in the root, to its id in the pack.
    exact: HashMap<Id<Item>, Id<Item>>,
    by_name: HashMap<String, Id<Item>>,
    by_graphic: HashMap<Graphic, Id<Item>>,
}

impl ItemIds {
    fn of(items: &[Item], written: impl Fn(&Item) -> Id<Item>) -> Self {
        let (exact, by_name, by_graphic) = Default::default();
        let mut ids = Self { exact, by_name, by_graphic };
        for item in items.iter().rev() {
            let written = written(item);
            let name = parts(&written).map_or(&*written, |(_, name)| name);
            ids.by_name.insert(name.into(), item.id.clone());
            ids.by_graphic.extend(item.item_id.first().map(|graphic| (*graphic, item.id.clone())));
            ids.exact.insert(written, item.id.clone());
        }
        ids
    }

    /// The items of the presets.
    pub(super) fn classic(items: &[Item]) -> Self {
        Self::of(items, |item| item.id.clone())
    }

    /// Gives the root's reagents, scrolls and books the short ids that they have in every pack.
    pub(super) fn shorten(pack: &mut Pack, classic: &Self) -> Self {
        let taken: HashSet<Id<Item>> = pack.items.iter().map(|item| item.id.clone()).collect();
        let mut given = HashSet::default();
        for item in &mut pack.items {
            let short = parts(&item.id).and_then(|(graphic, name)| {
                let short = classic.by_graphic.get(&graphic)?;
                let is_scroll = short.ends_with("_scroll") && name.ends_with("_scroll");
                Some(short).filter(|short| **short == name || is_scroll)
            });
            if let Some(short) = short.filter(|&id| !taken.contains(id) && given.insert(id)) {
                item.id = short.clone();
            }
        }
        Self::of(&pack.items, |item| item.origin.section.as_str().into())
    }

    pub(super) fn find(&self, id: &str) -> Option<&Id<Item>> {
        self.exact.get(id).or_else(|| match parts(id) {
            Some((graphic, name)) => self.exact.get(name).or(self.by_graphic.get(&graphic)),
            None => self.by_name.get(id),
        })
    }
}
