//! What every record's draft may look at.

use foldhash::{HashMap, HashSet};
use spellwright_schema::{
    Graphic, Hue, HueList, Id, Index, Item, Kind, Loot, Mobile, Pack, Range, Record, Stored,
    Template, Templates, Value,
};

use super::draft::Draft;
use super::ids::Ids;
use super::shadowed::Shadowed;
use super::target::Target;
use crate::uox3::was_read_from_uox3;

/// How many aliases are followed from one reference.
const MOST_ALIASES: usize = 16;

pub(super) struct Context<'a> {
    pub(super) pack: &'a Pack,
    pub(super) index: Index<'a>,
    pub(super) target: Option<&'a Target>,
    /// The pack's items and mobiles in order, with all that they inherit from their first variants.
    pub(super) items: Vec<Item>,
    pub(super) mobiles: Vec<Mobile>,
    pub(super) shadowed: Shadowed<'a>,
    ids: Ids,
    /// The positions of the items that can stand for a graphic.
    plain_items: HashMap<Graphic, Vec<usize>>,
}

/// The items that a draw may give.
#[derive(Default)]
pub(super) struct Drawn<'a> {
    pub(super) items: Vec<&'a Id<Item>>,
    pub(super) has_blank: bool,
    is_weighted: bool,
}

impl Drawn<'_> {
    /// Notes what an even pick among the items loses.
    pub(super) fn note_odds(&self, to: &mut Draft) {
        if self.has_blank || self.is_weighted {
            to.lose("items", "are equally likely, and there is no blank");
        }
    }
}

impl<'a> Context<'a> {
    pub(super) fn new(pack: &'a Pack, target: Option<&'a Target>) -> Self {
        let (items, (mobiles, index, shadowed, mut ids)) = rayon::join(
            || Templates::choosing(&pack.items, 0).resolve_all(),
            || {
                let mobiles = Templates::choosing(&pack.mobiles, 0).resolve_all();
                let shadowed = Shadowed::new(pack);
                let ids = Ids::new(pack, &shadowed, target);
                (mobiles, Index::new(pack), shadowed, ids)
            },
        );
        if let Some(target) = target {
            ids.adopt_items_of(target, &items);
        }
        let mut plain_items: HashMap<_, Vec<_>> = HashMap::default();
        for (at, item) in items.iter().enumerate() {
            let is_dyed = item.hue.is_some_and(|hue| hue.high.0 != 0) || item.hue_list.is_some();
            let is_plain = !is_dyed && item.draw_from.is_none() && !item.id.starts_with("base_");
            if let Some(graphic) = item.item_id.first().filter(|_| is_plain) {
                plain_items.entry(*graphic).or_default().push(at);
            }
        }
        Self { pack, index, target, items, mobiles, shadowed, ids, plain_items }
    }

    pub(super) fn position<T: Stored>(&self, id: &Id<T>) -> Option<usize> {
        self.index.position(T::KIND, None, id)
    }

    /// The id in the root of the record at a position in the pack.
    pub(super) fn id_at(&self, kind: Kind, position: usize) -> &str {
        self.ids.at(kind, position).unwrap_or_default()
    }

    pub(super) fn reference_at(&self, kind: Kind, position: usize) -> Value {
        Value::Id(kind, self.id_at(kind, position).into())
    }

    /// A reference to a mobile or to a list.
    pub(super) fn reference<T: Stored>(&self, id: &Id<T>) -> Option<Value> {
        Some(self.reference_at(T::KIND, self.position(id)?))
    }

    /// The position of the one real item that an id stands for.
    pub(super) fn item_position(&self, id: &Id<Item>) -> Option<usize> {
        let id = match self.table_behind(id) {
            Some(table) => *self.drawn_from(table).items.first()?,
            None => id,
        };
        Some(self.behind_aliases(self.position(id)?, |item| {
            item.variants().iter().find_map(|it| it.0.as_ref())
        }))
    }

