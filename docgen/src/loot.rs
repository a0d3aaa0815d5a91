//! Exact chances of finding things, through lists that draw from lists.

use std::collections::BTreeMap;

use foldhash::HashMap;
use spellwright_runtime::arena::Lists;
use spellwright_schema::{
    Choice, Id, Index, Item, Kind, Loot, LootEntry, Mobile, Range, Templates,
};

use crate::book::Book;
use crate::text::Text;

/// What a chance is of: anything at all, or the watched item at a position in the pack.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Find {
    Anything,
    Item(usize),
}

/// The chance of at least one of each thing.
pub(crate) type Chances = BTreeMap<Find, f64>;

/// One outcome of a draw: its share, the item or list, and how many draws from that.
type Outcome = (f64, usize, Range);

/// Items and loot lists are nodes: an item at its position in the pack, then the lists.
pub(crate) struct Odds<'a> {
    index: &'a Index<'a>,
    pub(crate) lists: Lists<'a>,
    chances: Vec<Chances>,
    /// For each item, the watched one that it counts as.
    counts_as: Vec<Option<usize>>,
}

const ONCE: Range = Range::fixed(1);

impl<'a> Odds<'a> {
    /// The game knows a reagent or a scroll by its graphic, so any item that has it counts.
    pub(crate) fn new(index: &'a Index<'a>, watched: impl Iterator<Item = &'a Id<Item>>) -> Self {
        let pack = index.pack();
        let graphics = Templates::new(&pack.items)
            .written(|item| Some(&*item.item_id).filter(|all| !all.is_empty()));
        let graphic = |at: usize| match graphics.get(at) {
            Some(Some(([only], _))) => Some(only.0),
            _ => None,
        };
        let mut counts_as = vec![None; pack.items.len()];
        let mut by_graphic = HashMap::default();
        for at in watched.filter_map(|id| index.position(Kind::Item, None, id)) {
            counts_as[at] = Some(at);
            graphic(at).map(|graphic| by_graphic.entry(graphic).or_insert(at));
        }
        for (at, same) in counts_as.iter_mut().enumerate() {
            *same = same.or_else(|| by_graphic.get(&graphic(at)?).copied());
        }
        let chances = vec![Chances::new(); pack.items.len() + pack.loots.len()];
        let mut odds = Self { index, lists: Lists::new(pack), chances, counts_as };
        odds.work_out();
        odds
    }

    fn item(&self, id: &str) -> Option<usize> {
        self.index.position(Kind::Item, None, id)
    }

    fn list(&self, id: &str) -> Option<usize> {
        Some(self.counts_as.len() + self.index.position(Kind::Loot, None, id)?)
    }

    /// The position of the watched item that an item counts as.
    pub(crate) fn counts_as(&self, id: &str) -> Option<usize> {
        self.counts_as[self.item(id)?]
    }

    /// Nothing, for a plain item.
    fn outcomes(&self, node: usize) -> Option<Vec<Outcome>> {
        let pack = self.index.pack();
        let Some(item) = pack.items.get(node) else {
            let outcome = |(share, entry): (f64, &LootEntry)| match self.lists.nested(entry) {
                Some(list) => Some((share, self.list(&list.id)?, entry.amount.unwrap_or(ONCE))),
                None => Some((share, self.item(entry.item_id.as_ref()?)?, ONCE)),
            };
            let draw = self.lists.loot(pack.loots.get(node - pack.items.len())?);
            return Some(draw.chances().into_iter().filter_map(outcome).collect());
        };
        if let Some(list) = &item.draw_from {
            return Some(self.list(list).map(|list| (1.0, list, ONCE)).into_iter().collect());
        }
        let share = 1.0 / item.variants.len() as f64;
        let outcome = |Choice(id): &Choice<Item>| Some((share, self.item(id.as_ref()?)?, ONCE));
        let is_a_pick = !item.variants.is_empty() && item.item_id.is_empty();
        is_a_pick.then(|| item.variants.iter().filter_map(outcome).collect())
    }

