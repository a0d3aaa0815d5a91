//! A pack, made ready for any number of arenas.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use indexmap::IndexMap;
use spellwright_schema::internal::slug;
use spellwright_schema::{
    BookKind, Components, Graphic, Id, Index, Item, Kind, Mobile, Pack, Protection, Race, Regions,
    Rules, Spell, Templates, UoRules,
};

use super::systems::{self, System};
use super::{ArenaError, Done, Lists};
use crate::{Rulebook, SpellId};

/// What every arena of one pack shares. Build it once; it can be used from many threads.
pub struct Venue<'a> {
    pub(super) pack: &'a Pack,
    pub(super) index: Index<'a>,
    pub(super) book: &'a Arc<Rulebook>,
    pub(super) mobiles: Templates<'a, Mobile>,
    pub(super) items: Templates<'a, Item>,
    /// Every item with its inheritance applied. Only equipment needs it, so it is made on demand.
    resolved_items: OnceLock<Vec<Item>>,
    pub(super) lists: Lists<'a>,
    /// Whether creatures appear as they do on a UOX3 server.
    pub(super) follows_uox3: bool,
    /// The rule sets that the pack uses.
    pub(super) systems: Vec<&'static dyn System>,
    /// Every item that some spell uses up.
    pub(super) reagents: BTreeSet<Id<Item>>,
    /// The kinds of book that hold some spell.
    pub(super) books: Vec<BookKind>,
    pub(super) protections: HashMap<&'a str, &'a [Protection]>,
    /// By id, with what each inherits.
    pub(super) races: IndexMap<String, Race, foldhash::fast::FixedState>,
    pub(super) regions: Regions<'a>,
    graphics: HashMap<&'a str, Graphic>,
}

/// A spell that has rules to be cast by.
#[derive(Clone, Copy)]
pub(super) struct Castable<'a> {
    pub(super) id: SpellId,
    pub(super) spell: &'a Spell,
    pub(super) rules: &'a Rules,
    pub(super) system: &'static dyn System,
}

impl<'a> Venue<'a> {
    /// Indexes a rulebook's pack.
    pub fn new(book: &'a Arc<Rulebook>) -> Self {
        let pack: &Pack = book.pack();
        let items = Templates::new(&pack.items);
        let graphics = items.written(|item| item.item_id.first().copied());
        let graphics = pack.items.iter().zip(graphics);
        let reagents = pack.spells.iter().flat_map(|spell| &spell.reagents);
        let muds = pack.systems.iter().filter(|it| matches!(it.rules, Rules::Cdlib(_)));
        let mud_systems: Vec<_> = muds.map(|it| &it.name).collect();
        let components =
            pack.spells.iter().filter(|it| mud_systems.contains(&&it.system)).flat_map(|spell| {
                let listed = match &spell.components {
                    Some(Components::List(names)) => names.as_slice(),
                    _ => &[],
                };
                listed.iter().chain(spell.cdlib.iter().flat_map(|own| &own.kept_components))
            });
        let in_use = |system: &&dyn System| pack.systems.iter().any(|it| system.serves(&it.rules));
        let mut venue = Self {
            pack,
            index: Index::new(pack),
            book,
            mobiles: Templates::new(&pack.mobiles),
            systems: systems::ALL.iter().copied().filter(in_use).collect(),
            reagents: reagents
                .map(|reagent| reagent.template.clone())
                .chain(components.map(|name| Id::new(slug(name))))
                .collect(),
            protections: items
                .written(|item| Some(item.protections.as_slice()).filter(|it| !it.is_empty()))
                .into_iter()
                .zip(&pack.items)
                .filter_map(|(it, item)| Some((item.id.as_str(), it?.0)))
                .collect(),
            races: pack.races_in_force().into_iter().map(|it| (it.id.to_string(), it)).collect(),
            regions: Regions::new(&pack.regions),
            items,
            resolved_items: OnceLock::new(),
            lists: Lists::new(pack),
            follows_uox3: pack.follows_uox3(),
            books: Vec::new(),
            graphics: graphics.filter_map(|(item, it)| Some((item.id.as_str(), it?.0))).collect(),
        };
        for spell in &pack.spells {
            let kind = venue.book_slot(spell).map(|(kind, _)| kind);
            venue.books.extend(kind.filter(|kind| !venue.books.contains(kind)));
        }
        venue
    }

