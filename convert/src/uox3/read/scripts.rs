//! Behaviour: the `script_id` of an item, and the JavaScript that does not carry over.

use foldhash::HashMap;
use spellwright_schema::Item;

use crate::Report;
use crate::report::Importance;
use crate::uox3::dfn::{BlockKind, Integer, Library, Tag};

/// Each stock script's number and file, with the `script_id` that Moongate gives its items.
const BY_SCRIPT: [(u32, &str, &str); 3] =
    [(500, "/lights.js", "light"), (4050, "/mining.js", "pickaxe"), (5009, "/sword.js", "blade")];

fn number(text: &str) -> Option<u32> {
    Integer::read(text, false)?.value.try_into().ok()
}

/// The first behaviour that an item's own script, type or graphic suggests.
pub(super) fn of_item(item: &Item, paths: Option<&HashMap<u32, &str>>) -> Option<&'static str> {
    let numbers = |tag: Tag| item.legacy.get(tag.name()).iter().filter_map(|text| number(text));
    let runs = |stock: u32, file: &str| {
        numbers(Tag::Script).any(|script| match paths {
            Some(paths) => paths.get(&script).is_some_and(|path| path.ends_with(file)),
            None => script == stock,
        })
    };
    if let Some((.., script)) = BY_SCRIPT.iter().find(|(stock, file, _)| runs(*stock, file)) {
        return Some(script);
    }
    Some(match (numbers(Tag::Type).next_back(), item.item_id.first().map_or(0, |it| it.0)) {
        (Some(14), _) => "food",
        (Some(105), _) => "drink",
        (Some(216), _) => "axe",
        (_, 0x13E3 | 0x13E4 | 0x0FB4 | 0x0FB5 | 0x0FBB | 0x0FBC) => "smithing_tool",
        (_, 0x1EB8 | 0x1EB9 | 0x1EBC) => "tinkering_tool",
        (_, 0x1028..=0x102A | 0x102C..=0x1035 | 0x10E4..=0x10E7) => "carpentry_tool",
        (_, 0x0F9D) => "tailoring_tool",
        (_, 0x1022 | 0x1023) => "fletching_tool",
        (_, 0x097F | 0x09E2 | 0x103E | 0x1043) => "cooking_tool",
        (_, 0x0FBF | 0x0FC0) => "inscription_tool",
        (Some(208), _) => "dyes",
        (_, 0x19B7..=0x19BA) => "ore",
        (_, 0x0FAB) => "dye_tub",
        (Some(19), _) => "potion",
        (_, 0x1F2D..=0x1F6C | 0x2260..=0x2270) => "spell_scroll",
        (_, 0x0EFA | 0x2253) => "spellbook",
        _ => return None,
    })
}

/// Lists each `SCRIPT` line.
pub(super) fn report(library: &Library<'_>, report: &mut Report) {
    let mut rows = Vec::new();
    for file in library.files.iter().filter(|file| file.is_asked) {
        let is_template = |kind| matches!(kind, BlockKind::Npc | BlockKind::Item);
        for block in file.blocks.iter().filter(|it| is_template(it.kind) && !it.is_replaced) {
            let scripts = block.entries.iter().filter(|entry| entry.tag == Some(Tag::Script));
            rows.extend(scripts.filter_map(|entry| {
                let script = number(entry.value).filter(|script| *script != 0)?;
                let path = library.scripts.as_ref().and_then(|paths| paths.get(&script));
                let place = format!("{}:{}", file.file.name, file.span(entry.line).line());
                let path = path.map_or("unknown".into(), |path| format!("js/{path}"));
                Some([place, block.header.into(), script.to_string(), path])
            }));
        }
    }
    report.table(
        Importance::ManualWork,
        "JavaScript behaviour",
        "The pack keeps these numbers, but Spellwright does not run or translate the scripts.",
        ["Where", "Block", "SCRIPT", "File"],
        rows,
    );
}
