//! Adding a record to a pack, whatever its kind.

use crate::record::ForKind;
use crate::{Kind, Origin, Pack, Stored, Value};

impl Pack {
    /// Adds a copy of the record at `position` among another pack's records of `kind`, and gives
    /// the copy's origin. Returns `None` if there is no such record.
    pub fn add_copy(&mut self, from: &Self, kind: Kind, position: usize) -> Option<&mut Origin> {
        kind.dispatch(Add { pack: self, source: Source::Copy(from, position) })
    }

    /// Adds the record whose fields are `value`, and gives its empty origin. Returns `None` if
    /// those fields make no record of `kind`.
    pub fn add_value(&mut self, kind: Kind, value: &Value) -> Option<&mut Origin> {
        kind.dispatch(Add { pack: self, source: Source::Fields(value) })
    }
}

enum Source<'a> {
    Copy(&'a Pack, usize),
    Fields(&'a Value),
}

struct Add<'p, 's> {
    pack: &'p mut Pack,
    source: Source<'s>,
}

impl<'p> ForKind for Add<'p, '_> {
    type Output = Option<&'p mut Origin>;

    fn run<T: Stored>(self) -> Self::Output {
        let record: T = match self.source {
            Source::Copy(from, position) => T::all(from).get(position)?.clone(),
            Source::Fields(value) => toml::from_str(&value.to_toml()).ok()?,
        };
        let records = T::all_mut(self.pack);
        records.push(record);
        records.last_mut().map(T::origin_mut)
    }
}
