//! How each item is come by and what it is used for, with the same links from the other end.

use std::collections::BTreeMap;

use foldhash::HashMap;
use indexmap::IndexSet;
use rayon::prelude::*;
use spellwright_schema::{
    Action, Id, Index, Item, Kind, LootType, Material, Mobile, Recipe, Skill, Spawn, Spell,
    StartingItem,
};

use super::creatures::{Bestiary, Creature, CreatureId};
use super::hidden::Hidden;
use super::items::{ItemId, Items, Materials, SpellItems};
use super::loot::{Draw, Draws, Node, ONCE, Odds, has_contents, is_visible};
use super::names::Vocabulary;

/// A price in gold pieces, if it is known.
pub(crate) type Price = Option<u32>;

/// The items of one creature.
#[derive(Default)]
pub(crate) struct Goods {
    /// Each with the chance that it carries at least one.
    pub(crate) drops: Vec<(ItemId, f64)>,
    pub(crate) wears: Vec<ItemId>,
    pub(crate) carves: Vec<ItemId>,
    pub(crate) sells: Vec<(ItemId, Price)>,
    pub(crate) buys: Vec<(ItemId, Price)>,
}

/// The links of one item. Recipes are named by their positions in [`Sources::recipes`].
#[derive(Default)]
pub(crate) struct ItemLinks<'a> {
    pub(crate) dropped_by: Vec<(CreatureId, f64)>,
    pub(crate) worn_by: Vec<CreatureId>,
    pub(crate) carved_from: Vec<CreatureId>,
    pub(crate) sold_by: Vec<(CreatureId, Price)>,
    pub(crate) bought_by: Vec<(CreatureId, Price)>,
    pub(crate) holds: Vec<(ItemId, f64)>,
    pub(crate) found_in: Vec<(ItemId, f64)>,
    /// What a chest is restocked with, and the chests that are restocked with this.
    pub(crate) stock: Vec<ItemId>,
    pub(crate) stocked_in: Vec<ItemId>,
    pub(crate) made_by: Vec<usize>,
    pub(crate) used_in: Vec<usize>,
    pub(crate) reagent_of: Vec<&'a Spell>,
    pub(crate) created_by: Vec<&'a Spell>,
    pub(crate) is_starting_item: bool,
}

/// A recipe, with the pages of what it makes and uses.
pub(crate) struct ListedRecipe<'a> {
    pub(crate) recipe: &'a Recipe,
    pub(crate) makes: Vec<ItemId>,
    /// For each material, the items of which any will do.
    pub(crate) materials: Vec<(&'a Material, Vec<ItemId>)>,
}

impl ListedRecipe<'_> {
    /// The skill that is rolled, which gives the craft its name.
    pub(crate) fn craft(&self) -> Option<Skill> {
        self.recipe.skills.first().map(|first| first.skill)
    }
}

pub(crate) struct Sources<'a> {
    pub(crate) items: Items<'a>,
    pub(crate) links: HashMap<ItemId, ItemLinks<'a>>,
    pub(crate) goods: HashMap<CreatureId, Goods>,
    pub(crate) recipes: Vec<ListedRecipe<'a>>,
    /// The recipes of each craft.
    pub(crate) crafts: BTreeMap<Option<Skill>, Vec<usize>>,
    draws: Draws<'a>,
    odds: Odds,
}

/// What [`Sources`] are worked out from.
pub(crate) struct Inputs<'a, 'i> {
    pub(crate) index: &'a Index<'a>,
    pub(crate) hidden: &'a Hidden<'a>,
    /// Every item of the pack, resolved.
    pub(crate) items: &'a [Item],
    /// The spells that have a page.
    pub(crate) spells: &'i [&'a Spell],
    pub(crate) bestiary: &'i Bestiary<'a>,
    pub(crate) spawns: Vec<&'i Spawn>,
    pub(crate) vocabulary: &'i Vocabulary,
}

