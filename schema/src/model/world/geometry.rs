//! Worlds, points and rectangles.

use std::fmt;

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::value::inline_schema;

/// The number of a world: 0 Felucca, 1 Trammel, 2 Ilshenar, 3 Malas, 4 Tokuno, 5 Ter Mur, or a
/// shard's own.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
)]
#[serde(transparent)]
pub struct Facet(pub u8);

impl Facet {
    /// The name, width and height of each of the client's worlds.
    const STOCK: [(&str, u16, u16); 6] = [
        ("felucca", 7168, 4096),
        ("trammel", 7168, 4096),
        ("ilshenar", 2304, 1600),
        ("malas", 2560, 2048),
        ("tokuno", 1448, 1448),
        ("termur", 1280, 4096),
    ];

    /// Its name in lower case, unless it is a shard's own.
    pub fn name(self) -> Option<&'static str> {
        Self::STOCK.get(usize::from(self.0)).map(|&(name, ..)| name)
    }

    /// The world with this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let mut worlds = (0..).zip(Self::STOCK);
        worlds.find(|(_, (stock, ..))| stock.eq_ignore_ascii_case(name)).map(|(at, _)| Self(at))
    }

    pub(super) fn stock_size(self) -> Option<(u16, u16)> {
        Self::STOCK.get(usize::from(self.0)).map(|&(_, width, height)| (width, height))
    }
}

/// `1 (trammel)`.
impl fmt::Display for Facet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => write!(f, "{} ({name})", self.0),
            None => self.0.fmt(f),
        }
    }
}

/// Reads a list of exactly `N` coordinates.
fn coordinates<'de, D: Deserializer<'de>, const N: usize>(
    from: D,
    shape: &str,
) -> Result<[i32; N], D::Error> {
    let numbers = Vec::<i32>::deserialize(from)?;
    numbers.try_into().map_err(|_| Error::custom(format_args!("expected {N} numbers: {shape}")))
}

/// A tile and a height, written `[x, y, z]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(into = "[i32; 3]")]
pub struct Point {
    /// Tiles east of the map's edge.
    pub x: i32,
    /// Tiles south of it.
    pub y: i32,
    /// The height.
    pub z: i32,
}

impl From<[i32; 3]> for Point {
    fn from([x, y, z]: [i32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Point> for [i32; 3] {
    fn from(Point { x, y, z }: Point) -> Self {
        [x, y, z]
    }
}

impl<'de> Deserialize<'de> for Point {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        coordinates::<D, 3>(from, "[x, y, z]").map(Self::from)
    }
}

inline_schema!(Point, { "type": "array", "items": { "type": "integer" }, "minItems": 3, "maxItems": 3 });

/// The tiles between two corners, both included, written `[x1, y1, x2, y2]`. The corners are kept
/// as written, even when the second is not the greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(into = "[i32; 4]")]
pub struct Rectangle {
    /// The west edge.
    pub x1: i32,
    /// The north edge.
    pub y1: i32,
    /// The east edge.
    pub x2: i32,
    /// The south edge.
    pub y2: i32,
}

impl Rectangle {
    /// Whether a second corner's coordinate is below the first's.
    pub fn is_reversed(self) -> bool {
        self.x2 < self.x1 || self.y2 < self.y1
    }

    /// The same corners with the lesser coordinates first.
    pub fn sorted(self) -> Self {
        let Self { x1, y1, x2, y2 } = self;
        [x1.min(x2), y1.min(y2), x1.max(x2), y1.max(y2)].into()
    }

    /// Whether it holds a tile. A reversed rectangle holds none.
    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.x1..=self.x2).contains(&x) && (self.y1..=self.y2).contains(&y)
    }

    /// The tiles that are in both, if there are any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (x1, y1) = (self.x1.max(other.x1), self.y1.max(other.y1));
        let (x2, y2) = (self.x2.min(other.x2), self.y2.min(other.y2));
        Some(Self { x1, y1, x2, y2 }).filter(|shared| !shared.is_reversed())
    }
}

impl fmt::Display for Rectangle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{} to {},{}", self.x1, self.y1, self.x2, self.y2)
    }
}

impl From<[i32; 4]> for Rectangle {
    fn from([x1, y1, x2, y2]: [i32; 4]) -> Self {
        Self { x1, y1, x2, y2 }
    }
}

impl From<Rectangle> for [i32; 4] {
    fn from(Rectangle { x1, y1, x2, y2 }: Rectangle) -> Self {
        [x1, y1, x2, y2]
    }
}

impl<'de> Deserialize<'de> for Rectangle {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        coordinates::<D, 4>(from, "[x1, y1, x2, y2]").map(Self::from)
    }
}

inline_schema!(Rectangle, { "type": "array", "items": { "type": "integer" }, "minItems": 4, "maxItems": 4 });
