//! What uses a record, followed through lists to the creatures, vendors and spawns behind them.

use std::collections::VecDeque;
use std::fmt;

use compact_str::CompactString;
use foldhash::{HashMap, HashSet};
use serde::Serialize;

use crate::{Index, Kind, Record, Reference, Uses, Value};

/// What one record does with another. Uses are listed in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Relation {
    /// A creature carries it, as loot or in its pack.
    Drops,
    /// A creature's corpse gives it when carved.
    Yields,
    /// A container is filled with it.
    Contains,
    /// A vendor or shop sells it.
    Sells,
    /// A recipe makes it.
    Crafts,
    /// A spawn or a region's guards put it in the world.
    Spawns,
    /// A spell's effect brings it about.
    Summons,
    /// A set of starting items has it.
    Gives,
    /// A creature is equipped with it.
    Wears,
    /// A vendor or shop buys it.
    Buys,
    /// A recipe or spell uses it up.
    Consumes,
    /// A record starts from it, or picks it as a variant.
    Inherits,
    /// A list has it as an entry, or a record is drawn from it.
    Lists,
    /// Any other reference.
    Names,
}

impl Relation {
    /// What a field does with the record that it names.
    fn of(user: Kind, reference: &Reference) -> Self {
        let mut keys = reference.path.split('.');
        let first = keys.next().unwrap_or_default();
        // The fields in a table among `mixins` mean what they mean on the record.
        let field = if first == "mixins" { keys.nth(1).unwrap_or(first) } else { first };
        match (user, field, reference.kind) {
            _ if reference.is_base() => Self::Inherits,
            (Kind::Loot | Kind::NpcList | Kind::Carve | Kind::Resource | Kind::FoodList, ..)
            | (_, "draw_from", _) => Self::Lists,
            (Kind::Mobile, "loot" | "pack_items", _) => Self::Drops,
            (Kind::Mobile, "carve", _) => Self::Yields,
            (Kind::Mobile, "equipment", Kind::Item) => Self::Wears,
            (Kind::Item, "loot" | "pack_items", _) => Self::Contains,
            (_, "sells" | "resells", _) => Self::Sells,
            (_, "buys", _) => Self::Buys,
            (Kind::Recipe, "makes", _) => Self::Crafts,
            (Kind::Recipe, "resources", _) | (Kind::Spell, "reagents", _) => Self::Consumes,
            (Kind::Spawn, ..) | (Kind::Region, "guard_list", _) => Self::Spawns,
            (Kind::Spell, "effect", Kind::Mobile | Kind::Item | Kind::NpcList | Kind::Loot) => {
                Self::Summons
            }
            (Kind::StartingItems, ..) => Self::Gives,
            _ => Self::Names,
        }
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// One record's use of another, direct or not.
#[non_exhaustive]
pub struct TracedUse<'a> {
    /// What it does with it.
    pub relation: Relation,
    /// The record that does.
    pub user: &'a dyn Record,
    /// The dotted path of the field that says so.
    pub path: CompactString,
    /// Whether that field comes from one of the user's bases.
    pub is_inherited: bool,
    /// The lists and aliases between the two, starting with the one that the field names.
    pub via: Vec<&'a dyn Record>,
}

/// A record by its kind and its position among those.
type Place = (Kind, usize);

/// A record that leads to the one asked about.
struct Lead<'a> {
    place: Place,
    /// For a shop, whether it sells or buys, which its vendors then do.
    trade: Option<Relation>,
    via: Vec<&'a dyn Record>,
}