    /// The rulebook.
    pub fn rulebook(&self) -> &'a Rulebook {
        self.book
    }

    /// The pack.
    pub fn pack(&self) -> &'a Pack {
        self.pack
    }

    pub(crate) fn limits(&self) -> &'a spellwright_schema::Limits {
        &self.book.limits
    }

    /// The spell that a user means by `key`, `system:key` or its name.
    pub fn spell(&self, name: &str) -> Result<&'a Spell, ArenaError> {
        let exact = name.split_once(':').and_then(|(system, key)| self.index.spell(system, key));
        let exact = exact.filter(|spell| name.starts_with(&format!("{}:", spell.system)));
        let titled = |error| {
            let same = |spell: &&Spell| spell.name.eq_ignore_ascii_case(name);
            match self.pack.spells.iter().filter(same).collect::<Vec<_>>()[..] {
                [only] => Ok(only),
                _ => Err(error),
            }
        };
        let found = exact.map_or_else(|| self.index.find::<Spell>(name).or_else(titled), Ok);
        found.or_else(|error| self.only_castable(name).ok_or(error.into()))
    }

    /// A key that a spell list shares with one system that has rules means the latter's spell.
    fn only_castable(&self, name: &str) -> Option<&'a Spell> {
        let key = slug(name);
        let mut all =
            self.pack.spells.iter().filter(|it| it.key == key.as_str() && self.can_cast(it));
        all.next().filter(|_| all.next().is_none())
    }

    /// Whether a spell's system has rules to cast it by.
    pub fn can_cast(&self, spell: &Spell) -> bool {
        self.rules_of(spell).is_some_and(|rules| self.systems.iter().any(|it| it.serves(rules)))
    }

    pub(super) fn castable(&self, spell: &'a Spell) -> Done<Castable<'a>> {
        let found = self.rules_of(spell).and_then(|rules| {
            let system = *self.systems.iter().find(|system| system.serves(rules))?;
            Some(Castable {
                id: self.book.find_in(&spell.system, &spell.key)?,
                spell,
                rules,
                system,
            })
        });
        found.ok_or_else(|| {
            ArenaError::new(format!(
                "`{}` cannot be cast: its system, `{}`, is a spell list with no rules; \
                 `spellwright show` and `spellwright docs` describe its spells",
                spell.key, spell.system
            ))
        })
    }

    pub(super) fn find_castable(&self, name: &str) -> Done<Castable<'a>> {
        self.castable(self.spell(name)?)
    }

    fn rules_of(&self, spell: &Spell) -> Option<&'a Rules> {
        Some(&self.index.get(&spell.system)?.rules)
    }

    /// The kind of book that holds a spell, and its bit there.
    pub(super) fn book_slot(&self, spell: &Spell) -> Option<(BookKind, u64)> {
        match self.rules_of(spell)? {
            Rules::Uo(rules) => rules.book_slot(spell),
            _ => None,
        }
    }

    /// The kind of book that a system calls by a name, if some spell is in it.
    pub(super) fn book_named(&self, name: &str) -> Option<&BookKind> {
        self.books.iter().find(|book| book.name.is_some_and(|own| own.as_str() == name))
    }

    /// The rules of the pack's main UO system, or else the classic ones.
    pub(super) fn uo_rules(&self) -> &'a UoRules {
        self.book.uo(None)
    }

    pub(super) fn graphic(&self, template: &str) -> Option<Graphic> {
        self.graphics.get(template).copied()
    }

    pub(super) fn resolved_item(&self, id: &str) -> Option<&Item> {
        let position = self.index.position(Kind::Item, None, id)?;
        self.resolved_items.get_or_init(|| self.items.resolve_all()).get(position)
    }

    pub(super) fn item_id(&self, name: &str) -> Done<Id<Item>> {
        if let Some(component) = self.reagents.get(&Id::new(name)) {
            return Ok(component.clone());
        }
        let exact = self.index.get::<Item>(&Id::new(name));
        Ok(exact.map_or_else(|| self.index.find::<Item>(name), Ok)?.id.clone())
    }

    /// A template's name for people, or its id with spaces.
    pub(super) fn item_name(&self, template: &Id<Item>) -> String {
        let named = self.index.get(template).and_then(|item| item.name.as_deref());
        let named = named.filter(|name| !name.is_empty() && !name.contains(['#', '%']));
        named.map_or_else(|| template.replace('_', " "), str::to_owned)
    }
}