    pub(super) fn item(&self, id: &Id<Item>) -> Option<Value> {
        Some(self.reference_at(Kind::Item, self.item_position(id)?))
    }

    /// Follows UOX3 blocks that only give another block a second name. Moongate tells items apart
    /// by template, where UOX3 goes by graphic, so a reagent made from an alias would be no reagent.
    pub(super) fn behind_aliases(
        &self,
        mut at: usize,
        next: impl Fn(&'a Item) -> Option<&'a Id<Item>>,
    ) -> usize {
        let is_alias = |item: &Item| {
            let is_identity = |key: &str| ["id", "comment", "base_id", "variants"].contains(&key);
            was_read_from_uox3(item)
                && item.to_value().fields().iter().all(|(key, _)| is_identity(key))
        };
        for _ in 0..MOST_ALIASES {
            let item = &self.pack.items[at];
            let next = next(item).filter(|_| is_alias(item)).and_then(|id| self.position(id));
            match next.filter(|&next| self.items[next].draw_from.is_none()) {
                Some(next) => at = next,
                None => break,
            }
        }
        at
    }

    /// The positions of the undyed items with a graphic.
    pub(super) fn items_with(&self, graphic: Graphic) -> &[usize] {
        self.plain_items.get(&graphic).map_or(&[], Vec::as_slice)
    }

    /// The table that an item is drawn from, if it is no real item.
    pub(super) fn table_behind(&self, item: &Id<Item>) -> Option<&'a Id<Loot>> {
        self.index.get(item)?.draw_from.as_ref()
    }

    /// The real items that a table may give.
    pub(super) fn drawn_from(&self, table: &Id<Loot>) -> Drawn<'a> {
        let mut waiting: Vec<&Loot> = self.index.get(table).into_iter().collect();
        let mut seen = HashSet::from_iter([table.as_str()]);
        let (mut drawn, mut weights) = (Drawn::default(), HashSet::default());
        while let Some(table) = waiting.pop() {
            for entry in table.entries.iter().filter(|entry| entry.weight != Some(0)) {
                let of_item = entry.item_id.as_ref().and_then(|item| self.table_behind(item));
                weights.insert(entry.weight.unwrap_or(1));
                match (of_item.or(entry.loot_template_id.as_ref()), &entry.item_id) {
                    (Some(inner), _) => {
                        waiting.extend(self.index.get(inner).filter(|_| seen.insert(inner)))
                    }
                    (None, Some(item)) => drawn.items.push(item),
                    (None, None) => drawn.has_blank = true,
                }
            }
        }
        Drawn { is_weighted: weights.len() > 1, ..drawn }
    }

    /// The real items that some ids may give, each id being an item or a draw.
    pub(super) fn drawn_by<'i>(&self, ids: impl IntoIterator<Item = &'i Id<Item>>) -> Drawn<'a> {
        let mut all = Drawn::default();
        for id in ids {
            let Some(table) = self.table_behind(id) else {
                all.items.extend(self.index.get(id).map(|item| &item.id));
                continue;
            };
            let Drawn { items, has_blank, is_weighted } = self.drawn_from(table);
            all.items.extend(items);
            (all.has_blank, all.is_weighted) =
                (all.has_blank || has_blank, all.is_weighted || is_weighted);
        }
        all
    }

    /// A list of hues as one range: its longest run, with a loss under `key` if that is not all.
    pub(super) fn hue_range(
        &self,
        list: Option<Id<HueList>>,
        key: &str,
        to: &mut Draft,
    ) -> Option<Range<Hue>> {
        let list = list?;
        let mut hues = self.index.get(&list)?.hues.clone();
        hues.sort();
        hues.dedup();
        let run = hues.chunk_by(|a, b| b.0 - a.0 == 1).rev().max_by_key(|run| run.len())?;
        let range = Range::new(*run.first()?, *run.last()?);
        if run.len() < hues.len() {
            to.lose(key, format!("{list}: only {range}, its longest run"));
        }
        Some(range)
    }
}
