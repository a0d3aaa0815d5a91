//! The records that the author keeps secret, and those that would give them away.

use foldhash::HashSet;
use spellwright_schema::{Choice, Id, Index, Item, Kind, Mobile, Stored, Template, Templates};

use crate::Error;

/// The kinds of record that a site draws on.
const KINDS: [Kind; 13] = [
    Kind::System,
    Kind::Spell,
    Kind::Table,
    Kind::Mobile,
    Kind::NpcList,
    Kind::Item,
    Kind::Loot,
    Kind::Shop,
    Kind::Carve,
    Kind::Recipe,
    Kind::Spawn,
    Kind::Region,
    Kind::WorldMap,
];

/// Records by their kind and their position among those of that kind.
pub(crate) struct Hidden<'a> {
    index: &'a Index<'a>,
    records: HashSet<(Kind, usize)>,
    /// The ids of the creatures and items that the author named, between underscores.
    secret_ids: Vec<String>,
}

impl<'a> Hidden<'a> {
    /// A name that matches nothing is an error, since a misspelling would publish the record.
    pub(crate) fn new(index: &'a Index<'a>, names: &[(Kind, String)]) -> Result<Self, Error> {
        let mut hidden = Self { index, records: HashSet::default(), secret_ids: Vec::new() };
        for (kind, name) in names {
            if !KINDS.contains(kind) {
                let kinds = KINDS.map(Kind::name).join(", ");
                return Err(Error(format!("cannot hide a {kind}; the kinds are {kinds}")));
            }
            // A project's settings also apply when the input is only one of its sources.
            if index.pack().count(*kind) == 0 {
                continue;
            }
            let position = index
                .find_position(*kind, name)
                .map_err(|cause| Error(format!("cannot hide `{name}`: {cause}")))?;
            hidden.records.insert((*kind, position));
            hidden.secret_ids.extend(match kind {
                Kind::Mobile => Some(format!("_{}_", index.pack().mobiles[position].id)),
                Kind::Item => Some(format!("_{}_", index.pack().items[position].id)),
                _ => None,
            });
        }
        if !names.is_empty() {
            hidden.add_spells_and_scrolls();
            hidden.add_variants(|mobile: &Mobile| &mobile.variants);
            hidden.add_variants(|item: &Item| &item.variants);
            hidden.add_namesake_heirs();
        }
        Ok(hidden)
    }

    /// An id for a page's address: `kiln_king_guard` would give away `kiln_king`.
    pub(crate) fn masked(&self, id: &str) -> String {
        let mask = |id: String, (at, secret): (usize, &String)| {
            id.replace(secret, &format!("_x{}_", at + 1))
        };
        let masked = self.secret_ids.iter().enumerate().fold(format!("_{id}_"), mask);
        masked[1..masked.len() - 1].into()
    }

    pub(crate) fn has(&self, kind: Kind, position: usize) -> bool {
        self.records.contains(&(kind, position))
    }

    pub(crate) fn has_id<T: Stored>(&self, id: &Id<T>) -> bool {
        self.index.position(T::KIND, None, id).is_some_and(|position| self.has(T::KIND, position))
    }

    /// The position of the record that an id names, unless it is missing or hidden.
    pub(crate) fn position<T: Stored>(&self, id: &Id<T>) -> Option<usize> {
        self.index.position(T::KIND, None, id).filter(|&position| !self.has(T::KIND, position))
    }

    /// The record that an id names, unless it is missing or hidden.
    pub(crate) fn get<T: Stored>(&self, id: &Id<T>) -> Option<&'a T> {
        T::all(self.index.pack()).get(self.position(id)?)
    }

    /// The positions of the hidden records of one kind, in no particular order.
    pub(crate) fn of_kind(&self, kind: Kind) -> impl Iterator<Item = usize> {
        self.records.iter().filter(move |record| record.0 == kind).map(|record| record.1)
    }

    fn add_spells_and_scrolls(&mut self) {
        for (position, spell) in self.index.pack().spells.iter().enumerate() {
            if self.has_id(&spell.system) || self.has(Kind::Spell, position) {
                let scroll = spell.scroll.as_ref().and_then(|scroll| self.position(scroll));
                self.records.insert((Kind::Spell, position));
                self.records.extend(scroll.map(|scroll| (Kind::Item, scroll)));
            }
        }
    }

    /// A template that is a random pick stands for its variants.
    fn add_variants<T: Stored>(&mut self, variants: impl Fn(&T) -> &Vec<Choice<T>>) {
        let mut waiting: Vec<usize> = self.of_kind(T::KIND).collect();
        while let Some(position) = waiting.pop() {
            for Choice(id) in variants(&T::all(self.index.pack())[position]) {
                if let Some(variant) = id.as_ref().and_then(|id| self.position(id)) {
                    self.records.insert((T::KIND, variant));
                    waiting.push(variant);
                }
            }
        }
    }

    /// An heir that keeps a hidden template's name would show that name.
    fn add_namesake_heirs(&mut self) {
        let pack = self.index.pack();
        let items = self.inherit_from_hidden(|item: &Item| item.name.is_some());
        let names = self.inherit_from_hidden(|mobile: &Mobile| mobile.name.is_some());
        let titles = self.inherit_from_hidden(|mobile: &Mobile| mobile.title.is_some());
        let named = Templates::new(&pack.mobiles).written(|mobile| mobile.name.as_ref());
        // A creature without a name goes by its title.
        let mobiles =
            (0..names.len()).filter(|&at| names[at] && (named[at].is_some() || titles[at]));
        self.records.extend(mobiles.map(|at| (Kind::Mobile, at)));
        self.records.extend((0..items.len()).filter(|&at| items[at]).map(|at| (Kind::Item, at)));
    }

    /// For each template, whether it has a hidden ancestor, after which nothing `sets` the field.
    fn inherit_from_hidden<T: Template + Stored>(&self, sets: impl Fn(&T) -> bool) -> Vec<bool> {
        let is_hidden = |template: &T| self.has_id(&Id::<T>::new(template.id()));
        let last = Templates::new(T::all(self.index.pack())).written(|template| {
            if is_hidden(template) { Some(true) } else { sets(template).then_some(false) }
        });
        last.into_iter().map(|found| found.is_some_and(|(is_hidden, _)| is_hidden)).collect()
    }
}
