//! What an export lost, sorted by what players would notice.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use compact_str::{CompactString, format_compact};
use spellwright_schema::{Address, Kind};

use super::draft::WHOLE_RECORD;
use super::record::RootRecord;
use crate::report::Importance;
use crate::{Export, Loss, Report};

const MOST_EXAMPLES: usize = 3;
const LONGEST_EXAMPLE: usize = 110;
const UNKNOWN_KEY: &str = "unknown key";

#[derive(PartialEq, Eq, Hash)]
pub(in crate::moongate) struct Lost {
    pub(in crate::moongate) record: Address,
    pub(in crate::moongate) field: CompactString,
    pub(in crate::moongate) detail: CompactString,
}

/// How much players would notice a loss, most first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Impact {
    Spell,
    Missing,
    Changed,
    Cosmetic,
    Unseen,
}

/// Behaviours and contents that are gone from the game.
#[rustfmt::skip]
const MISSING: &[&str] = &[
    "script_id", "scripts", "item_type", "magic", "pack_items", "carve", "poison_strength",
    "hireling", "magic_damage", "safe_zone", "escorts", "items_are_spawners", "buy", "sell",
    "legacy.SPAWNOBJ", "legacy.SPAWNOBJLIST", "legacy.GET",
];

#[rustfmt::skip]
const COSMETIC: &[&str] = &[
    "variants", "body", "item_id", "hue_list", "skin_hue_list", "hair_hue", "equipment", "gender",
    "name_list", "direction", "speech_hue", "emote_hue", "music", "weather", "guard_owner",
    "description", "legacy.NAME2", "legacy.DIR", "legacy.AMMOFX",
];

/// Labels, and what only the old server's staff and code use.
#[rustfmt::skip]
const UNSEEN: &[&str] = &[
    "era", "section_id", "awake", "tactic", "land_spots", "water_spots", "legacy.ORIGIN",
    "legacy.SECTIONID", "legacy.ADDMENUITEM", "legacy.GOOD", "legacy.WIPE", "legacy.EVENT",
];

impl Lost {
    /// An entry of a root that an edit removed, and that had a key which Moongate does not read.
    pub(in crate::moongate) fn unknown_key(record: &RootRecord, entry: &str) -> Self {
        let detail = format_compact!("{entry}: removed, and kept as a comment");
        Self { record: record.address.clone(), field: UNKNOWN_KEY.into(), detail }
    }

    fn impact(&self) -> Impact {
        let field = self.field.as_str();
        match (self.record.kind, field) {
            (_, UNKNOWN_KEY) => Impact::Unseen,
            (Kind::Spell, WHOLE_RECORD | "effect") => Impact::Spell,
            (Kind::Section | Kind::WorldMap | Kind::ServerScript | Kind::Location, _) => {
                Impact::Unseen
            }
            (Kind::NpcList | Kind::NameList | Kind::System, _) => Impact::Changed,
            (_, WHOLE_RECORD) => Impact::Missing,
            _ if MISSING.contains(&field) => Impact::Missing,
            _ if COSMETIC.contains(&field) => Impact::Cosmetic,
            _ if UNSEEN.contains(&field) || field.starts_with("legacy.GET") => Impact::Unseen,
            _ => Impact::Changed,
        }
    }

    fn example(&self) -> String {
        let text = format!("{}: {}", self.record.id, self.detail);
        let end = text.floor_char_boundary(LONGEST_EXAMPLE);
        if end < text.len() { format!("{}…", &text[..end]) } else { text }
    }
}

impl Impact {
    fn section(self) -> (Importance, &'static str, &'static str) {
        match self {
            Self::Spell => (
                Importance::Loss,
                "Spells that will not work as yours do",
                "Each is left out, or needs a Lua script written for it.",
            ),
            Self::Missing => (
                Importance::Loss,
                "Missing from the game",
                "Records and behaviours that players will look for and not find.",
            ),
            Self::Changed => (
                Importance::Loss,
                "Plays differently",
                "Numbers and rules that Moongate changes or has no key for.",
            ),
            Self::Cosmetic => {
                (Importance::Loss, "Looks or sounds different", "Colours, random looks and music.")
            }
            Self::Unseen => (
                Importance::Information,
                "Not seen by players",
                "Labels, and what only staff or the old server's code use.",
            ),
        }
    }
}

/// An export with no files yet that lists these losses. Its report names every spell, and counts
/// the rest by kind.
pub(in crate::moongate) fn summarise(lost: Vec<Lost>) -> Export {
    let mut kinds: BTreeMap<(Impact, Kind, CompactString), Vec<Lost>> = BTreeMap::new();
    for loss in lost {
        kinds.entry((loss.impact(), loss.record.kind, loss.field.clone())).or_default().push(loss);
    }
    let mut kinds: Vec<_> = kinds.into_iter().collect();
    kinds.sort_by_key(|((impact, _, field), all)| {
        (*impact, field != WHOLE_RECORD, Reverse(all.len()))
    });

    let (mut sections, mut losses) = (Report::default(), Vec::new());
    for ((impact, kind, field), all) in kinds {
        let (importance, title, intro) = impact.section();
        if impact == Impact::Spell {
            let rows = all.iter().map(|it| [it.record.id.to_string(), it.detail.to_string()]);
            sections.table(importance, title, intro, ["Spell", "What became of it"], rows);
        } else {
            let mut details = foldhash::HashSet::default();
            let varied = all.iter().filter(|it| details.insert(&it.detail)).take(MOST_EXAMPLES);
            let examples = varied.map(Lost::example).collect::<Vec<_>>().join("; ");
            let row = [kind.to_string(), field.into(), all.len().to_string(), examples];
            sections.table(
                importance,
                title,
                intro,
                ["Kind", "Field", "Count", "For example"],
                [row],
            );
        }
        losses.extend(all.into_iter().map(|Lost { record, field, detail }| Loss {
            record: record.to_string(),
            field: field.into(),
            detail: detail.into(),
        }));
    }
    Export { losses, sections: Some(sections), ..Export::default() }
}
