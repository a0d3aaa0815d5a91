//! The items that get a page, and what each is called.

use foldhash::HashMap;
use indexmap::IndexMap;
use spellwright_schema::{Graphic, Hue, Index, Item, Kind, Material, Spell};

use super::hidden::Hidden;
use super::names::{Vocabulary, label_in_comment, written_name};
use crate::place::Place;
use crate::text::Text;
use crate::words::capitalised;

/// An item's position in [`Items::all`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ItemId(usize);

/// One page's subject. Templates that a player could not tell apart are one item.
pub(crate) struct ListedItem<'a> {
    pub(crate) id: ItemId,
    /// With its inheritance resolved.
    pub(crate) item: &'a Item,
    /// As it stands in a sentence.
    pub(crate) name: String,
    pub(crate) place: Place,
    pub(crate) is_reagent: bool,
    /// The spell that it is the scroll of.
    pub(crate) scroll_of: Option<&'a Spell>,
}

impl ListedItem<'_> {
    pub(crate) fn title(&self) -> String {
        capitalised(&self.name)
    }

    /// A link for a list, which starts with a capital.
    pub(crate) fn link(&self) -> Text {
        Text::link(self.title(), self.place.clone())
    }

    /// A link for a sentence.
    pub(crate) fn mention(&self) -> Text {
        Text::link(&self.name, self.place.clone())
    }
}

/// What spells do with items, by the items' positions in the pack.
#[derive(Default)]
pub(crate) struct SpellItems<'a> {
    pub(crate) reagents: IndexMap<usize, Vec<&'a Spell>>,
    pub(crate) scrolls: IndexMap<usize, &'a Spell>,
}

pub(crate) struct Items<'a> {
    pub(crate) all: Vec<ListedItem<'a>>,
    /// The page of each item that has one, by the item's position in the pack.
    pub(crate) page_of: HashMap<usize, ItemId>,
}

impl<'a> std::ops::Index<ItemId> for Items<'a> {
    type Output = ListedItem<'a>;

    fn index(&self, id: ItemId) -> &Self::Output {
        &self.all[id.0]
    }
}

impl<'a> Items<'a> {
    /// Gives pages to the spells' reagents and scrolls, and to the items at the positions `found`.
    pub(crate) fn new(
        index: &Index<'a>,
        resolved: &'a [Item],
        of_spells: &SpellItems<'a>,
        mut found: Vec<usize>,
        vocabulary: &Vocabulary,
    ) -> Self {
        let mut items = Self { all: Vec::new(), page_of: HashMap::default() };
        let name_at = |at: usize| match of_spells.scrolls.get(&at) {
            Some(spell) => format!("{} scroll", spell.title()),
            None => name_of(&resolved[at], &index.pack().items[at], vocabulary),
        };
        // The game knows a reagent or a scroll by its graphic, whatever its price or weight.
        let mut by_graphic: HashMap<(Graphic, Option<&str>), ItemId> = HashMap::default();
        let looks = |item: &'a Item| match *item.item_id {
            [graphic] => Some((graphic, written_name(item.name.as_deref()))),
            _ => None,
        };
        for &at in of_spells.reagents.keys().chain(of_spells.scrolls.keys()) {
            if !items.page_of.contains_key(&at) {
                let id =
                    items.add(&resolved[at], name_at(at), of_spells.reagents.contains_key(&at));
                items.all[id.0].scroll_of = of_spells.scrolls.get(&at).copied();
                items.page_of.insert(at, id);
                looks(&resolved[at]).map(|looks| by_graphic.entry(looks).or_insert(id));
            }
        }
        let of_spells = items.all.len();
        let mut by_figures: HashMap<(String, String), ItemId> = HashMap::default();
        // In the pack's order, but with an uncoloured item first, so that it keeps the plain name.
        found.sort_by_key(|&at| (hue_of(&resolved[at]).is_some(), at));
        for at in found {
            if items.page_of.contains_key(&at) {
                continue;
            }
            let item = &resolved[at];
            let id = looks(item).and_then(|looks| by_graphic.get(&looks).copied()).unwrap_or_else(
                || {
                    let same = by_figures.entry((name_at(at), figures(item)));
                    *same.or_insert_with_key(|(name, _)| items.add(item, name.clone(), false))
                },
            );
            items.page_of.insert(at, id);
        }
        // A reagent or a scroll keeps its name as it is.
        let names = items.all.iter_mut().map(|listed| {
            let item = listed.item;
            (&mut listed.name, if listed.id.0 < of_spells { "" } else { item.id.as_str() })
        });
        vocabulary.tell_apart(names);
        items
    }

    fn add(&mut self, item: &'a Item, name: String, is_reagent: bool) -> ItemId {
        let id = ItemId(self.all.len());
        let place = Place::of(if is_reagent { "reagents" } else { "items" }, &[&item.id]);
        self.all.push(ListedItem { id, item, name, place, is_reagent, scroll_of: None });
        id
    }
}