impl<'a> Sources<'a> {
    pub(crate) fn new(inputs: &Inputs<'a, '_>) -> Self {
        let Inputs { index, hidden, items: resolved, .. } = *inputs;
        let mut draws = Draws::new(index, hidden, resolved);
        let (of_spells, recipes) = (spell_items(inputs), visible_recipes(inputs));

        let mut obtainable = draws.visit(all_draws(inputs, &draws, &recipes));
        let spawned = inputs.spawns.iter().flat_map(|spawn| spawned(&draws, spawn)).collect();
        obtainable
            .extend(draws.visit(spawned).into_iter().filter(|&at| can_be_taken(&resolved[at])));
        let worn = inputs.bestiary.all.iter().flat_map(|creature| worn(&draws, creature)).collect();
        obtainable.extend(draws.visit(worn).into_iter().filter(|&at| can_be_looted(&resolved[at])));
        obtainable.retain(|&at| is_visible(&resolved[at]));

        let preferred: Vec<usize> = of_spells.reagents.keys().chain(&obtainable).copied().collect();
        let finder = (!recipes.is_empty()).then(|| Materials::new(hidden, resolved, &preferred));
        let positions = |material| finder.as_ref().map(|it| it.of(material)).unwrap_or_default();
        let mut found = obtainable;
        found.extend(recipes.iter().flat_map(|recipe| &recipe.resources).flat_map(positions));

        let items = Items::new(inputs, &of_spells, found);
        let odds = draws.odds(&items.page_of);
        let pages = |material| {
            let pages = positions(material).into_iter().filter_map(|at| items.page_of.get(&at));
            (material, pages.copied().collect::<IndexSet<_>>().into_iter().collect())
        };
        let listed = |recipe: &'a Recipe| ListedRecipe {
            recipe,
            makes: odds.items(recipe.makes.as_ref().and_then(|id| draws.item(id))),
            materials: recipe.resources.iter().map(pages).collect(),
        };
        let recipes = recipes.into_iter().map(listed).collect();
        let links = items.all.iter().map(|item| (item.id, ItemLinks::default())).collect();
        let (goods, crafts) = Default::default();
        let mut sources = Self { items, links, goods, recipes, crafts, draws, odds };
        sources.link_creatures(inputs);
        sources.link_recipes();
        sources.link_the_rest(inputs, of_spells);
        sources
    }

    /// The items that a spawn puts on the ground.
    pub(crate) fn spawned_by(&self, spawn: &Spawn) -> Vec<ItemId> {
        self.odds.items(spawned(&self.draws, spawn))
    }

    /// The pages that an item's id stands for: its own, or those of its variants.
    pub(crate) fn named(&self, id: &Id<Item>) -> Vec<ItemId> {
        match self.draws.item(id) {
            Some((Node::Item(at), _)) if self.items.page_of.contains_key(&at) => {
                vec![self.items.page_of[&at]]
            }
            draw => self.odds.items(draw),
        }
    }

    fn links_of(&mut self, item: ItemId) -> &mut ItemLinks<'a> {
        self.links.entry(item).or_default()
    }

    fn link_creatures(&mut self, inputs: &Inputs<'a, '_>) {
        let creatures = inputs.bestiary.all.par_iter();
        let goods: Vec<_> = creatures.map(|it| (it.id, self.goods_of(it, inputs))).collect();
        for (creature, goods) in goods {
            for &(item, chance) in &goods.drops {
                self.links_of(item).dropped_by.push((creature, chance));
            }
            for &item in &goods.wears {
                self.links_of(item).worn_by.push(creature);
            }
            for &item in &goods.carves {
                self.links_of(item).carved_from.push(creature);
            }
            for &(item, price) in &goods.sells {
                self.links_of(item).sold_by.push((creature, price));
            }
            for &(item, price) in &goods.buys {
                self.links_of(item).bought_by.push((creature, price));
            }
            self.goods.insert(creature, goods);
        }
    }

    fn goods_of(&self, creature: &Creature<'_>, inputs: &Inputs<'_, '_>) -> Goods {
        let (mobile, hidden) = (creature.mobile, inputs.hidden);
        let priced = |offers: Vec<(&Id<Item>, Price)>, usual: fn(&Item) -> Price| {
            let mut prices = BTreeMap::new();
            for (id, price) in offers {
                for item in self.named(id) {
                    // A reagent's page also stands for items that have other prices.
                    let own = hidden.position(id).and_then(|at| usual(&inputs.items[at]));
                    prices.entry(item).or_insert(price.or(own).or(usual(self.items[item].item)));
                }
            }
            prices.into_iter().collect()
        };
        Goods {
            drops: self.odds.of(self.draws.contents(&mobile.loot, &mobile.pack_items)),
            wears: self.odds.items(worn(&self.draws, creature)),
            carves: self.odds.items(carved(&self.draws, mobile, hidden)),
            sells: priced(for_sale(mobile, hidden), |item| item.buy_price),
            buys: priced(wanted(mobile, hidden), |item| item.sell_price),
        }
    }

    fn link_recipes(&mut self) {
        for (at, recipe) in self.recipes.iter().enumerate() {
            self.crafts.entry(recipe.craft()).or_default().push(at);
            for &item in &recipe.makes {
                self.links.entry(item).or_default().made_by.push(at);
            }
            for &item in recipe.materials.iter().flat_map(|(_, items)| items) {
                self.links.entry(item).or_default().used_in.push(at);
            }
        }
    }

    fn link_the_rest(&mut self, inputs: &Inputs<'a, '_>, of_spells: SpellItems<'a>) {
        for (at, spells) in of_spells.reagents {
            self.links_of(self.items.page_of[&at]).reagent_of = spells;
        }
        for &spell in inputs.spells {
            for item in self.odds.items(created(&self.draws, spell)) {
                self.links_of(item).created_by.push(spell);
            }
        }
        for item in self.odds.items(starting(&self.draws, inputs.index)) {
            self.links_of(item).is_starting_item = true;
        }
        for container in &self.items.all {
            let holds =
                self.odds.of(self.draws.contents(&container.item.loot, &container.item.pack_items));
            for &(item, chance) in &holds {
                self.links.entry(item).or_default().found_in.push((container.id, chance));
            }
            let stock = self.odds.items(self.draws.stock(container.item));
            for &item in &stock {
                self.links.entry(item).or_default().stocked_in.push(container.id);
            }
            let links = self.links.entry(container.id).or_default();
            (links.holds, links.stock) = (holds, stock);
        }
    }
}

