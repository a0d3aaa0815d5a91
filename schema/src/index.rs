//! Finding records by id.

use foldhash::HashMap;

use crate::{Id, Kind, Pack, Record, Reference, Spell, Stored, Value, did_you_mean};

const MOST_CHOICES: usize = 10;

/// Why a name given by a user matches no single record.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FindError(String);

/// A pack with its records indexed by id. Of two records with one id, the first is found.
pub struct Index<'a> {
    pack: &'a Pack,
    by_id: Vec<HashMap<&'a str, usize>>,
    spells: HashMap<(&'a str, &'a str), usize>,
}

impl<'a> Index<'a> {
    /// Indexes a pack.
    pub fn new(pack: &'a Pack) -> Self {
        let of_kind = |&kind| {
            let records = pack.records(kind).into_iter().enumerate().rev();
            records.map(|(position, record)| (record.id(), position)).collect()
        };
        let spells = pack.spells.iter().enumerate().rev();
        Self {
            pack,
            by_id: Kind::ALL.iter().map(of_kind).collect(),
            spells: spells
                .map(|(position, spell)| ((&*spell.system, &*spell.key), position))
                .collect(),
        }
    }

    /// The pack.
    pub fn pack(&self) -> &'a Pack {
        self.pack
    }

    /// The record that an id refers to.
    pub fn get<T: Stored>(&self, id: &Id<T>) -> Option<&'a T> {
        T::all(self.pack).get(self.position(T::KIND, None, id)?)
    }

    /// Where a record stands among those of its kind. A spell is `system:key`, or a bare key that
    /// is looked for in `system` first.
    #[doc(hidden)]
    pub fn position(&self, kind: Kind, system: Option<&str>, id: &str) -> Option<usize> {
        let spell = |address| self.spells.get(&address).filter(|_| kind == Kind::Spell).copied();
        system
            .and_then(|system| spell((system, id)))
            .or_else(|| spell(id.split_once(':')?))
            .or_else(|| self.by_id[kind as usize].get(id).copied())
    }

    /// The position, among those of its kind, of the record that `user`'s reference names.
    pub fn target(&self, user: &dyn Record, reference: &Reference) -> Option<usize> {
        self.position(reference.kind, user.system(), &reference.id)
    }

    /// The spell that a reference made within `system` names.
    pub fn spell(&self, system: &str, key: &str) -> Option<&'a Spell> {
        self.pack.spells.get(self.position(Kind::Spell, Some(system), key)?)
    }

    /// The record that a user means: by id, else by its original header or its id in any letter
    /// case, else, if its id is only a number, by its name. The error suggests a near name, or lists the systems that share a spell's key.
    pub fn find<T: Stored>(&self, name: &str) -> Result<&'a T, FindError> {
        Ok(&T::all(self.pack)[self.find_position(T::KIND, name)?])
    }

    /// As [`Self::find`], giving the record's position among those of its kind.
    #[doc(hidden)]
    pub fn find_position(&self, kind: Kind, name: &str) -> Result<usize, FindError> {
        let records = self.pack.records(kind);
        let loose = crate::slug(name);
        type Test<'t> = &'t dyn Fn(&dyn Record) -> bool;
        let tests: [Test<'_>; 4] = [
            &|record| record.id() == name,
            &|record| {
                name.split_once(':')
                    .is_some_and(|parts| Some(parts) == record.system().zip(Some(record.id())))
            },
            &|record| record.origin().section.eq_ignore_ascii_case(name),
            &|record| record.id() == loose || record.id().eq_ignore_ascii_case(name),
        ];
        for test in tests {
            let found: Vec<usize> =
                (0..records.len()).filter(|&position| test(records[position])).collect();
            let Some(&first) = found.first() else { continue };
            // Spells of one system may share a header, as MUD spells share a verb.
            let is_same = |&other: &usize| {
                kind != Kind::Spell || records[other].address() == records[first].address()
            };
            if found.iter().all(is_same) {
                return Ok(first);
            }
            let full = |&at: &usize| {
                format!("{}:{}", records[at].system().unwrap_or_default(), records[at].id())
            };
            let choices: Vec<String> = found.iter().map(full).collect();
            return Err(FindError(format!(
                "`{name}` names several spells; say {}",
                choices.join(" or ")
            )));
        }
        let named: Vec<usize> =
            (0..records.len()).filter(|&at| is_numbered_with_name(records[at], &loose)).collect();
        if let [only] = named[..] {
            return Ok(only);
        }
        if !named.is_empty() {
            let ids: Vec<&str> =
                named.iter().take(MOST_CHOICES).map(|&at| records[at].id()).collect();
            let (count, ids) = (named.len(), ids.join(", "));
            return Err(FindError(format!(
                "{count} records are named `{name}`; give an id, such as {ids}"
            )));
        }
        let hint = did_you_mean(name, records.iter().map(|record| record.id()));
        let hint = hint.map(|hint| format!("; {hint}")).unwrap_or_default();
        Err(FindError(format!("there is no {kind} `{name}`{hint}")))
    }

    /// Every id of a kind, in no particular order.
    pub(crate) fn ids(&self, kind: Kind) -> impl Iterator<Item = &'a str> {
        self.by_id[kind as usize].keys().copied()
    }
}

fn is_numbered_with_name(record: &dyn Record, slug: &str) -> bool {
    record.id().bytes().all(|byte| byte.is_ascii_digit())
        && matches!(record.to_value().get("name"), Some(Value::Text(name)) if crate::slug(name) == slug)
}
