//! The report's list of the JavaScript that does not carry over.

use crate::Report;
use crate::report::Importance;
use crate::uox3::kinds::{item, npc};
use crate::uox3::server::{BlockRef, Integer, Library};

/// Lists each `SCRIPT` line of an NPC or an item.
pub(super) fn report(library: &Library<'_>, report: &mut Report) {
    let mut rows = Vec::new();
    for BlockRef { file, block, .. } in library.blocks() {
        if !file.is_input || block.is_replaced() || ![&npc::KIND, &item::KIND].contains(&block.kind)
        {
            continue;
        }
        rows.extend(block.entries.iter().filter(|entry| entry.is(npc::SCRIPT)).filter_map(
            |entry| {
                let script = u32::try_from(Integer::read(entry.value(), false)?.value).ok();
                let script = script.filter(|script| *script != 0)?;
                let path = library.scripts.as_ref().and_then(|paths| paths.get(&script));
                let place = format!("{}:{}", file.file.name, file.span(entry.line).line());
                let path = path.map_or("unknown".into(), |path| format!("js/{path}"));
                Some([place, block.header.into(), script.to_string(), path])
            },
        ));
    }
    report.table(
        Importance::ManualWork,
        "JavaScript behaviour",
        "The pack keeps these numbers, but Spellwright does not run or translate the scripts.",
        ["Where", "Block", "SCRIPT", "File"],
        rows,
    );
}
