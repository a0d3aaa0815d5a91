//! Crafting materials in Moongate's terms. A pack knows them by graphic, and a root by template.

use foldhash::{HashMap, HashSet};
use spellwright_schema::internal::slug;
use spellwright_schema::{Graphic, Id, Kind, Material, Record, Resource, Value};

use super::record::Provenance;
use super::{Context, Draft, Root};
use crate::moongate::layout::RootKind;
use crate::moongate::limits::is_identifier;
use crate::moongate::names::{UniqueNames, item_stem};
use crate::uox3::was_read_from_uox3;

pub(super) const BOTTLE: Graphic = Graphic(0x0F0E);
pub(super) const BLANK_SCROLL: Graphic = Graphic(0x0E34);
const LOGS: [Graphic; 2] = [Graphic(0x1BDD), Graphic(0x1BE0)];

/// The lists that Moongate's own recipes name, beside those of UOX3.
#[rustfmt::skip]
const SHIPPED: [(Graphic, &str); 10] = [
    (BOTTLE, "bottles"), (BLANK_SCROLL, "blank_scrolls"), (Graphic(0x0F7A), "black_pearl"),
    (Graphic(0x0F7B), "blood_moss"), (Graphic(0x0F84), "garlic"), (Graphic(0x0F85), "ginseng"),
    (Graphic(0x0F86), "mandrake_root"), (Graphic(0x0F88), "nightshade"),
    (Graphic(0x0F8C), "sulfurous_ash"), (Graphic(0x0F8D), "spider_silk"),
];

/// The lists that are written so far.
#[derive(Default)]
pub(super) struct Resources {
    ids: UniqueNames,
    by_id: HashMap<Id<Resource>, Value>,
    by_graphic: HashMap<Graphic, Value>,
}

impl Resources {
    /// Writes the pack's lists.
    pub(super) fn add(context: &Context<'_>, root: &mut Root) -> Self {
        let mut resources = Self::default();
        for list in &context.pack.resources {
            // Moongate's carpenters work boards, and its own script makes those from logs.
            let is_taken = |it: &&Graphic| {
                !(list.id == "wood" && was_read_from_uox3(list) && LOGS.contains(it))
            };
            let graphics: Vec<_> = list.graphics.iter().filter(is_taken).copied().collect();
            let of_graphics =
                graphics.iter().flat_map(|graphic| context.items_with(*graphic)).copied();
            let items =
                list.items.iter().filter_map(|item| context.item_position(item)).chain(of_graphics);
            match resources.write(&list.id, items, list, context, root) {
                Some(id) => {
                    graphics.iter().for_each(|it| {
                        _ = resources.by_graphic.entry(*it).or_insert_with(|| id.clone())
                    });
                    resources.by_id.insert(list.id.clone(), id);
                }
                None => root.leave_out(list, "no item has one of its graphics"),
            }
        }
        if context.pack.recipes.iter().any(|recipe| was_read_from_uox3(recipe)) {
            SHIPPED
                .into_iter()
                .for_each(|(graphic, _)| _ = resources.of_graphic(graphic, context, root));
        }
        resources
    }

    fn write(
        &mut self,
        name: &str,
        items: impl Iterator<Item = usize>,
        source: &dyn Record,
        context: &Context<'_>,
        root: &mut Root,
    ) -> Option<Value> {
        let mut seen = HashSet::default();
        let items: Vec<_> = items
            .filter(|at| seen.insert(*at))
            .map(|at| context.reference_at(Kind::Item, at))
            .collect();
        items.first()?;
        let id = self.ids.take(&identifier(name), '_');
        let mut to = Draft::default();
        to.put("id", Some(&id));
        to.list("templates", items);
        let record = root.add(RootKind::Resource, &id, RootKind::Resource.path(""), source, to)?;
        if record.address.kind != Kind::Resource {
            (record.address.kind, record.address.id) = (Kind::Resource, id.as_str().into());
            (record.provenance, record.is_optional) = (Provenance::Supplied, false);
        }
        Some(Value::Id(Kind::Resource, id.into()))
    }

    /// What a recipe names to take any item with a graphic: the first list that holds it, its only
    /// template, or a new list of its templates.
    pub(super) fn of_graphic(
        &mut self,
        graphic: Graphic,
        context: &Context<'_>,
        root: &mut Root,
    ) -> Option<Value> {
        if let Some(list) = self.by_graphic.get(&graphic) {
            return Some(list.clone());
        }
        let items = context.items_with(graphic);
        let first = *items.first()?;
        let shipped = SHIPPED.iter().find(|(it, _)| *it == graphic).map(|(_, name)| *name);
        if items.len() == 1 && shipped.is_none() {
            return Some(context.reference_at(Kind::Item, first));
        }
        let name = shipped.map_or_else(
            || format!("any_{}", item_stem(context.id_at(Kind::Item, first))),
            Into::into,
        );
        let list =
            self.write(&name, items.iter().copied(), &context.pack.items[first], context, root)?;
        Some(self.by_graphic.entry(graphic).or_insert(list).clone())
    }

    pub(super) fn of_material(
        &mut self,
        material: &Material,
        context: &Context<'_>,
        root: &mut Root,
    ) -> Option<Value> {
        match (&material.resource, &material.item) {
            (Some(list), _) => self.by_id.get(list).cloned(),
            (None, Some(item)) => context.item(item),
            (None, None) => self.of_graphic(material.graphic?, context, root),
        }
    }
}

/// A name as the id of a craft or a list.
pub(super) fn identifier(name: &str) -> String {
    if is_identifier(name) {
        return name.into();
    }
    let id: String = slug(name).chars().filter(char::is_ascii).collect();
    if is_identifier(&id) { id } else { format!("_{id}") }
}
