//! A seal for each spell, drawn from its key, so that pages are told apart at a glance.

use std::fmt::Write;

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

/// Twelve even points on a circle of radius 36.
const POINTS: [(i8, i8); 12] = [
    (0, -36),
    (18, -31),
    (31, -18),
    (36, 0),
    (31, 18),
    (18, 31),
    (0, 36),
    (-18, 31),
    (-31, 18),
    (-36, 0),
    (-31, -18),
    (-18, -31),
];
const CHORDS: usize = 4;

#[derive(Clone, Serialize)]
pub(crate) struct Sigil {
    /// An SVG path around the origin.
    path: String,
    /// The damage element that colours it, if any.
    tint: &'static str,
}

impl Sigil {
    /// A line that leaps from point to point, and its mirror image.
    pub(crate) fn of(key: &str, tint: &'static str) -> Self {
        let bytes = xxh3_64(key.as_bytes()).to_le_bytes();
        let mut path = String::new();
        for side in [1, -1] {
            let mut at = usize::from(bytes[CHORDS + 1] % 2) * 6;
            for (step, byte) in bytes.iter().take(CHORDS + 1).enumerate() {
                let (x, y) = POINTS[at % POINTS.len()];
                let _ = write!(path, "{}{} {y}", if step == 0 { 'M' } else { 'L' }, x * side);
                at += 3 + usize::from(byte % 5);
            }
        }
        let radius = 4 + bytes[CHORDS + 2] % 3 * 4;
        let _ = write!(path, "M0-{radius}a{radius} {radius} 0 1 0 .1 0z");
        Self { path, tint }
    }
}
