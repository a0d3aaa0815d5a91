//! What all records have in common, whatever their kind.

use std::fmt;

use compact_str::CompactString;
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::references::{Part, for_each_part};
use crate::{Kind, Origin, Pack, Reference, Value};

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

    /// Every reference that its own fields make, in the order that they are written.
    fn references(&self) -> Vec<Reference> {
        let mut found = Vec::new();
        for_each_part(self, |_, part| {
            if let Part::Reference(reference) = part {
                found.push(reference);
            }
        });
        found
    }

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

pub(crate) mod sealed {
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

/// The fields that a pack leaves unwritten at a default which is a value, such as `false`.
pub(crate) trait UnwrittenDefaults {
    fn unwritten_defaults() -> Vec<(CompactString, Value)> {
        Vec::new()
    }
}

/// Declares a record: its own fields, each optional, between an `id` and a `legacy` table.
macro_rules! record {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq)]
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $name {
            /// What other records call it.
            pub id: crate::Id<$name>,
            $(
                $(#[$doc])*
                #[serde(default, skip_serializing_if = "crate::value::is_default")]
                pub $field: $type,
            )*
            /// What the source said that no field holds.
            #[serde(default, skip_serializing_if = "crate::Legacy::is_empty")]
            pub legacy: crate::Legacy,
            /// Where it came from.
            #[serde(skip)]
            pub origin: crate::Origin,
        }

        impl crate::record::UnwrittenDefaults for $name {
            fn unwritten_defaults() -> Vec<(compact_str::CompactString, crate::Value)> {
                let all = [$((stringify!($field).into(), crate::Value::of(&<$type>::default()))),*];
                all.into_iter().filter(|(_, value)| !matches!(value, crate::Value::Table(_))).collect()
            }
        }
    };
}
pub(crate) use record;
