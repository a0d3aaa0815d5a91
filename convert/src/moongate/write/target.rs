//! What an export must know about the root that it goes onto.

use foldhash::{HashMap, HashSet};
use spellwright_schema::{Graphic, Pack, Skill, Templates};

use super::is_from_preset;
use super::starting_items::GOLD;
use crate::moongate::names::graphic_and_name;

pub(super) struct TargetItem {
    pub(super) id: String,
    pub(super) graphic: Option<Graphic>,
    pub(super) name: Option<String>,
}

pub(in crate::moongate) struct Target {
    pub(super) items: Vec<TargetItem>,
    /// The ids of its name lists, by their lower case.
    pub(super) name_lists: HashMap<String, String>,
    /// The number of each of its spells outside Magery, by key.
    pub(super) necromancy: HashMap<String, u16>,
    /// The paths of its scripts below `scripts/`, without `.lua`.
    scripts: HashSet<String>,
}

impl Target {
    /// `paths` are those of all its files.
    pub(in crate::moongate) fn new<'a>(root: &Pack, paths: impl Iterator<Item = &'a str>) -> Self {
        let templates = Templates::new(&root.items);
        let graphics = templates.written(|item| item.item_id.first().copied());
        let names = templates.written(|item| item.name.as_deref());
        let own = root
            .items
            .iter()
            .zip(graphics)
            .zip(names)
            .filter(|((item, _), _)| !is_from_preset(*item));
        let items = own.map(|((item, graphic), name)| TargetItem {
            id: item.origin.section.to_string(),
            graphic: graphic.map(|(graphic, _)| graphic),
            name: name.map(|(name, _)| name.to_owned()),
        });
        let necromancy = root.spells.iter().filter(|it| it.cast_skill == Some(Skill::Necromancy));
        let script =
            |path: &str| Some(path.strip_prefix("scripts/")?.strip_suffix(".lua")?.to_owned());
        Self {
            items: items.collect(),
            name_lists: root
                .name_lists
                .iter()
                .map(|it| (it.id.to_lowercase(), it.id.to_string()))
                .collect(),
            necromancy: necromancy.filter_map(|it| Some((it.key.to_string(), it.id?))).collect(),
            scripts: paths.filter_map(script).collect(),
        }
    }

    /// Whether its item ids are of the later style, with no graphic in front.
    pub(super) fn has_short_ids(&self) -> bool {
        let has_graphic =
            |it: &&TargetItem| graphic_and_name(&it.id).is_some_and(|(_, name)| name.len() > 3);
        // Nameless items such as `0x1bc4_a` keep their graphic in both styles, as a few others do.
        self.items.iter().filter(has_graphic).count() * 20 < self.items.len()
    }

    /// Whether one of its item ids is that of a gold coin.
    pub(in crate::moongate) fn is_gold(&self, id: &str) -> bool {
        self.items.iter().any(|item| item.graphic == Some(GOLD) && item.id == id)
    }

    /// Whether it has `scripts/<folder>/<name>.lua`; `None` if it has no scripts to tell by.
    pub(super) fn has_script(&self, folder: &str, name: &str) -> Option<bool> {
        (!self.scripts.is_empty()).then(|| self.scripts.contains(&format!("{folder}/{name}")))
    }

    /// Whether its server is recent enough to have Necromancy, and so a spell's own numbers.
    pub(in crate::moongate) fn has_necromancy(&self) -> bool {
        !self.necromancy.is_empty()
            || ["common/necromancy", "spells/pain_spike"]
                .iter()
                .any(|it| self.scripts.contains(*it))
    }
}
