//! Which recipes make scrolls, for the rules that compare them with their spells.

use foldhash::HashMap;

use crate::check::Context;
use crate::{Graphic, Id, Index, Item, Kind, Material, Recipe, Spell};

/// A blank scroll, facing either way.
const BLANK_SCROLLS: [Graphic; 2] = [Graphic(0x0E34), Graphic(0x0EF3)];

/// The graphics of items and materials, by which a server tells them apart.
pub(super) struct Graphics<'a> {
    index: &'a Index<'a>,
    by_item: Vec<Option<(&'a [Graphic], &'a Item)>>,
}

impl<'a> Graphics<'a> {
    pub(super) fn new(context: &'a Context<'a>) -> Self {
        let own = |item: &'a Item| Some(&*item.item_id).filter(|graphics| !graphics.is_empty());
        Self { index: &context.index, by_item: context.items.written(own) }
    }

    pub(super) fn of_item(&self, item: &Id<Item>) -> &'a [Graphic] {
        let found = self.index.position(Kind::Item, None, item).and_then(|at| self.by_item[at]);
        found.map_or(&[], |(graphics, _)| graphics)
    }

    /// Whether an item with one of `wanted` would do for the material.
    pub(super) fn accepts(&self, material: &Material, wanted: &[Graphic]) -> bool {
        let resource = material.resource.as_ref().and_then(|id| self.index.get(id));
        let items = material.item.iter().chain(resource.into_iter().flat_map(|it| &it.items));
        let listed =
            material.graphic.iter().chain(resource.into_iter().flat_map(|it| &it.graphics));
        listed.chain(items.flat_map(|item| self.of_item(item))).any(|it| wanted.contains(it))
    }

    pub(super) fn is_blank_scroll(&self, material: &Material) -> bool {
        self.accepts(material, &BLANK_SCROLLS)
    }
}

/// Each recipe that makes a spell's scroll, or that writes on a blank one and names a spell.
pub(super) fn recipes<'a>(
    context: &'a Context<'a>,
    graphics: &'a Graphics<'a>,
) -> impl Iterator<Item = (&'a Recipe, &'a Spell)> {
    let spells = &context.pack.spells;
    let by_scroll: HashMap<_, _> =
        spells.iter().filter_map(|spell| Some((spell.scroll.as_ref()?, spell))).collect();
    context.pack.recipes.iter().filter_map(move |recipe| {
        let of_product = recipe.makes.as_ref().and_then(|item| by_scroll.get(item)).copied();
        let is_scroll = of_product.is_some()
            || recipe.resources.iter().any(|material| graphics.is_blank_scroll(material));
        let named = recipe.spell.as_ref().and_then(|key| context.index.get(key));
        Some((recipe, named.or(of_product).filter(|_| is_scroll)?))
    })
}
