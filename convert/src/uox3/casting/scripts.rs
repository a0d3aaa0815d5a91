//! The scripts under `[MAGIC_SCRIPTS]`, each of which takes spells over from the server's own code.

use std::collections::BTreeSet;
use std::path::{Component, Path};

use spellwright_schema::{Files, InputError, SourceFile, Spell};

use crate::report::Importance;
use crate::uox3::server::{Integer, settings};
use crate::{Reading, presets};

/// The paths in the list's `[MAGIC_SCRIPTS]` block.
fn listed(list: &str) -> impl Iterator<Item = &str> {
    let from_header = list
        .lines()
        .map(str::trim)
        .skip_while(|line| !line.to_uppercase().starts_with("[MAGIC_SCRIPTS]"));
    let block = from_header.skip(1).take_while(|line| !line.starts_with(['}', '[']));
    block.flat_map(settings).map(|(_, path)| path)
}

/// The number in each `RegisterSpell(n, …)` outside a comment.
fn registered(script: &str) -> BTreeSet<u16> {
    let mut parts = script.split("/*");
    let first = parts.next().into_iter();
    let outside_blocks = first.chain(parts.filter_map(|part| Some(part.split_once("*/")?.1)));
    let code = outside_blocks.flat_map(str::lines).filter_map(|line| line.split("//").next());
    let calls = code.flat_map(|line| line.split("RegisterSpell").skip(1));
    let number = |call: &str| {
        let arguments = call.trim_start().strip_prefix('(')?;
        Integer::read(arguments.trim_start(), false)?.value.try_into().ok()
    };
    calls.filter_map(number).collect()
}

/// The text of a script, if it lies below the folder of the list.
fn read(list: &SourceFile, script: &str, files: &Files) -> Option<String> {
    let is_below = Path::new(script).components().all(|it| matches!(it, Component::Normal(_)));
    let path = list.path.parent().filter(|_| is_below)?.join(script);
    let bytes = files.is_file(&path).then(|| files.read_bytes(&path).ok())??;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

fn named(ids: &BTreeSet<u16>, spells: &[Spell]) -> String {
    let one = |&id: &u16| match spells.iter().find(|spell| spell.id == Some(id)) {
        Some(spell) => format!("spell {id} ({})", spell.title()),
        None => format!("spell {id}"),
    };
    if ids.is_empty() {
        "no spell".into()
    } else {
        ids.iter().map(one).collect::<Vec<_>>().join(", ")
    }
}

/// Names each script with its spells, and says how the pack casts those.
pub(super) fn report(
    reading: &mut Reading,
    list: &SourceFile,
    files: &Files,
) -> Result<(), InputError> {
    let (stock, spells) = (presets::uox3_spells()?, &reading.pack.spells);
    let (mut own, mut known, mut scripted) = (Vec::new(), Vec::new(), BTreeSet::new());
    for script in listed(&list.text) {
        let script = script.replace('\\', "/");
        let is_its = |spell: &&Spell| {
            spell.server_script.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(&script))
        };
        let in_stock: BTreeSet<u16> =
            stock.iter().filter(is_its).filter_map(|spell| spell.id).collect();
        match read(list, &script, files).map(|text| registered(&text)) {
            None if in_stock.is_empty() => {
                own.push([script, "unknown: the file is missing".into()])
            }
            found => {
                let ids = found.unwrap_or_else(|| in_stock.clone());
                let rows = if ids.is_subset(&in_stock) { &mut known } else { &mut own };
                rows.push([script, named(&ids, spells)]);
                scripted.extend(ids);
            }
        }
    }
    let is_unlisted = |spell: &&Spell| {
        spell.server_script.is_some() && spell.id.is_some_and(|id| !scripted.contains(&id))
    };
    let unlisted: BTreeSet<u16> =
        spells.iter().filter(is_unlisted).filter_map(|it| it.id).collect();
    if !unlisted.is_empty() {
        own.push([
            "none, though the pack casts these as the stock scripts do".into(),
            named(&unlisted, spells),
        ]);
    }
    let columns = ["Script", "Registers"];
    let intro = "Spellwright does not run or translate these. A spell of Magery casts as it does in \
                 the stock release, and any other needs effects.";
    reading.report.table(Importance::ManualWork, "Magic scripts", intro, columns, own);
    let intro = "With `--numbers shard`, these spells cast as the stock scripts of these names run \
                 them. Edits to the scripts are not read.";
    reading.report.table(Importance::Information, "Stock magic scripts", intro, columns, known);
    Ok(())
}
