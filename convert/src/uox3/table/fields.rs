//! The link between a tag and a record's fields, in both directions.

use std::sync::Arc;

use spellwright_schema::Number;

use super::{Codec, Context, TagValue, in_parts, tenths};
use crate::uox3::server::TagName;

/// A tag and its value, which is empty for a bare tag.
pub(in crate::uox3) type Line = (TagName, String);

type Read<T> = Box<dyn Fn(&mut T, &mut TagValue<'_>) -> Option<()> + Send + Sync>;
type Write<T> = Arc<dyn Fn(&T, TagName, Context<'_>) -> Vec<Line> + Send + Sync>;

/// How a line changes a record, and which lines say what the record holds.
pub(in crate::uox3) struct Field<T> {
    read: Read<T>,
    write: Option<Write<T>>,
    /// Whether `write` takes account of the text kept in `legacy` itself.
    pub(super) writes_kept_text: bool,
}

impl<T: 'static> Field<T> {
    /// A tag that another row writes. `read` gives `None` if the line changes nothing.
    pub(in crate::uox3) fn read(
        read: impl Fn(&mut T, &mut TagValue<'_>) -> Option<()> + Send + Sync + 'static,
    ) -> Self {
        Self { read: Box::new(read), write: None, writes_kept_text: false }
    }

    /// A tag that sets an optional field.
    pub(in crate::uox3) fn optional<V: Codec + 'static>(
        get: fn(&T) -> &Option<V>,
        get_mut: fn(&mut T) -> &mut Option<V>,
    ) -> Self {
        Self::read(move |record, value| V::read(value).map(|new| *get_mut(record) = Some(new)))
            .write(move |record, context| get(record).as_ref()?.write(context))
    }

    /// A tag that sets a field which is not optional. Its default is not written.
    pub(in crate::uox3) fn plain<V: Codec + Default + PartialEq + 'static>(
        get: fn(&T) -> &V,
        get_mut: fn(&mut T) -> &mut V,
    ) -> Self {
        Self::read(move |record, value| V::read(value).map(|new| *get_mut(record) = new)).write(
            move |record, context| {
                Some(get(record)).filter(|it| **it != V::default())?.write(context)
            },
        )
    }

    /// A tag that is on only if its value is exactly 1.
    pub(in crate::uox3) fn switch<V: From<bool> + Default + PartialEq + 'static>(
        get: fn(&T) -> &V,
        get_mut: fn(&mut T) -> &mut V,
    ) -> Self {
        Self::set(move |record, value| {
            let number = value.number();
            value.lossy_if(!matches!(number, 0 | 1));
            *get_mut(record) = (number == 1).into();
        })
        .write(move |record, context| {
            let set = Some(get(record)).filter(|it| **it != V::default())?;
            (*set == V::from(true)).write(context)
        })
    }

    /// A tag whose value is in tenths of the field's unit.
    pub(in crate::uox3) fn in_tenths(
        get: fn(&T) -> &Option<Number>,
        get_mut: fn(&mut T) -> &mut Option<Number>,
    ) -> Self {
        Self::set(move |record, value| *get_mut(record) = Some(tenths(value.number())))
            .write(move |record, _| get(record).map(|points| in_parts(points, 10).to_string()))
    }

    /// A remembered tag that changes nothing until a later one takes its value with
    /// [`TagValue::held`].
    pub(in crate::uox3) fn held() -> Self {
        Self::set(|_, _| ())
    }

    /// A tag that adds to a list.
    pub(in crate::uox3) fn list<V: Codec + 'static>(
        get: fn(&T) -> &Vec<V>,
        get_mut: fn(&mut T) -> &mut Vec<V>,
    ) -> Self {
        Self::read(move |record, value| V::read(value).map(|new| get_mut(record).push(new)))
            .write_each(move |record, context| {
                get(record).iter().filter_map(|one| one.write(context)).collect()
            })
    }

    /// A tag without a value.
    pub(in crate::uox3) fn flag(is_set: fn(&T) -> bool, set: fn(&mut T)) -> Self {
        Self::set(move |record, _| set(record))
            .write(move |record, _| is_set(record).then(String::new))
    }

    /// [`Self::read`] for a tag that every value is valid for.
    pub(in crate::uox3) fn set(
        set: impl Fn(&mut T, &mut TagValue<'_>) + Send + Sync + 'static,
    ) -> Self {
        Self::read(move |record, value| {
            set(record, value);
            Some(())
        })
    }

    /// Writes at most one line, with this value.
    pub(in crate::uox3) fn write(
        self,
        value: impl Fn(&T, Context<'_>) -> Option<String> + Send + Sync + 'static,
    ) -> Self {
        self.write_lines(move |record, name, context| {
            value(record, context).map(|value| (name, value)).into_iter().collect()
        })
    }

    /// Writes a line for each value.
    pub(in crate::uox3) fn write_each(
        self,
        values: impl Fn(&T, Context<'_>) -> Vec<String> + Send + Sync + 'static,
    ) -> Self {
        self.write_lines(move |record, name, context| {
            values(record, context).into_iter().map(|value| (name, value)).collect()
        })
    }

    /// Writes any lines, of its own tag (the second argument) or of others.
    pub(in crate::uox3) fn write_lines(
        self,
        lines: impl Fn(&T, TagName, Context<'_>) -> Vec<Line> + Send + Sync + 'static,
    ) -> Self {
        Self { write: Some(Arc::new(lines)), ..self }
    }

    /// Does more to the record after each line that was read, such as clearing a rival field.
    pub(in crate::uox3) fn then(self, after: fn(&mut T)) -> Self {
        let read = self.read;
        let read: Read<T> =
            Box::new(move |record, value| read(record, value).map(|()| after(record)));
        Self { read, ..self }
    }

    /// Writes nothing for a record whose value another row writes.
    pub(in crate::uox3) fn unless(self, is_written_elsewhere: fn(&T) -> bool) -> Self {
        let Some(write) = self.write.clone() else { return self };
        self.write_lines(move |record, name, context| {
            if is_written_elsewhere(record) { Vec::new() } else { write(record, name, context) }
        })
    }

    /// Leaves it to the writing function to restore the text that `legacy` keeps for the tag.
    pub(in crate::uox3) fn writing_kept_text(self) -> Self {
        Self { writes_kept_text: true, ..self }
    }
}

impl<T> Field<T> {
    pub(super) fn apply(&self, record: &mut T, value: &mut TagValue<'_>) -> Option<()> {
        (self.read)(record, value)
    }

    pub(super) fn is_written(&self) -> bool {
        self.write.is_some()
    }

    /// The lines that say what the record's fields hold.
    pub(in crate::uox3) fn lines(
        &self,
        record: &T,
        name: TagName,
        context: Context<'_>,
    ) -> Vec<Line> {
        self.write.as_ref().map_or_else(Vec::new, |write| write(record, name, context))
    }
}
