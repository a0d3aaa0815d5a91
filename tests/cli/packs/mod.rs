//! Packs, projects and output folders.

mod comments;
mod comparing;
mod faults;
mod inputs;
mod layers;
mod limits;
mod output;
mod ownership;
mod properties;
#[cfg(windows)]
mod windows;
mod world;

use crate::support::Folder;

const SPELLS: &str = "pack/data/spells.toml";

/// A folder with a pack of one `uo` system and these spells, in `pack/`.
fn pack_of(spells: &str) -> Folder {
    Folder::with(&[
        ("pack/pack.toml", "format = 1\n"),
        ("pack/data/systems/uo.toml", "rules = \"uo\"\n"),
        (SPELLS, spells),
    ])
}

const SPARK: &str = r#"[[spell]]
key = "spark"
system = "uo"
circle = 1
mana = 4
mantra = "In Lux"
target = "mobile"
harmful = true

[[spell.effect]]
kind = "damage"
amount = "1..4"
"#;

const IMP: &str = "[imp]\n{\nNAME=an imp\nID=0x4a\n}\n";

const TABLE: &str = "Name,Level,School\nSpark,1,Evocation\nMist,2,Illusion\n";