fn spell_items<'a>(inputs: &Inputs<'a, '_>) -> SpellItems<'a> {
    let mut items = SpellItems::default();
    for &spell in inputs.spells {
        let reagents = spell.reagents.iter().filter_map(|it| inputs.hidden.position(&it.template));
        for at in reagents.collect::<IndexSet<_>>() {
            items.reagents.entry(at).or_default().push(spell);
        }
        if let Some(at) = spell.scroll.as_ref().and_then(|id| inputs.hidden.position(id)) {
            items.scrolls.entry(at).or_insert(spell);
        }
    }
    items
}

/// The recipes that make something. One for a hidden product or spell would give it away.
fn visible_recipes<'a>(inputs: &Inputs<'a, '_>) -> Vec<&'a Recipe> {
    let hidden = inputs.hidden;
    let is_shown = |&(at, recipe): &(usize, &Recipe)| {
        !hidden.has(Kind::Recipe, at)
            && recipe.makes.as_ref().is_some_and(|id| !hidden.has_id(id))
            && !recipe.spell.as_ref().is_some_and(|id| hidden.has_id(id))
    };
    inputs.index.pack().recipes.iter().enumerate().filter(is_shown).map(|it| it.1).collect()
}

/// Every way to get an item, but for finding it on the ground or on a body.
fn all_draws(inputs: &Inputs<'_, '_>, draws: &Draws<'_>, recipes: &[&Recipe]) -> Vec<Draw> {
    let mut all = starting(draws, inputs.index);
    for mobile in inputs.bestiary.all.iter().map(|creature| creature.mobile) {
        all.extend(for_sale(mobile, inputs.hidden).iter().filter_map(|(id, _)| draws.item(id)));
        all.extend(draws.contents(&mobile.loot, &mobile.pack_items));
        all.extend(carved(draws, mobile, inputs.hidden));
    }
    all.extend(recipes.iter().filter_map(|recipe| draws.item(recipe.makes.as_ref()?)));
    for spell in inputs.spells {
        let reagents = spell.reagents.iter().map(|reagent| &reagent.template);
        all.extend(reagents.chain(&spell.scroll).filter_map(|id| draws.item(id)));
        all.extend(created(draws, spell));
    }
    all
}