/// Everything that uses the record at `position` among those of `kind`, by relation and then by
/// nearness. Each user is given once for a relation, by its shortest way to the record.
pub fn trace_uses<'a>(index: &Index<'a>, kind: Kind, position: usize) -> Vec<TracedUse<'a>> {
    let (uses, inherited) =
        crate::parallel::join(|| Uses::of_kind(index, kind), || resolved_references(index));
    let record_at = |(kind, position): Place| index.pack().record(kind, position);
    let mut leads = aliased(index, (kind, position));
    let mut followed: HashSet<_> = leads.iter().map(|lead| (lead.place, lead.trade)).collect();
    let (mut found, mut listed) = (Vec::new(), HashSet::default());
    while let Some(lead) = leads.pop_front() {
        let written = uses.of(lead.place.0, lead.place.1).iter();
        let written = written.map(|it| ((it.user.kind(), it.position), &it.reference, false));
        let heirs = inherited.get(&lead.place).into_iter().flatten();
        let heirs = heirs.map(|(heir, reference)| (*heir, reference, true));
        for (place, reference, is_inherited) in written.chain(heirs) {
            let Some(user) = record_at(place).filter(|_| place != (kind, position)) else {
                continue;
            };
            let relation = lead.trade.unwrap_or_else(|| Relation::of(place.0, reference));
            // The heirs of an alias, or of a record that draws from a list, are not the record's.
            let is_reported = relation != Relation::Inherits || lead.via.is_empty();
            if is_reported && listed.insert((place, relation)) {
                let (path, via) = (reference.path.clone(), lead.via.clone());
                found.push(TracedUse { relation, user, path, is_inherited, via });
            }
            let trade = (place.0 == Kind::Shop).then_some(relation);
            let leads_on = match relation {
                Relation::Inherits => is_alias(user) || reference.path.starts_with("variants"),
                _ => relation == Relation::Lists || trade.is_some(),
            };
            if leads_on && followed.insert((place, trade)) {
                leads.push_back(Lead { place, trade, via: [&[user], &lead.via[..]].concat() });
            }
        }
    }
    found.sort_by_key(|found| found.relation);
    found
}

/// Whether a mobile or an item is only another name for its base, or for one of its variants.
fn is_alias(record: &dyn Record) -> bool {
    const NAMING: [&str; 5] = ["id", "base_id", "variants", "comment", "legacy"];
    matches!(record.kind(), Kind::Mobile | Kind::Item)
        && record.to_value().fields().iter().all(|(key, _)| NAMING.contains(&key.as_str()))
}

/// The record itself and, if it is an alias, the records that it stands for.
fn aliased<'a>(index: &Index<'a>, place: Place) -> VecDeque<Lead<'a>> {
    let mut leads = VecDeque::from([Lead { place, trade: None, via: Vec::new() }]);
    let (mut seen, mut next) = (HashSet::from_iter([place.1]), 0);
    while let Some(record) =
        leads.get(next).and_then(|lead| index.pack().record(place.0, lead.place.1))
    {
        let bases = record.references().into_iter().filter(|_| is_alias(record));
        for at in bases.filter_map(|base| index.target(record, &base)).filter(|at| seen.insert(*at))
        {
            let via = index.pack().record(place.0, at).into_iter().collect();
            leads.push_back(Lead { place: (place.0, at), trade: None, via });
        }
        next += 1;
    }
    leads
}

/// The references that records have with inheritance resolved, by the record that they name. Those
/// that a record writes itself are among them, and give way to its written ones.
fn resolved_references(index: &Index<'_>) -> HashMap<Place, Vec<(Place, Reference)>> {
    let mut links: HashMap<_, Vec<_>> = HashMap::default();
    for &kind in Kind::ALL.iter().filter(|kind| kind.inherits()) {
        for (position, resolved) in index.pack().resolved(kind).iter().enumerate() {
            resolved.for_each_leaf(|path, leaf| {
                let (named, id, is_optional) = match leaf {
                    Value::Id(named, id) if path != kind.id_field() => (*named, id.clone(), false),
                    Value::Numbered(named, number) => (*named, number.to_string().into(), true),
                    _ => return,
                };
                let reference = Reference { path: path.into(), kind: named, id, is_optional };
                let target =
                    index.position(named, None, &reference.id).filter(|_| !reference.is_base());
                if let Some(target) = target {
                    links.entry((named, target)).or_default().push(((kind, position), reference));
                }
            });
        }
    }
    links
}
