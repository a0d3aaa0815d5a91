//! Rows into spells: a row for each class becomes one spell that keeps what differs.

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use spellwright_schema::internal::slug;
use spellwright_schema::{Components, Diagnostic, Id, Record, Spell, System};

use super::entry::Entry;
use super::headings::Field;
use crate::tabletop::earlier::Earlier;
use crate::tabletop::rules::{impossible_level, missing_level, misspelt_name, misspelt_unit};

/// What became of a row whose name had been seen before, and for no new class.
pub(in crate::tabletop) enum Repeat {
    /// It said nothing new.
    Dropped,
    /// It differs, and is the spell of this key.
    Kept(Id<Spell>),
}

/// The spells of every list read so far.
#[derive(Default)]
pub(in crate::tabletop) struct Book {
    entries: Vec<Entry>,
    /// By system and name in lower case.
    by_name: HashMap<(Id<System>, String), usize>,
    keys: Unique<Id<System>>,
}

/// Hands out ids, numbering those that are asked for again within one scope.
#[derive(Default)]
pub(in crate::tabletop) struct Unique<S> {
    taken: HashSet<(S, String)>,
    last_number: HashMap<(S, String), usize>,
}

impl<S: Clone + Eq + std::hash::Hash> Unique<S> {
    pub(in crate::tabletop) fn id(&mut self, scope: &S, wanted: &str) -> String {
        let mut id = wanted.to_owned();
        while !self.taken.insert((scope.clone(), id.clone())) {
            let number = self.last_number.entry((scope.clone(), wanted.into())).or_insert(1);
            *number += 1;
            id = format!("{wanted}_{number}");
        }
        id
    }
}

impl Book {
    pub(super) fn add(&mut self, mut entry: Entry) -> Option<Repeat> {
        let name = (entry.spell.system.clone(), entry.spell.name.to_lowercase());
        let earlier = self.by_name.get(&name).map(|&position| &mut self.entries[position]);
        let is_repeat = earlier.is_some();
        if let Some(earlier) = earlier {
            let is_new = |class: &String| !earlier.classes.contains_key(class);
            if !entry.classes.is_empty() && entry.classes.keys().all(is_new) {
                earlier.absorb(entry);
                return None;
            }
            if earlier.agrees_with(&entry) {
                // A book lists its spells in an index, and then describes them.
                let is_described = |it: &Entry| it.spell.description.is_some();
                let adds = entry.classes.keys().any(is_new)
                    || is_described(earlier) != is_described(&entry);
                earlier.absorb(entry);
                return (!adds).then_some(Repeat::Dropped);
            }
        }
        let key = Some(slug(&name.1)).filter(|key| !key.is_empty()).unwrap_or("spell".into());
        entry.spell.key = Id::new(self.keys.id(&name.0, &key));
        let repeat = is_repeat.then(|| Repeat::Kept(entry.spell.key.clone()));
        self.by_name.entry(name).or_insert(self.entries.len());
        self.entries.push(entry);
        repeat
    }

    /// Adds a spell that is complete already, and is merged with no other.
    pub(in crate::tabletop) fn add_whole(&mut self, mut spell: Spell) {
        let key = if spell.key.is_empty() {
            slug(&spell.name.to_lowercase())
        } else {
            spell.key.to_string()
        };
        spell.key = Id::new(self.keys.id(&spell.system, &key));
        let level = |class: &String| {
            spell.levels.get(class).copied().or(spell.level.filter(|_| spell.levels.is_empty()))
        };
        let classes = spell.classes.iter().map(|class| (class.clone(), level(class))).collect();
        self.entries.push(Entry { spell, classes, ..Entry::default() });
    }

    pub(in crate::tabletop) fn len(&self) -> usize {
        self.entries.len()
    }

    /// The spells, and the slips that show when each is compared with the rest of its system.
    pub(in crate::tabletop) fn into_spells(
        self,
        earlier: &Earlier,
    ) -> (Vec<Spell>, Vec<Diagnostic>) {
        let is_unreadable: Vec<_> =
            self.entries.iter().map(|entry| entry.unreadable_level.is_some()).collect();
        let mut spells: Vec<_> = self.entries.into_iter().map(Entry::into_spell).collect();
        earlier.restore_keys(&mut spells);
        let unreadable = spells.iter().zip(is_unreadable).filter(|(_, is_it)| *is_it);
        let unreadable: HashSet<_> = unreadable.map(|(spell, _)| spell.address()).collect();
        let mut systems = IndexMap::<_, Vec<&Spell>>::new();
        spells.iter().for_each(|spell| systems.entry(&spell.system).or_default().push(spell));
        let mut faults: Vec<_> = spells.iter().flat_map(misspelt_unit::check).collect();
        for list in systems.values() {
            faults.extend(misspelt_name::check(list));
            faults.extend(missing_level::check(list, |it| unreadable.contains(&it.address())));
            faults.extend(impossible_level::check(list));
        }
        (spells, faults)
    }
}

