//! Numbers that servers give a meaning. A pack writes the name; a shard's own number stays one.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::did_you_mean;

type Names = &'static [(u16, &'static str)];

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a name in quotes, or a number from 0 to 65535")]
enum Written {
    Switch(bool),
    Number(u16),
    Name(String),
}

fn parse(text: &str, names: Names) -> Result<u16, String> {
    names.iter().find(|(_, name)| *name == text).map(|(code, _)| *code).ok_or_else(|| {
        let all = || names.iter().map(|(_, name)| *name);
        let hint = did_you_mean(text, all())
            .unwrap_or_else(|| format!("write one of {}", all().collect::<Vec<_>>().join(", ")));
        format!("`{text}` has no meaning here; {hint}")
    })
}

fn read<'de, D: Deserializer<'de>>(from: D, names: Names) -> Result<u16, D::Error> {
    match Written::deserialize(from)? {
        Written::Switch(switch) => parse(&switch.to_string(), names),
        Written::Number(code) => Ok(code),
        Written::Name(name) => parse(&name, names),
    }
    .map_err(Error::custom)
}

fn write<S: Serializer>(code: u16, name: Option<&str>, to: S) -> Result<S::Ok, S::Error> {
    match name.map(|name| name.parse().map_err(|_| name)) {
        Some(Ok(switch)) => to.serialize_bool(switch),
        Some(Err(name)) => to.serialize_str(name),
        None => to.serialize_u16(code),
    }
}

fn schema(names: Names) -> Schema {
    let written = |name: &str| name.parse::<bool>().map_or_else(|_| name.into(), Into::into);
    let names: Vec<serde_json::Value> = names.iter().map(|(_, name)| written(name)).collect();
    json_schema!({ "anyOf": [{ "enum": names }, { "type": "integer", "minimum": 0 }] })
}

macro_rules! codes {
    ($($(#[$doc:meta])* $type:ident { $($code:literal $name:literal)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $type(pub u16);

        impl $type {
            const NAMES: Names = &[$(($code, $name)),*];

            /// Its name in a pack, unless it is a shard's own number.
            pub fn name(self) -> Option<&'static str> {
                Self::NAMES.iter().find(|(code, _)| *code == self.0).map(|(_, name)| *name)
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self.name() {
                    Some(name) => f.pad(name),
                    None => self.0.fmt(f),
                }
            }
        }

        impl FromStr for $type {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                parse(text, Self::NAMES).map(Self)
            }
        }

        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                write(self.0, self.name(), to)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                read(from, Self::NAMES).map(Self)
            }
        }

        impl JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                schema(Self::NAMES)
            }
        }
    )*};
}

codes! {
    /// A server's built-in behaviour.
    Ai {
        0 "none" 1 "healer" 2 "evil" 4 "guard" 5 "fighter" 6 "animal" 7 "dummy" 8 "banker"
        9 "stablemaster" 10 "caster" 11 "evil_caster" 12 "scared_animal" 17 "player_vendor"
        32 "guarding_pet" 88 "chaotic" 666 "evil_healer"
    }
    /// How a mobile moves when left alone.
    Wander {
        0 "still" 1 "follow" 2 "free" 3 "box" 4 "circle" 5 "frozen" 6 "flee" 7 "pathfind" 8 "scared"
    }
    /// The way that a mobile faces.
    Direction {
        0 "north" 1 "north_east" 2 "east" 3 "south_east" 4 "south" 5 "south_west" 6 "west"
        7 "north_west" 8 "random"
    }
    /// A guild of townspeople.
    Guild {
        0 "none" 1 "mages" 2 "warriors" 3 "thieves" 4 "rangers" 5 "healers" 6 "miners"
        7 "merchants" 8 "tinkers" 9 "tailors" 10 "fishermen" 11 "bards" 12 "blacksmiths"
    }
    /// Who can see a thing.
    Visibility { 0 "regular" 1 "hidden" 2 "magically_hidden" 3 "game_master" 4 "administrator" }
    /// Whether an item can be picked up.
    Movable { 0 "tile_default" 1 "true" 2 "false" 3 "locked_down" 4 "owner" }
    /// Where an item is worn.
    Layer {
        0 "none" 1 "one_handed" 2 "two_handed" 3 "shoes" 4 "pants" 5 "shirt" 6 "helm" 7 "gloves"
        8 "ring" 9 "talisman" 10 "neck" 11 "hair" 12 "waist" 13 "inner_torso" 14 "bracelet"
        15 "face" 16 "facial_hair" 17 "middle_torso" 18 "earrings" 19 "arms" 20 "cloak"
        21 "backpack" 22 "outer_torso" 23 "outer_legs" 24 "inner_legs" 25 "mount" 26 "shop_buy"
        27 "shop_resale" 28 "shop_sell" 29 "bank"
    }
}

impl Ai {
    /// The `script_id` that stands for it.
    #[doc(hidden)]
    pub fn script_id(self) -> Option<&'static str> {
        match self.name()? {
            "none" => Some("idle"),
            "evil" | "evil_caster" | "chaotic" => Some("monster"),
            name => Some(name),
        }
    }

    /// The first behaviour that a `script_id` stands for.
    #[doc(hidden)]
    pub fn of_script(script_id: &str) -> Option<Self> {
        Self::NAMES.iter().map(|(code, _)| Self(*code)).find(|ai| ai.script_id() == Some(script_id))
    }
}
