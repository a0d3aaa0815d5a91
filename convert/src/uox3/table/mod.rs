//! What a kind's file is made of: the `tags!` table, the fields that its rows fill, and the
//! reading and writing that follow from them.

mod catalog;
mod codec;
mod comments;
mod convert;
mod fields;
mod reader;
mod value;
mod writer;

use spellwright_schema::Legacy;

use super::server::{Conventions, Tag, TagTable};
pub(super) use catalog::{Catalog, ShortIds, catalog_name, catalog_name_of, id_hash};
pub(super) use codec::{
    Codec, DIRECTIONS, FLAGS, MOVEMENTS, decimal, ends, in_parts, tenths, whole_seconds,
};
pub(super) use comments::{Commented, DIRECTIVE, Destination, ID_MARK, comment_text, marked_id};
pub(crate) use convert::was_read_from_uox3;
pub(super) use convert::{
    Conversion, Convert, IdClaim, KindEntry, RecordWriter, Shard, number_in, prefixed_id,
};
pub(super) use fields::{Field, Line};
pub(super) use reader::{BlockReader, Fate, LineCounts, Run, apply_line};
pub(super) use value::TagValue;
pub(super) use writer::{BlockText, table_writer, write_fields, write_record, write_rows};

/// The `legacy` key of whole lines that do nothing where they stand.
pub(super) const IGNORED: &str = "ignored";

/// What reading or writing a value depends on.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub(super) conventions: &'a Conventions,
    pub(super) catalog: &'a Catalog,
    pub(super) dictionary: Option<&'a foldhash::HashMap<u32, &'a str>>,
}

/// A tag, and the field that holds it if there is one.
pub(super) type Row<T> = (Tag, Option<Field<T>>);

/// The table of a kind that becomes records of type `T`.
pub(super) struct Table<T> {
    pub(super) tags: TagTable,
    /// By [`Tag::row`].
    fields: Vec<Option<Field<T>>>,
}

impl<T> Table<T> {
    pub(super) fn new(rows: Vec<Row<T>>) -> Self {
        let (tags, fields) = rows.into_iter().unzip();
        Self { tags: TagTable::new(tags), fields }
    }

    fn field(&self, tag: &Tag) -> Option<&Field<T>> {
        self.fields.get(tag.row)?.as_ref()
    }

    /// The rows that an export writes, in order.
    pub(super) fn written(&self) -> impl Iterator<Item = (&Tag, &Field<T>)> {
        let rows = self.tags.all().iter().zip(&self.fields);
        rows.filter_map(|(tag, field)| Some((tag, field.as_ref().filter(|it| it.is_written())?)))
    }
}

/// A record with a table of tags. `tags!` implements it.
pub(super) trait Tagged: Default + 'static {
    fn table() -> &'static Table<Self>;

    fn legacy(&self) -> &Legacy;

    fn legacy_mut(&mut self) -> &mut Legacy;
}

/// Declares a kind's table: the function `tags`, and a `TagName` constant for each row. A row is
///
/// ```text
/// NAME | ALIAS (value) .option() "meaning" => field;
/// ```
///
/// where the value comes from `server::shape` and the options are methods of `Tag`. Without a
/// field, the line stays in the record's `legacy` table. `..rows;` adds rows that a function makes.
/// An export writes the rows in order, so none may undo one above it.
///
/// Begin with `for Record:` if the blocks become records. `Field` then means `Field<Record>`.
macro_rules! tags {
    (for $record:ty: $($rows:tt)*) => {
        type Field = $crate::uox3::table::Field<$record>;

        $crate::uox3::table::tags!(@rows $record, $($rows)*);

        impl $crate::uox3::table::Tagged for $record {
            fn table() -> &'static $crate::uox3::table::Table<Self> {
                &TABLE
            }

            fn legacy(&self) -> &spellwright_schema::Legacy {
                &self.legacy
            }

            fn legacy_mut(&mut self) -> &mut spellwright_schema::Legacy {
                &mut self.legacy
            }
        }
    };
    (@rows $record:ty, $(
        $name:ident $(| $alias:ident)* ($value:expr) $(.$option:ident($($argument:expr),*))*
        $meaning:literal $(=> $field:expr)?;
        $(..$more:expr;)*
    )*) => {
        $(
            pub(in crate::uox3) const $name: $crate::uox3::server::TagName =
                $crate::uox3::server::TagName(stringify!($name));
        )*

        static TABLE: std::sync::LazyLock<$crate::uox3::table::Table<$record>> =
            std::sync::LazyLock::new(|| {
                let mut rows = Vec::new();
                $(
                    let tag = $crate::uox3::server::Tag::new($name, $value, $meaning)
                        .aliases(&[$(stringify!($alias)),*])
                        $(.$option($($argument),*))*;
                    rows.extend([(tag, None $(.or(Some($field)))?)]);
                    $(rows.extend($more);)*
                )*
                $crate::uox3::table::Table::new(rows)
            });

        pub(in crate::uox3) fn tags() -> &'static $crate::uox3::server::TagTable {
            &TABLE.tags
        }
    };
    ($($rows:tt)*) => {
        $crate::uox3::table::tags!(@rows (), $($rows)*);
    };
}

/// An `Option` field that a line sets, by its type's [`Codec`].
macro_rules! field {
    ($($path:ident).+) => {
        Field::optional(|record| &record.$($path).+, |record| &mut record.$($path).+)
    };
}

/// A field that is not optional, and is written unless it has its default.
macro_rules! plain {
    ($($path:ident).+) => {
        Field::plain(|record| &record.$($path).+, |record| &mut record.$($path).+)
    };
}

/// A `bool` or `Option<bool>` field that only the value 1 switches on.
macro_rules! switch {
    ($($path:ident).+) => {
        Field::switch(|record| &record.$($path).+, |record| &mut record.$($path).+)
    };
}

/// An optional number of points, which the server keeps in tenths.
macro_rules! in_tenths {
    ($($path:ident).+) => {
        Field::in_tenths(|record| &record.$($path).+, |record| &mut record.$($path).+)
    };
}

/// A `Vec` field that each line adds to, by its elements' [`Codec`].
macro_rules! list {
    ($($path:ident).+) => {
        Field::list(|record| &record.$($path).+, |record| &mut record.$($path).+)
    };
}

/// A field that a bare tag sets to one value.
macro_rules! flag {
    ($($path:ident).+ = $on:expr) => {
        Field::flag(|record| record.$($path).+ == $on, |record| record.$($path).+ = $on)
    };
}

pub(super) use {field, flag, in_tenths, list, plain, switch, tags};
