//! Exact chances of finding things, through lists that draw from lists.

use std::collections::BTreeMap;
use std::hash::Hash;

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use spellwright_runtime::arena::Lists;
use spellwright_schema::{Choice, Id, Index, Item, Kind, Loot, LootEntry, Range, Stack};

use super::hidden::Hidden;
use super::items::ItemId;

/// Something that gives items, by its position in the pack.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Item(usize),
    List(usize),
}

/// So many draws from a node.
pub(crate) type Draw = (Node, Range);

pub(crate) const ONCE: Range = Range::fixed(1);

/// Smaller chances are forgotten, so that a long chain of lists does not copy every item up it.
const NEGLIGIBLE: f64 = 1e-12;

/// How lists and random picks lead to items, as the pack's server draws them. A hidden record keeps
/// its share of a draw and gives nothing.
pub(crate) struct Draws<'a> {
    index: &'a Index<'a>,
    hidden: &'a Hidden<'a>,
    /// Every item of the pack, resolved.
    items: &'a [Item],
    lists: Lists<'a>,
    /// The nodes visited so far, each after all that it draws from.
    order: Vec<Node>,
    seen: HashSet<Node>,
}

impl<'a> Draws<'a> {
    pub(crate) fn new(index: &'a Index<'a>, hidden: &'a Hidden<'a>, items: &'a [Item]) -> Self {
        let lists = Lists::new(index.pack());
        Self { index, hidden, items, lists, order: Vec::new(), seen: HashSet::default() }
    }

    pub(crate) fn item(&self, id: &Id<Item>) -> Option<Draw> {
        Some((Node::Item(self.hidden.position(id)?), ONCE))
    }

    pub(crate) fn list(&self, id: &Id<Loot>, draws: Range) -> Option<Draw> {
        Some((Node::List(self.hidden.position(id)?), draws))
    }

    /// The draws that fill a creature's pack or a container.
    pub(crate) fn contents(&self, loot: &[Stack<Loot>], sure: &[Stack<Item>]) -> Vec<Draw> {
        let drawn = loot.iter().filter_map(|draw| self.list(&draw.id, draw.amount));
        drawn.chain(sure.iter().filter_map(|stack| self.item(&stack.id))).collect()
    }

    /// What a UOX3 chest is restocked with: its `SPAWNOBJ`, or every line of its `SPAWNOBJLIST`.
    pub(crate) fn stock(&self, chest: &Item) -> Vec<Draw> {
        let (item, list) = stock_tags(chest);
        let item = item.and_then(|name| self.index.find_position(Kind::Item, name).ok());
        let item = item.and_then(|at| self.item(&self.items[at].id));
        let list = list.and_then(|name| self.hidden.get(&self.lists.item_list(name)?.id));
        let line = |entry: &LootEntry| match &entry.loot_template_id {
            Some(list) => self.list(list, ONCE),
            None => self.item(entry.item_id.as_ref()?),
        };
        list.into_iter().flat_map(|list| &list.entries).filter_map(line).chain(item).collect()
    }

    /// What one draw can lead to, each with its share. A plain item leads nowhere.
    fn outcomes(&self, node: Node) -> Option<Vec<(f64, Draw)>> {
        let item = match node {
            Node::Item(at) => &self.items[at],
            Node::List(at) => {
                let outcome = |(share, entry): (f64, &LootEntry)| match self.lists.nested(entry) {
                    Some(list) => Some((share, self.list(&list.id, entry.amount.unwrap_or(ONCE))?)),
                    None => Some((share, self.item(entry.item_id.as_ref()?)?)),
                };
                let chances = self.lists.loot(&self.index.pack().loots[at]).chances();
                return Some(
                    chances.into_iter().filter(|it| it.0 > 0.0).filter_map(outcome).collect(),
                );
            }
        };
        if let Some(list) = &item.draw_from {
            return Some(self.list(list, ONCE).map(|draw| (1.0, draw)).into_iter().collect());
        }
        let share = 1.0 / item.variants.len() as f64;
        let outcome = |Choice(id): &Choice<Item>| Some((share, self.item(id.as_ref()?)?));
        let is_a_pick = !item.variants.is_empty() && item.name.is_none();
        is_a_pick.then(|| item.variants.iter().filter_map(outcome).collect())
    }

    /// The positions of the items that these draws can give, with those inside them, less any that
    /// an earlier call gave. It keeps a stack of its own, since lists may nest to any depth.
    pub(crate) fn visit(&mut self, mut draws: Vec<Draw>) -> Vec<usize> {
        let (mut found, mut stack) = (Vec::new(), Vec::new());
        draws.reverse();
        while let Some((node, is_finished)) = stack.pop().or_else(|| Some((draws.pop()?.0, false)))
        {
            if is_finished {
                self.order.push(node);
            } else if self.seen.insert(node) {
                stack.push((node, true));
                match (self.outcomes(node), node) {
                    (Some(outcomes), _) => {
                        stack.extend(outcomes.iter().rev().map(|(_, (inner, _))| (*inner, false)));
                    }
                    (None, Node::Item(at)) => {
                        found.push(at);
                        draws.extend(self.stock(&self.items[at]));
                        draws.extend(
                            self.contents(&self.items[at].loot, &self.items[at].pack_items),
                        );
                    }
                    (None, Node::List(_)) => {}
                }
            }
        }
        found
    }