/// `written` is the record as the pack has it, with its comments.
pub(crate) fn name_of(resolved: &Item, written: &Item, vocabulary: &Vocabulary) -> String {
    let name = written_name(resolved.name.as_deref()).or_else(|| {
        // An id that is more than a graphic's number says more than a comment.
        label_in_comment(&written.origin).filter(|_| written.id.contains("0x"))
    });
    name.map_or_else(|| vocabulary.name_from_id(&resolved.id), Into::into)
}

/// Everything that an item's page shows, as a key.
fn figures(it: &Item) -> String {
    let trade = (it.buy_price, it.sell_price, it.weight, hue_of(it));
    let gear = (it.damage_min, it.damage_max, it.speed, it.armor_rating, it.strength_required);
    format!("{:?}", (trade, gear, it.max_hits, it.layer, &it.resistances, &it.loot, &it.pack_items))
}

fn hue_of(item: &Item) -> Option<Hue> {
    item.hue.map(|hues| hues.low).filter(|hue| hue.0 != 0)
}

/// Finds the item that a recipe means by a graphic and a hue.
pub(crate) struct Materials<'a> {
    hidden: &'a Hidden<'a>,
    by_looks: HashMap<(Graphic, Option<Hue>), usize>,
}

impl<'a> Materials<'a> {
    /// Of the items that look alike, one that a player can get is preferred, then one with a name.
    pub(crate) fn new(hidden: &'a Hidden<'a>, resolved: &[Item], obtainable: &[usize]) -> Self {
        let name_at = |at: usize| written_name(resolved[at].name.as_deref());
        let secret_names: foldhash::HashSet<&str> =
            hidden.of_kind(Kind::Item).filter_map(name_at).collect();
        let others = (0..resolved.len()).filter(|&at| {
            !hidden.has(Kind::Item, at) && name_at(at).is_some_and(|it| !secret_names.contains(it))
        });
        let mut by_looks = HashMap::default();
        for at in obtainable.iter().copied().chain(others) {
            for &graphic in resolved[at].item_id.iter() {
                by_looks.entry((graphic, hue_of(&resolved[at]))).or_insert(at);
            }
        }
        Self { hidden, by_looks }
    }

    /// The positions of the items of which any will do.
    pub(crate) fn of(&self, material: &Material) -> Vec<usize> {
        let resource = material.resource.as_ref().and_then(|id| self.hidden.get(id));
        let named = material.item.iter().chain(resource.into_iter().flat_map(|it| &it.items));
        let graphics =
            material.graphic.iter().chain(resource.into_iter().flat_map(|it| &it.graphics));
        let hue = material.hue.filter(|hue| hue.0 != 0);
        let by_looks = graphics.filter_map(|&graphic| self.by_looks.get(&(graphic, hue)).copied());
        named.filter_map(|id| self.hidden.position(id)).chain(by_looks).collect()
    }
}
