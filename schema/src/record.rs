//! The kinds of record, in one table.

use std::fmt;
use std::str::FromStr;

use compact_str::CompactString;
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{
    Body, Carve, FoodList, HueList, Item, Loot, Mobile, NameList, NpcList, Origin, Pack, Section,
    Shop, Spell, System, Table, Value, did_you_mean,
};

/// What names one record in a pack.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Address {
    /// Its kind.
    pub kind: Kind,
    /// Its system, if it is a spell.
    pub system: Option<CompactString>,
    /// Its id, or a spell's key.
    pub id: CompactString,
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} `{}`", self.kind, self.id)
    }
}

/// Any record, whatever its kind.
pub trait Record: Send + Sync + sealed::Sealed {
    /// Its kind.
    fn kind(&self) -> Kind;

    /// Its id, or a spell's key.
    fn id(&self) -> &str;

    /// The system within which its id is unique, if it is a spell.
    fn system(&self) -> Option<&str>;

    /// Where it came from.
    fn origin(&self) -> &Origin;

    /// Its fields as written, without inheritance.
    fn to_value(&self) -> Value;

    /// What names it in its pack.
    fn address(&self) -> Address {
        Address { kind: self.kind(), system: self.system().map(Into::into), id: self.id().into() }
    }
}

/// A type of record that a [`Pack`] holds.
pub trait Stored: Record + Clone + Serialize + DeserializeOwned + JsonSchema + 'static {
    /// Its kind.
    const KIND: Kind;

    /// The pack's records of this type.
    fn all(pack: &Pack) -> &[Self];

    /// The same, to change.
    fn all_mut(pack: &mut Pack) -> &mut Vec<Self>;

    /// Where it came from, to change.
    fn origin_mut(&mut self) -> &mut Origin;
}

mod sealed {
    pub trait Sealed {}
}

/// Where a pack keeps a kind.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    /// All in this file.
    File(&'static str),
    /// In this folder, a file for each [`Origin::group`].
    Folder(&'static str),
}

/// Work that is the same for every type of record.
pub(crate) trait ForKind {
    type Output;

    fn run<T: Stored>(self) -> Self::Output;
}

macro_rules! kinds {
    ($($kind:ident $name:literal in $list:ident by $id:ident $(within $system:ident)?, $place:expr;)*) => {
        /// A kind of record.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Kind {
            $(#[doc = concat!("[`", stringify!($kind), "`]")] $kind,)*
        }

        impl Kind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// Its name in TOML and on the command line.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$kind => $name,)* }
            }

            pub(crate) const fn marker(self) -> &'static str {
                match self { $(Self::$kind => concat!("$", $name),)* }
            }

            /// The field that holds a record's own id.
            pub const fn id_field(self) -> &'static str {
                match self { $(Self::$kind => stringify!($id),)* }
            }

            pub(crate) const fn place(self) -> Place {
                match self { $(Self::$kind => $place,)* }
            }

            pub(crate) fn dispatch<F: ForKind>(self, work: F) -> F::Output {
                match self { $(Self::$kind => work.run::<$kind>(),)* }
            }
        }

        impl Pack {
            /// The records of one kind, in order.
            pub fn records(&self, kind: Kind) -> Vec<&dyn Record> {
                match kind {
                    $(Kind::$kind => self.$list.iter().map(|record| record as &dyn Record).collect(),)*
                }
            }

            /// Keeps the records for which `keep` is true, asking in order.
            pub fn retain(&mut self, mut keep: impl FnMut(&dyn Record) -> bool) {
                $(self.$list.retain(|record| keep(record));)*
            }

            pub(crate) fn reserve_for<'a>(&mut self, others: impl Iterator<Item = &'a Self> + Clone) {
                $(self.$list.reserve(others.clone().map(|other| other.$list.len()).sum());)*
            }

            /// Moves every record, script and scenario of `other` to the end of this pack.
            pub fn append(&mut self, mut other: Self) {
                $(self.$list.append(&mut other.$list);)*
                self.scripts.append(&mut other.scripts);
                self.scenarios.append(&mut other.scenarios);
                self.unreadable.append(&mut other.unreadable);
            }
        }

        $(
            impl sealed::Sealed for $kind {}

            impl Record for $kind {
                fn kind(&self) -> Kind { Kind::$kind }
                fn id(&self) -> &str { &self.$id }
                fn system(&self) -> Option<&str> { None $(.or(Some(self.$system.as_str())))? }
                fn origin(&self) -> &Origin { &self.origin }
                fn to_value(&self) -> Value { Value::of(self) }
            }

            impl Stored for $kind {
                const KIND: Kind = Kind::$kind;

                fn all(pack: &Pack) -> &[Self] { &pack.$list }
                fn all_mut(pack: &mut Pack) -> &mut Vec<Self> { &mut pack.$list }
                fn origin_mut(&mut self) -> &mut Origin { &mut self.origin }
            }
        )*
    };
}

kinds! {
    System "system" in systems by name, Place::Folder("data/systems");
    Spell "spell" in spells by key within system, Place::File("data/spells.toml");
    Table "table" in tables by id, Place::Folder("data/tables");
    Mobile "mobile" in mobiles by id, Place::Folder("templates/mobiles");
    Item "item" in items by id, Place::Folder("templates/items");
    Loot "loot" in loots by id, Place::Folder("templates/loots");
    NpcList "npc_list" in npc_lists by id, Place::Folder("templates/npc_lists");
    Shop "shop" in shops by id, Place::Folder("templates/shops");
    NameList "names" in name_lists by id, Place::File("data/names.toml");
    HueList "hue_list" in hue_lists by id, Place::File("data/hues.toml");
    FoodList "food_list" in food_lists by id, Place::File("data/foods.toml");
    Carve "carve" in carves by id, Place::File("data/carving.toml");
    Body "body" in bodies by id, Place::File("data/bodies.toml");
    Section "section" in sections by id, Place::Folder("data/legacy");
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a kind's name, in the singular or the plural.
impl FromStr for Kind {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let word = text.to_lowercase().replace('-', "_").replace("ies", "y");
        let names = || Self::ALL.iter().map(|kind| kind.name());
        let named = |kind: &&Self| kind.name().trim_end_matches('s') == word.trim_end_matches('s');
        Self::ALL.iter().find(named).copied().ok_or_else(|| {
            did_you_mean(text, names()).unwrap_or_else(|| {
                format!("the kinds are {}", names().collect::<Vec<_>>().join(", "))
            })
        })
    }
}
