//! The items that get a page, and what each is called.

use foldhash::HashMap;
use indexmap::IndexMap;
use spellwright_schema::{Graphic, Hue, Item, Kind, Material, Spell};

use super::hidden::Hidden;
use super::loot::{has_contents, stock_tags};
use super::names::{Namesake, Vocabulary, label_in_comment, written_name};
use super::sources::Inputs;
use crate::place::Place;
use crate::text::Text;
use crate::words::{capitalised, figure};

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
        inputs: &Inputs<'a, '_>,
        of_spells: &SpellItems<'a>,
        mut found: Vec<usize>,
    ) -> Self {
        let Inputs { index, hidden, items: resolved, vocabulary, .. } = *inputs;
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
                let is_reagent = of_spells.reagents.contains_key(&at);
                let id = items.add(&resolved[at], name_at(at), is_reagent, hidden);
                items.all[id.0].scroll_of = of_spells.scrolls.get(&at).copied();
                items.page_of.insert(at, id);
                looks(&resolved[at]).map(|looks| by_graphic.entry(looks).or_insert(id));
            }
        }
        let of_spells = items.all.len();
        let mut by_figures: HashMap<(String, String), ItemId> = HashMap::default();
        let mut uncoloured: HashMap<(Graphic, Option<&str>), ItemId> = HashMap::default();
        // An uncoloured item keeps the plain name, and one with figures stands for one without.
        found.sort_by_key(|&at| (hue_of(&resolved[at]).is_some(), is_bare(&resolved[at]), at));
        for at in found {
            if items.page_of.contains_key(&at) {
                continue;
            }
            let item = &resolved[at];
            let named_looks = looks(item).filter(|it| it.1.is_some() && hue_of(item).is_none());
            let known = (looks(item).and_then(|looks| by_graphic.get(&looks)))
                .or_else(|| uncoloured.get(&named_looks.filter(|_| is_bare(item))?));
            let id = known.copied().unwrap_or_else(|| {
                let same = by_figures.entry((name_at(at), figures(item)));
                *same.or_insert_with_key(|(name, _)| items.add(item, name.clone(), false, hidden))
            });
            if let Some(looks) = named_looks {
                uncoloured.entry(looks).or_insert(id);
            }
            items.page_of.insert(at, id);
        }
        // A reagent or a scroll keeps its name as it is.
        let names = items.all.iter_mut().map(|listed| {
            let item = listed.item;
            let (id, traits) = match listed.id.0 < of_spells {
                true => Default::default(),
                false => (hidden.masked(&item.id), traits(item)),
            };
            Namesake { name: &mut listed.name, id, traits }
        });
        vocabulary.tell_apart(names);
        items
    }

    fn add(
        &mut self,
        item: &'a Item,
        name: String,
        is_reagent: bool,
        hidden: &Hidden<'_>,
    ) -> ItemId {
        let id = ItemId(self.all.len());
        let folder = if is_reagent { "reagents" } else { "items" };
        let place = Place::of(folder, &[hidden.masked(&item.id).as_str()]);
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
    let from_id = || {
        let words = vocabulary.name_from_id(&resolved.id);
        match words.rsplit_once(' ').filter(|(_, last)| last.parse::<u32>().is_ok()) {
            Some((name, number)) => format!("{name} (type {number})"),
            None => words,
        }
    };
    name.map_or_else(from_id, Into::into)
}

/// What may tell it from another item of its name, the most telling first.
fn traits(item: &Item) -> Vec<Option<String>> {
    let stones = |weight| format!("weight {}", figure(weight));
    vec![
        identified_name(item).map(Into::into),
        has_contents(item).then(|| "filled".into()),
        hue_of(item).map(|_| "dyed".into()),
        item.buy_price.filter(|&price| price > 0).map(|price| format!("{price} gp")),
        item.weight.map(stones),
    ]
}

/// UOX3's `NAME2`, which Item Identification reveals. A number there is a dictionary entry.
fn identified_name(item: &Item) -> Option<&str> {
    let name = written_name(item.legacy.get("NAME2").last().map(String::as_str));
    name.filter(|name| name.starts_with(char::is_alphabetic))
}

/// Whether its page would show no more than a name and a weight.
fn is_bare(it: &Item) -> bool {
    (it.buy_price, it.damage_max, it.armor_rating) == (None, None, None)
        && it.magic.is_none()
        && !has_contents(it)
}

/// Everything that an item's page shows, as a key.
fn figures(it: &Item) -> String {
    let trade = (it.buy_price, it.sell_price, it.weight, hue_of(it));
    let gear = (it.damage_min, it.damage_max, it.speed, it.armor_rating, it.strength_required);
    let contents = (&it.loot, &it.pack_items, stock_tags(it));
    format!("{:?}", (trade, gear, it.max_hits, it.layer, &it.resistances, &it.magic, contents))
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
