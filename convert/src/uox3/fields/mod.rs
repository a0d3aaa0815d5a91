//! Which field each tag is, in both directions.

mod body;
mod codec;
mod given;
mod item;
mod npc;
mod spell;

use spellwright_schema::Legacy;

use super::dfn::{BlockKind, Conventions, Entry, Width};
use super::ids::Catalog;
pub(super) use codec::Codec;
pub(super) use given::Given;
pub(super) use npc::MONSTERS;
pub(super) use spell::REAGENTS;

/// The `legacy` key of whole lines that do nothing where they stand.
pub(super) const IGNORED: &str = "ignored";

/// What reading or writing a value depends on.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub(super) conventions: &'a Conventions,
    pub(super) catalog: &'a Catalog,
    pub(super) dictionary: Option<&'a foldhash::HashMap<u32, &'a str>>,
}

/// What became of a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Mapped,
    Kept,
    /// The server drops it too, and a finding or the report says so.
    Reported,
}

/// A tag and its value, which is empty for a bare tag.
pub(super) type Line = (&'static str, String);

/// A record that a block of tags fills in.
pub(super) trait Tagged: Default {
    type Tag: Copy + PartialEq + 'static;

    const KIND: BlockKind;

    /// The tags that have a field, in an order in which none undoes another.
    fn tags() -> impl Iterator<Item = Self::Tag>;

    fn name(tag: Self::Tag) -> &'static str;

    fn width(tag: Self::Tag) -> Width;

    /// Whether a second line adds to the first.
    fn gathers(_tag: Self::Tag) -> bool {
        false
    }

    /// Runs one line. `None` means that no field holds it.
    fn read(&mut self, tag: Self::Tag, given: &mut Given<'_>) -> Option<()>;

    /// The lines that say what its fields hold of a tag.
    fn write(&self, tag: Self::Tag, context: Context<'_>) -> Vec<Line>;

    fn legacy(&self) -> &Legacy;

    fn legacy_mut(&mut self) -> &mut Legacy;

    /// Runs one line, and keeps its text if the fields cannot give that back.
    fn take(&mut self, tag: Self::Tag, entry: &Entry<'_>, context: Context<'_>) -> Fate {
        let name = Self::name(tag);
        let mut given = Given::new(entry, Self::KIND, Self::width(tag), context);
        if self.read(tag, &mut given).is_none() {
            self.legacy_mut().push(name, entry.whole_value());
            return Fate::Kept;
        }
        if !Self::gathers(tag) {
            self.legacy_mut().remove(name);
            let is_placeholder = given.text == "#";
            if let Some(raw) =
                given.raw().filter(|_| is_placeholder || !self.write(tag, context).is_empty())
            {
                self.legacy_mut().push(name, raw);
            }
        }
        Fate::Mapped
    }

    /// Keeps a line whose tag the server does not know.
    fn keep(&mut self, entry: &Entry<'_>) -> Fate {
        self.legacy_mut().push(&entry.key.to_uppercase(), entry.whole_value());
        Fate::Kept
    }

    /// The lines that an export writes for a tag.
    fn restore(&self, tag: Self::Tag, context: Context<'_>) -> Vec<Line> {
        restore(self, tag, context)
    }
}

/// The kept lines of a tag while they still give what the fields hold; else the fields' own, with
/// the kept ones that never had an effect.
fn restore<T: Tagged>(record: &T, tag: T::Tag, context: Context<'_>) -> Vec<Line> {
    let (name, mut own) = (T::name(tag), record.write(tag, context));
    let kept = record.legacy().get(name);
    if kept.is_empty() {
        return own;
    }
    let (mut replayed, mut idle) = (T::default(), Vec::new());
    for raw in kept {
        let line = format!("{name}={raw}");
        let entry = Entry::new(&line);
        let mut given = Given::new(&entry, T::KIND, T::width(tag), context);
        if replayed.read(tag, &mut given).is_none() {
            idle.push((name, raw.clone()));
        }
    }
    if replayed.write(tag, context) == own {
        return kept.iter().map(|raw| (name, raw.clone())).collect();
    }
    own.extend(idle);
    own
}

/// Declares the tags that set one optional field each, by its type's [`Codec`].
macro_rules! plain_fields {
    ($record:ty, $tags:ident: $($tag:ident => $($field:ident).+,)*) => {
        const PLAIN: &[$tags] = &[$($tags::$tag),*];

        fn read_plain(record: &mut $record, tag: $tags, given: &mut Given<'_>) -> Option<()> {
            match tag {
                $($tags::$tag => record.$($field).+ = Some(Codec::read(given)?),)*
                _ => return None,
            }
            Some(())
        }

        fn write_plain(record: &$record, tag: $tags, context: Context<'_>) -> Option<String> {
            match tag {
                $($tags::$tag => record.$($field).+.as_ref()?.write(context),)*
                _ => None,
            }
        }
    };
}
use plain_fields;

/// A line for each value.
fn lines(name: &'static str, values: impl IntoIterator<Item = String>) -> Vec<Line> {
    values.into_iter().map(|value| (name, value)).collect()
}
