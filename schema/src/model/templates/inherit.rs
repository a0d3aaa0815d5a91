//! How one template is laid over another.

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::shapes::{Shape, schema_of_any};
use crate::value::Empty;
use crate::{Id, Legacy, Pick, Range, Rare, Stored};

/// One of the templates that are picked among. `""` is a blank, which adds nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice<T>(pub Option<Id<T>>);

impl<T: Stored> Serialize for Choice<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Some(id) => id.serialize(to),
            None => to.serialize_str(""),
        }
    }
}

impl<'de, T> Deserialize<'de> for Choice<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(Self(Some(String::deserialize(from)?).filter(|id| !id.is_empty()).map(Id::new)))
    }
}

schema_of_any!([T: Stored] Choice<T>: Id<T>, String);

/// A further step of inheritance.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged, bound = "T: Stored")]
pub enum Mixin<T> {
    /// Another template.
    Template(Id<T>),
    /// One of several, picked at random.
    OneOf(Vec<Choice<T>>),
    /// Fields that the steps after them may overwrite. They have no id and no bases.
    Fields(Box<T>),
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Mixin<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(match Shape::deserialize(from)? {
            Shape::Plain(id) => Self::Template(id),
            Shape::List(choices) => Self::OneOf(choices),
            Shape::Table(fields) => Self::Fields(fields),
        })
    }
}

schema_of_any!([T: Stored] Mixin<T>: Id<T>, Vec<Choice<T>>, T);

/// A field that a template adds to, where others overwrite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "each names the field")]
pub enum Gathered {
    Equipment,
    Loot,
    Gold,
    PackItems,
    Shops,
    Scripts,
    Tags,
    Sells,
    Buys,
    Resells,
    Protections,
    ArmorBonus,
}

/// A record that inherits: a [`Mobile`](crate::Mobile) or an [`Item`](crate::Item).
pub trait Template: Stored + Default + PartialEq + Layered {
    /// The template that it starts from.
    fn base_id(&self) -> Option<&Id<Self>>;

    /// The templates of which one is laid over that.
    fn variants(&self) -> &[Choice<Self>];

    /// The steps between those and its own fields.
    fn mixins(&self) -> &[Mixin<Self>];

    /// The same three, to change.
    fn bases_mut(&mut self) -> BasesMut<'_, Self>;
}

pub(super) type BasesMut<'a, T> =
    (&'a mut Option<Id<T>>, &'a mut Rare<Vec<Choice<T>>>, &'a mut Rare<Vec<Mixin<T>>>);

pub(crate) use sealed::Inherit;
pub(super) use sealed::{Layered, Slots};

mod sealed {
    /// A field's way of taking a later layer's value.
    pub trait Inherit {
        fn lay(&mut self, later: &Self);

        /// How many entries it adds to a list that gathers.
        fn entries(&self) -> usize {
            0
        }
    }

    /// What `template!` writes.
    pub trait Layered: Inherit + Slots {
        /// Takes from `record` the fields that are its alone.
        fn identify(&mut self, record: &Self);
    }

    /// The fields that depend on one another.
    pub trait Slots {
        /// Clears what `later` displaces although it sets another field.
        fn make_way(&mut self, later: &Self);

        /// Fills in what the fields imply, once every layer is on.
        fn finish(&mut self);
    }
}

impl<T: Clone> Inherit for Option<T> {
    fn lay(&mut self, later: &Self) {
        if later.is_some() {
            self.clone_from(later);
        }
    }
}

impl<T: Clone> Inherit for Pick<T> {
    fn lay(&mut self, later: &Self) {
        if !later.is_empty() {
            self.clone_from(later);
        }
    }
}

impl<T: Clone> Inherit for Vec<T> {
    fn lay(&mut self, later: &Self) {
        let room = super::MOST_ENTRIES.saturating_sub(self.len());
        self.extend(later.iter().take(room).cloned());
    }

    fn entries(&self) -> usize {
        self.len()
    }
}

impl<K: Ord + Clone, V: Clone> Inherit for BTreeMap<K, V> {
    fn lay(&mut self, later: &Self) {
        self.extend(later.iter().map(|(key, value)| (key.clone(), value.clone())));
    }
}

impl<T: Ord + Clone> Inherit for std::collections::BTreeSet<T> {
    fn lay(&mut self, later: &Self) {
        self.extend(later.iter().cloned());
    }
}

impl<T: Empty + Inherit> Inherit for Rare<T> {
    fn lay(&mut self, later: &Self) {
        if later.is_allocated() {
            T::lay(self, later);
        }
    }

    fn entries(&self) -> usize {
        T::entries(self)
    }
}

impl Inherit for Legacy {
    fn lay(&mut self, later: &Self) {
        self.overlay(later);
    }
}

/// The sum of two rolls, either of which may be unset.
pub(super) fn sum(a: Option<Range>, b: Option<Range>) -> Option<Range> {
    let add =
        |a: Range, b: Range| Range::new(a.low.saturating_add(b.low), a.high.saturating_add(b.high));
    a.into_iter().chain(b).reduce(add)
}

/// Empties `field` if `displaced`.
pub(super) fn clear_if<T: Default>(displaced: bool, field: &mut T) {
    if displaced {
        *field = T::default();
    }
}

/// Declares a struct whose fields are all optional and unwritten by default.
macro_rules! optional_fields {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq)]
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $name {
            $(
                $(#[$doc])*
                #[serde(default, skip_serializing_if = "crate::value::is_default")]
                pub $field: $type,
            )*
        }
    };
}