/// The fields of a spell that hold text.
fn texts(spell: &mut Spell) -> [(Field, &mut Option<String>); 8] {
    [
        (Field::School, &mut spell.school),
        (Field::CastingTime, &mut spell.casting_time),
        (Field::Range, &mut spell.range),
        (Field::Duration, &mut spell.duration),
        (Field::Area, &mut spell.area),
        (Field::SavingThrow, &mut spell.saving_throw),
        (Field::Description, &mut spell.description),
        (Field::HigherLevels, &mut spell.higher_levels),
    ]
}

/// Fills an empty field. Gives back a value that differs from the one already there.
fn fill<T: PartialEq>(own: &mut Option<T>, other: Option<T>) -> Option<T> {
    if own.is_none() {
        *own = other;
        return None;
    }
    other.filter(|other| Some(other) != own.as_ref())
}

impl Entry {
    /// Whether another row contradicts this one in nothing.
    fn agrees_with(&self, other: &Self) -> bool {
        fn fits<T: PartialEq>(a: &Option<T>, b: &Option<T>) -> bool {
            a.is_none() || b.is_none() || a == b
        }
        let (a, b) = (&self.spell, &other.spell);
        let texts = [
            (&a.school, &b.school),
            (&a.casting_time, &b.casting_time),
            (&a.range, &b.range),
            (&a.duration, &b.duration),
            (&a.area, &b.area),
            (&a.saving_throw, &b.saving_throw),
            (&a.description, &b.description),
            (&a.higher_levels, &b.higher_levels),
        ];
        texts.iter().all(|(a, b)| fits(a, b))
            && fits(&a.components, &b.components)
            && fits(&a.mana, &b.mana)
            && (!other.classes.is_empty() || fits(&a.level, &b.level))
            && other
                .classes
                .iter()
                .all(|(class, level)| self.classes.get(class).is_none_or(|own| fits(own, level)))
            && b.fields
                .iter()
                .all(|(heading, text)| a.fields.get(heading).is_none_or(|own| own == text))
    }

    /// Takes in another row. What it says differently is kept under each of its classes.
    fn absorb(&mut self, Self { spell: mut other, classes, .. }: Self) {
        let own = &mut self.spell;
        if own.description.is_none() && other.description.is_some() {
            // Findings and a spell's own tables are placed by where it is described.
            own.origin = other.origin.clone();
        }
        let mut differs = IndexMap::new();
        let mut note = |field: Field, text: Option<String>| {
            differs.extend(text.map(|text| (field.key().to_owned(), text)))
        };
        for ((field, own), (_, other)) in texts(own).into_iter().zip(texts(&mut other)) {
            note(field, fill(own, other.take()));
        }
        if let Some(Components::Text(text)) = fill(&mut own.components, other.components) {
            note(Field::Components, Some(text));
        }
        note(Field::Mana, fill(&mut own.mana, other.mana).map(|mana| mana.to_string()));
        let flags = [
            (Field::Ritual, own.ritual, other.ritual),
            (Field::Concentration, own.concentration, other.concentration),
        ];
        for (field, own, other) in flags {
            note(field, (own != other).then(|| if other { "yes" } else { "no" }.into()));
        }
        for (heading, text) in other.fields {
            if *own.fields.entry(heading.clone()).or_insert_with(|| text.clone()) != text {
                differs.insert(heading, text);
            }
        }
        own.level = own.level.into_iter().chain(other.level).min();
        for (class, level) in classes {
            if !differs.is_empty() {
                own.class_fields.entry(class.clone()).or_default().extend(differs.clone());
            }
            fill(self.classes.entry(class).or_default(), level);
        }
    }

    fn into_spell(self) -> Spell {
        let Self { mut spell, classes, .. } = self;
        let levels = || classes.iter().filter_map(|(class, level)| Some((class, (*level)?)));
        spell.level = levels().map(|(_, level)| level).chain(spell.level).min();
        if levels().any(|(_, level)| Some(level) != spell.level) {
            spell.levels = levels().map(|(class, level)| (class.clone(), level)).collect();
        }
        spell.classes = classes.into_keys().collect();
        spell
    }
}