    /// Depth first, on a stack of our own, since lists may nest to any depth.
    fn work_out(&mut self) {
        let mut seen = vec![false; self.chances.len()];
        let mut stack: Vec<(usize, bool)> = (0..seen.len()).map(|node| (node, false)).collect();
        while let Some((node, is_ready)) = stack.pop() {
            if !is_ready && std::mem::replace(&mut seen[node], true) {
                continue;
            }
            match self.outcomes(node) {
                None => {
                    let finds = [Some(Find::Anything), self.counts_as[node].map(Find::Item)];
                    self.chances[node] =
                        finds.into_iter().flatten().map(|find| (find, 1.0)).collect();
                }
                Some(outcomes) if is_ready => {
                    let mut sum = Chances::new();
                    for (share, inner, draws) in outcomes {
                        for (&find, &chance) in &self.chances[inner] {
                            *sum.entry(find).or_default() += share * at_least_once(chance, draws);
                        }
                    }
                    self.chances[node] = sum;
                }
                Some(outcomes) => {
                    stack.push((node, true));
                    stack.extend(outcomes.iter().map(|&(_, inner, _)| (inner, false)));
                }
            }
        }
    }

    /// The chance that so many draws from a list give anything.
    pub(crate) fn of_anything(&self, list: &str, draws: Range) -> f64 {
        let once = self.list(list).and_then(|list| self.chances[list].get(&Find::Anything));
        at_least_once(once.copied().unwrap_or_default(), draws)
    }

    /// The chance that a creature carries each watched item, by the item's position.
    pub(crate) fn carried_by(&self, mobile: &Mobile) -> Vec<(usize, f64)> {
        let draws = mobile.loot.iter().filter_map(|draw| Some((self.list(&draw.id)?, draw.amount)));
        let sure = mobile.pack_items.iter().filter_map(|stack| Some((self.item(&stack.id)?, ONCE)));
        let mut missing: BTreeMap<usize, f64> = BTreeMap::new();
        for (node, draws) in draws.chain(sure) {
            for (&find, &chance) in &self.chances[node] {
                if let Find::Item(item) = find {
                    *missing.entry(item).or_insert(1.0) *= 1.0 - at_least_once(chance, draws);
                }
            }
        }
        let found = missing.into_iter().map(|(item, miss)| (item, 1.0 - miss));
        found.filter(|&(_, chance)| chance > 0.0).collect()
    }
}

/// What one draw can give, the likeliest first. Entries that read the same are added up.
pub(crate) fn outcomes(book: &Book<'_>, loot: &Loot) -> Vec<(Text, Option<Range>, f64)> {
    let name = |entry: &LootEntry| match (book.odds.lists.nested(entry), &entry.item_id) {
        (Some(list), _) => book.loot(&list.id),
        (None, Some(item)) => book.item(item),
        (None, None) => Text::default(),
    };
    let mut outcomes = indexmap::IndexMap::new();
    for (share, entry) in book.odds.lists.loot(loot).chances() {
        let name = name(entry);
        let amount = entry.amount.filter(|&amount| amount != ONCE && !name.is_empty());
        let key = (name.to_string(), amount.map(|amount| (amount.low, amount.high)));
        outcomes.entry(key).or_insert((name, amount, 0.0)).2 += share;
    }
    let mut outcomes: Vec<_> = outcomes.into_values().collect();
    outcomes.sort_by(|a, b| b.2.total_cmp(&a.2));
    outcomes
}

/// The first few things that a table gives.
pub(crate) fn likeliest(book: &Book<'_>, loot: &Loot) -> String {
    const FEW: usize = 4;
    let outcomes = outcomes(book, loot);
    let mut names =
        outcomes.iter().map(|outcome| outcome.0.to_string()).filter(|name| !name.is_empty());
    let few = Text::join(names.by_ref().take(FEW), ", ");
    match names.count() {
        0 => few.to_string(),
        rest => format!("{few} and {rest} more"),
    }
}

/// The number of draws is rolled evenly, and a roll of none still draws once.
fn at_least_once(chance: f64, draws: Range) -> f64 {
    let miss = (1.0 - chance).clamp(0.0, 1.0);
    let (low, high) = (i64::from(draws.low), i64::from(draws.high.max(draws.low)));
    if miss == 1.0 {
        return 0.0;
    }
    let as_one = (high.min(0) - low + 1).max(0) as f64 * miss;
    let first = low.max(1);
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
