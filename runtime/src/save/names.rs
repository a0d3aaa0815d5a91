//! Writing spells by name, and renumbering mobiles, wherever they occur in what is serialized.
//!
//! Serde passes no context to a field, so the context is kept for the thread while one value is
//! written or read. State that is added to the engine then needs no code of its own to be moved
//! from one rulebook or engine to another.

use std::cell::RefCell;
use std::sync::Arc;

use compact_str::{CompactString, format_compact};
use indexmap::IndexSet;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{MobileId, Rulebook, SpellId};

/// What a mobile is called in an engine that never had it.
const STRANGER: MobileId = MobileId(u32::MAX);

/// The `system:key` of spells that the state names and the rulebook no longer has. Their ids count
/// down from the top, so no rulebook gives a spell for one.
#[derive(Clone, Debug, Default)]
pub(crate) struct WithdrawnSpells(Option<Arc<IndexSet<CompactString>>>);

impl WithdrawnSpells {
    fn id(&mut self, name: CompactString) -> SpellId {
        let (position, _) = Arc::make_mut(self.0.get_or_insert_default()).insert_full(name);
        SpellId(u32::MAX - position as u32)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    fn name(&self, spell: SpellId) -> Option<&str> {
        Some(self.0.as_ref()?.get_index((u32::MAX - spell.0) as usize)?)
    }

    /// The key of a spell, if it is one of these.
    pub(crate) fn key(&self, spell: SpellId) -> Option<&str> {
        self.name(spell).map(|name| name.split_once(':').map_or(name, |(_, key)| key))
    }
}

/// How ids are written and read.
pub(crate) struct Names {
    book: Arc<Rulebook>,
    /// Without it, reading a spell that the rulebook lacks is an error.
    pub(super) withdrawn: Option<WithdrawnSpells>,
    /// Whether a spell that is given as a number is that spell of the rulebook.
    pub(super) trusts_numbers: bool,
    /// A mobile's old id and its new one. Every other mobile is then a stranger.
    pub(super) renumbered: Option<(MobileId, MobileId)>,
}

thread_local! {
    static CURRENT: RefCell<Option<Names>> = const { RefCell::new(None) };
}

impl Names {
    /// For what a host writes, in which every spell must be in the rulebook.
    pub(crate) fn strict(book: &Arc<Rulebook>) -> Self {
        Self { book: book.clone(), withdrawn: None, trusts_numbers: true, renumbered: None }
    }

    /// For an engine's state, which may name spells that are gone.
    pub(super) fn lenient(book: &Arc<Rulebook>, withdrawn: &WithdrawnSpells) -> Self {
        Self { withdrawn: Some(withdrawn.clone()), ..Self::strict(book) }
    }

    /// Runs a serializer or deserializer. Also gives the withdrawn spells, with any that it met.
    pub(crate) fn during<T>(self, work: impl FnOnce() -> T) -> (T, WithdrawnSpells) {
        CURRENT.set(Some(self));
        let result = work();
        (result, CURRENT.take().and_then(|names| names.withdrawn).unwrap_or_default())
    }

    fn write(&self, id: SpellId) -> Option<CompactString> {
        match self.book.spell(id) {
            Some(spell) => Some(format_compact!("{}:{}", spell.system, spell.key)),
            None => self.withdrawn.as_ref()?.name(id).map(Into::into),
        }
    }

    fn read(&mut self, written: WrittenSpell) -> Result<SpellId, String> {
        let name = match written {
            WrittenSpell::Number(number) if self.trusts_numbers => return Ok(SpellId(number)),
            WrittenSpell::Number(number) => format_compact!(":spell_{number}"),
            WrittenSpell::Name(name) => name,
        };
        match (self.book.find(&name), &mut self.withdrawn) {
            (Some(spell), _) => Ok(spell),
            (None, Some(withdrawn)) => Ok(withdrawn.id(name)),
            (None, None) => Err(format!("`{name}` is not one spell of the pack")),
        }
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a spell as \"system:key\"")]
enum WrittenSpell {
    Number(u32),
    Name(CompactString),
}

impl Serialize for SpellId {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match CURRENT.with_borrow(|names| names.as_ref()?.write(*self)) {
            Some(name) => to.serialize_str(&name),
            None => to.serialize_u32(self.0),
        }
    }
}

impl<'de> Deserialize<'de> for SpellId {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let written = WrittenSpell::deserialize(from)?;
        let read = CURRENT.with_borrow_mut(|names| match (names, written) {
            (Some(names), written) => names.read(written),
            (None, WrittenSpell::Number(number)) => Ok(Self(number)),
            (None, WrittenSpell::Name(_)) => Err("use `Command::from_json` to name a spell".into()),
        });
        read.map_err(D::Error::custom)
    }
}

impl<'de> Deserialize<'de> for MobileId {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let written = Self(u32::deserialize(from)?);
        Ok(match CURRENT.with_borrow(|names| names.as_ref()?.renumbered) {
            None => written,
            Some((old, new)) if written == old => new,
            Some(_) => STRANGER,
        })
    }
}
