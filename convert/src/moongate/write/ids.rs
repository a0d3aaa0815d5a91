//! The id that each record has in a root. Moongate's settings, data and scripts spell out the ids
//! that its own converter gives, so those are the ones to use.

use foldhash::HashMap;
use spellwright_schema::{Graphic, Item, Kind, Pack, Record};

use super::shadowed::Shadowed;
use super::target::Target;
use super::target_ids::adopt_item_ids;
use super::{is_from_preset, is_item_list};
use crate::moongate::names::{UniqueNames, graphic_and_name, snake_case};
use crate::uox3::was_read_from_uox3;

/// The names in the ids that Moongate cannot do without, whatever a shard calls the items.
#[rustfmt::skip]
const FIXED_NAMES: [(u16, &str); 26] = [
    (0x0E75, "backpack"), (0x0EED, "gold_coin"), (0x0EFA, "a_spellbook"), (0x1F14, "a_recall_rune"),
    (0x0F7A, "black_pearl"), (0x0F7B, "blood_moss"), (0x0F84, "garlic"), (0x0F85, "ginseng"),
    (0x0F86, "mandrake_root"), (0x0F88, "nightshade"), (0x0F8C, "sulfurous_ash"),
    (0x0F8D, "spider_silk"), (0x1F41, "telekinisis_scroll"), (0x1F45, "archcure_scroll"),
    (0x1F46, "archprotection_scroll"), (0x1F5F, "flamestrike_scroll"),
    (0x1F63, "meteor_storm_scroll"), (0x09D1, "grape_bunch"), (0x09C9, "ham"),
    (0x097D, "wedge_of_cheese"), (0x09EB, "muffins"), (0x097B, "fish_steak"),
    (0x09B7, "cooked_bird"), (0x09C0, "sausage"), (0x09D0, "apple"), (0x09D2, "peach"),
];

fn fixed_name(graphic: Graphic) -> Option<&'static str> {
    FIXED_NAMES.iter().find(|(fixed, _)| *fixed == graphic.0).map(|(_, name)| *name)
}

/// Whether an item is one of the pieces that Moongate's spells put on the ground.
pub(super) fn is_conjured(item: &Item) -> bool {
    is_from_preset(item) && item.id.starts_with("magic_")
}

/// The ids of the records that others name, by kind and position in the pack.
pub(super) struct Ids(HashMap<Kind, Vec<String>>);

impl Ids {
    pub(super) fn new(pack: &Pack, shadowed: &Shadowed<'_>, target: Option<&Target>) -> Self {
        let items = unique(&pack.items, |item| item_id(item, shadowed));
        let names = pack.name_lists.iter().map(|list| {
            let theirs = target.and_then(|target| target.name_lists.get(&list.id.to_lowercase()));
            theirs.cloned().unwrap_or_else(|| list.id.to_string())
        });
        Self(HashMap::from_iter([
            (Kind::Item, items),
            (Kind::Mobile, unique(&pack.mobiles, |it| by_header(it, &it.origin.section))),
            (
                Kind::Loot,
                unique(
                    &pack.loots,
                    |it| if is_item_list(it) { it.id.to_string() } else { list_id(it) },
                ),
            ),
            (Kind::NpcList, unique(&pack.npc_lists, |it| list_id(it))),
            (Kind::NameList, names.collect()),
        ]))
    }

    /// Takes a root's own ids for the items that it has. `resolved` holds the pack's items with
    /// all that they inherit.
    pub(super) fn adopt_items_of(&mut self, target: &Target, resolved: &[Item]) {
        adopt_item_ids(self.0.entry(Kind::Item).or_default(), resolved, target);
    }

    pub(super) fn at(&self, kind: Kind, position: usize) -> Option<&str> {
        self.0.get(&kind)?.get(position).map(String::as_str)
    }
}

/// Gives each record the id that it asks for, or that id with a number if another has it. A
/// shard's own records choose before a preset's.
fn unique<T: Record>(records: &[T], wanted: impl Fn(&T) -> String) -> Vec<String> {
    let mut ids: Vec<String> = records.iter().map(wanted).collect();
    let mut order: Vec<usize> = (0..records.len()).collect();
    order.sort_by_key(|&at| is_from_preset(&records[at]));
    let mut names = UniqueNames::default();
    order.retain(|&at| !names.reserve(&ids[at]));
    order.into_iter().for_each(|at| ids[at] = names.take(&ids[at], '_'));
    ids
}

fn by_header(record: &dyn Record, header: &str) -> String {
    let id = Some(snake_case(header)).filter(|id| was_read_from_uox3(record) && !id.is_empty());
    id.unwrap_or_else(|| record.id().into())
}

/// `lich_loot` for `[LOOTLIST lichLoot]`.
fn list_id(list: &dyn Record) -> String {
    by_header(list, list.origin().section.split_once(' ').map_or("", |(_, name)| name))
}

fn item_id(item: &Item, shadowed: &Shadowed<'_>) -> String {
    let header = item.origin.section.as_str();
    let with_graphic = |graphic: Graphic, name: &str| format!("0x{:04x}_{name}", graphic.0);
    if is_from_preset(item) {
        let graphic = item.item_id.first().filter(|_| !is_conjured(item));
        let named = graphic.map(|&it| with_graphic(it, fixed_name(it).unwrap_or(&item.id)));
        return named.unwrap_or_else(|| item.id.to_string());
    }
    if !was_read_from_uox3(item) {
        // The reader shortens the ids of a root's reagents and scrolls.
        let is_shortened =
            item.origin.file.ends_with(".toml") && graphic_and_name(header).is_some();
        return if is_shortened { header.into() } else { item.id.to_string() };
    }
    let graphic = header.parse::<Graphic>().ok().filter(|_| header.starts_with("0x"));
    if let Some((graphic, name)) = graphic.and_then(|it| Some((it, fixed_name(it)?))) {
        return with_graphic(graphic, name);
    }
    let id = by_header(item, header);
    let (name, has_graphic) = match shadowed.later_than(item) {
        Some(later) => (later.value("NAME"), later.value("ID").is_some()),
        None => (item.name.as_deref(), !item.item_id.is_empty()),
    };
    match name.filter(|_| header.starts_with("0x") && has_graphic) {
        // `NAME=#` stands for the client's name, and is empty in a pack.
        Some("") => format!("{id}_#"),
        Some(name) => id + "_" + &snake_case(name),
        None => id,
    }
}