fn for_sale<'m>(mobile: &'m Mobile, hidden: &Hidden<'m>) -> Vec<(&'m Id<Item>, Price)> {
    let shops = mobile.shops.iter().filter_map(|id| hidden.get(id));
    let offers = shops.flat_map(|shop| shop.sells.iter().chain(&shop.resells));
    let offers = offers.map(|offer| (&offer.id, offer.price));
    offers.chain(mobile.sells.iter().chain(&mobile.resells).map(|id| (id, None))).collect()
}

/// A vendor pays half of a price that its shop sets.
fn wanted<'m>(mobile: &'m Mobile, hidden: &Hidden<'m>) -> Vec<(&'m Id<Item>, Price)> {
    let shops = mobile.shops.iter().filter_map(|id| hidden.get(id));
    let offers =
        shops.flat_map(|shop| &shop.buys).map(|it| (&it.id, it.price.map(|price| price / 2)));
    offers.chain(mobile.buys.iter().map(|id| (id, None))).collect()
}

fn worn(draws: &Draws<'_>, creature: &Creature<'_>) -> Vec<Draw> {
    creature.equipment.iter().filter_map(|id| draws.item(id)).collect()
}

fn carved(draws: &Draws<'_>, mobile: &Mobile, hidden: &Hidden<'_>) -> Vec<Draw> {
    let carve = mobile.carve.as_ref().and_then(|id| hidden.get(id));
    carve.map(|carve| draws.contents(&[], &carve.items)).unwrap_or_default()
}

fn created(draws: &Draws<'_>, spell: &Spell) -> Vec<Draw> {
    let items = spell.all_effects().into_iter().flat_map(|(_, effect)| match &effect.action {
        Action::Create { items, .. } => items.as_slice(),
        _ => &[],
    });
    items.filter_map(|id| draws.item(id)).collect()
}

fn starting(draws: &Draws<'_>, index: &Index<'_>) -> Vec<Draw> {
    let given = index.pack().starting_items.iter().flat_map(|set| &set.items);
    let draw = |it: &StartingItem| match &it.item {
        Some(item) => draws.item(item),
        None => draws.list(it.list.as_ref()?, ONCE),
    };
    given.filter_map(draw).collect()
}

fn spawned(draws: &Draws<'_>, spawn: &Spawn) -> Vec<Draw> {
    let lists = spawn.item_lists.iter().filter_map(|id| draws.list(id, ONCE));
    let all = spawn.items.iter().filter_map(|id| draws.item(id)).chain(lists);
    all.filter(|_| spawn.max_items.is_some_and(|most| most > 0)).collect()
}

/// A crop or a chest stays where it spawns, and is listed only for what is in it.
fn can_be_taken(item: &Item) -> bool {
    !is_fixed(item) || has_contents(item)
}

/// Hair stays on the corpse, and a newbied or blessed item never reaches it.
fn can_be_looted(item: &Item) -> bool {
    !is_fixed(item) && !matches!(item.loot_type, Some(LootType::Newbied | LootType::Blessed))
}

fn is_fixed(item: &Item) -> bool {
    matches!(item.movable.and_then(|it| it.name()), Some("false" | "locked_down"))
}