/// The same, for a table whose fields are inherited one by one.
macro_rules! inherited_fields {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty,)* }) => {
        super::inherit::optional_fields! { $(#[$meta])* $name { $($(#[$doc])* $field: $type,)* } }

        impl super::inherit::Inherit for $name {
            fn lay(&mut self, later: &Self) {
                $(self.$field.lay(&later.$field);)*
            }
        }
    };
}

/// Declares a template. `own` fields are not inherited, and `[summed]` ones add up.
macro_rules! template {
    (
        $(#[$meta:meta])* $name:ident
        own { $($(#[$own_doc:meta])* $own:ident: $own_type:ty,)* }
        inherited { $($(#[$doc:meta])* $([$summed:ident])? $field:ident: $type:ty,)* }
    ) => {
        super::inherit::optional_fields! {
            $(#[$meta])* $name {
                /// What other records call it.
                id: Id<$name>,
                /// The template that it starts from. Its own fields overwrite that one's; tables
                /// merge by key, and lists and `gold` are added to.
                base_id: Option<Id<$name>>,
                /// Templates of which one, picked anew each time, is laid over the base.
                variants: crate::Rare<Vec<crate::Choice<$name>>>,
                /// Further steps, in order, before its own fields: an id, a list to pick one
                /// from, or a table of fields.
                mixins: crate::Rare<Vec<crate::Mixin<$name>>>,
                /// The inherited fields that it starts afresh, where it would add to them.
                replaces: crate::Rare<Vec<crate::Gathered>>,
                /// A note for people.
                comment: Option<String>,
                $($(#[$own_doc])* $own: $own_type,)*
                $($(#[$doc])* $field: $type,)*
                /// What the source said that no field holds.
                legacy: crate::Legacy,
                /// Where it came from.
                #[serde(skip)]
                origin: crate::Origin,
            }
        }

        impl super::inherit::Inherit for $name {
            fn lay(&mut self, later: &Self) {
                self.make_way(later);
                $(super::inherit::template!(@lay $($summed)? (self.$field, later.$field));)*
                self.legacy.lay(&later.legacy);
            }

            fn entries(&self) -> usize {
                0 $(+ self.$field.entries())*
            }
        }

        impl super::inherit::Layered for $name {
            fn identify(&mut self, record: &Self) {
                self.id.clone_from(&record.id);
                self.base_id.clone_from(&record.base_id);
                self.comment.clone_from(&record.comment);
                $(self.$own.clone_from(&record.$own);)*
            }
        }

        impl crate::Template for $name {
            fn base_id(&self) -> Option<&Id<Self>> {
                self.base_id.as_ref()
            }

            fn variants(&self) -> &[crate::Choice<Self>] {
                &self.variants
            }

            fn mixins(&self) -> &[crate::Mixin<Self>] {
                &self.mixins
            }

            fn bases_mut(&mut self) -> super::inherit::BasesMut<'_, Self> {
                (&mut self.base_id, &mut self.variants, &mut self.mixins)
            }
        }
    };
    (@lay summed ($earlier:expr, $later:expr)) => {
        $earlier = super::inherit::sum($earlier, $later)
    };
    (@lay ($earlier:expr, $later:expr)) => {
        $earlier.lay(&$later)
    };
}

pub(crate) use optional_fields;
pub(super) use {inherited_fields, template};