    /// The odds of every node visited, given the page of each item that has one.
    pub(crate) fn odds(&self, page_of: &HashMap<usize, ItemId>) -> Odds {
        let mut chances: HashMap<Node, Vec<(ItemId, f64)>> = HashMap::default();
        for &node in &self.order {
            let mut sum: BTreeMap<ItemId, f64> = BTreeMap::new();
            match (self.outcomes(node), node) {
                (None, Node::Item(at)) => sum.extend(page_of.get(&at).map(|&item| (item, 1.0))),
                (outcomes, _) => {
                    for (share, (inner, draws)) in outcomes.into_iter().flatten() {
                        for &(item, chance) in chances.get(&inner).into_iter().flatten() {
                            *sum.entry(item).or_default() += share * at_least_once(chance, draws);
                        }
                    }
                }
            }
            chances.insert(node, sum.into_iter().filter(|it| it.1 > NEGLIGIBLE).collect());
        }
        Odds(chances)
    }
}

/// The `SPAWNOBJ` and `SPAWNOBJLIST` of a container that restocks itself in players' sight.
pub(super) fn stock_tags(item: &Item) -> (Option<&str>, Option<&str>) {
    const SPAWN_CONTAINERS: std::ops::RangeInclusive<u16> = 63..=65;
    let is_chest = item.item_type.is_some_and(|it| SPAWN_CONTAINERS.contains(&it));
    if !is_chest || !is_visible(item) {
        return (None, None);
    }
    let tag = |name| item.legacy.get(name).last().map(|it| it.trim()).filter(|it| !it.is_empty());
    (tag("SPAWNOBJ"), tag("SPAWNOBJLIST"))
}

pub(super) fn is_visible(item: &Item) -> bool {
    item.visibility.is_none_or(|it| it.name() == Some("regular"))
}

/// Whether it comes with something in it.
pub(super) fn has_contents(item: &Item) -> bool {
    !item.loot.is_empty() || !item.pack_items.is_empty() || stock_tags(item) != (None, None)
}

/// For each node, the chance that one draw gives each item.
pub(crate) struct Odds(HashMap<Node, Vec<(ItemId, f64)>>);

impl Odds {
    /// The chance that these draws give at least one of each item.
    pub(crate) fn of(&self, draws: impl IntoIterator<Item = Draw>) -> Vec<(ItemId, f64)> {
        let mut missing: BTreeMap<ItemId, f64> = BTreeMap::new();
        for ((node, count), repeats) in tally(draws) {
            for &(item, chance) in self.0.get(&node).into_iter().flatten() {
                let miss = 1.0 - at_least_once(chance, count);
                *missing.entry(item).or_insert(1.0) *= power(miss, repeats);
            }
        }
        missing.into_iter().map(|(item, miss)| (item, 1.0 - miss)).collect()
    }

    /// The items that these draws can give.
    pub(crate) fn items(&self, draws: impl IntoIterator<Item = Draw>) -> Vec<ItemId> {
        self.of(draws).into_iter().map(|(item, _)| item).collect()
    }
}

/// Each distinct value with how often it comes. Heirs add their loot to their base's, so a long line
/// of them repeats the same few draws.
pub(super) fn tally<T: Hash + Eq>(all: impl IntoIterator<Item = T>) -> Vec<(T, i64)> {
    let mut counts: IndexMap<T, i64, foldhash::fast::RandomState> = IndexMap::default();
    all.into_iter().for_each(|it| *counts.entry(it).or_default() += 1);
    counts.into_iter().collect()
}

/// The number of draws is rolled evenly, and a roll of none still draws once.
fn at_least_once(chance: f64, draws: Range) -> f64 {
    let miss = (1.0 - chance).clamp(0.0, 1.0);
    let (low, high) = (i64::from(draws.low), i64::from(draws.high.max(draws.low)));
    let (rolls_of_none, first) = ((high.min(0) - low + 1).max(0) as f64, low.max(1));
    // The series below loses a tiny chance to rounding, but such chances simply add up.
    if chance * (high.max(1) as f64) < 1e-5 {
        let draws = (high - first + 1).max(0) as f64 * (first + high) as f64 / 2.0;
        return chance * (rolls_of_none + draws) / (high - low + 1) as f64;
    }
    let as_one = rolls_of_none * miss;
    let series = (power(miss, first) - power(miss, (high + 1).max(first))) / (1.0 - miss);
    1.0 - (as_one + series) / (high - low + 1) as f64
}

/// Unlike `powi`, the same on every machine.
fn power(base: f64, exponent: i64) -> f64 {
    let bit = |product: f64, at: u32| {
        product * product * if exponent >> at & 1 == 1 { base } else { 1.0 }
    };
    (0..i64::BITS - exponent.leading_zeros()).rev().fold(1.0, bit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeated_draws_compound() {
        assert_eq!(at_least_once(0.5, Range::fixed(2)), 0.75);
        assert_eq!(at_least_once(0.5, Range::fixed(0)), 0.5);
        // The mean of 1/2, 1/2, 3/4 and 7/8.
        assert_eq!(at_least_once(0.5, Range::new(0, 3)), 0.656_25);
        assert_eq!(at_least_once(1.0, Range::new(i32::MIN, i32::MAX)), 1.0);
        assert_eq!(at_least_once(0.0, Range::new(1, 9)), 0.0);
    }
}
