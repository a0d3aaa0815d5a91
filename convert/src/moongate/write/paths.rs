//! The file that each record has in a fresh root. Moongate's `init` restores every shipped file
//! that is missing, so a record in another file than the shipped one would be defined twice.

use spellwright_schema::internal::safe_file_name;
use spellwright_schema::{Item, Record};

use super::ids::is_conjured;
use super::is_from_preset;
use super::shadowed::Shadowed;
use crate::moongate::layout::RootKind;
use crate::uox3::was_read_from_uox3;

/// One component of a path as it is, if every common file system can hold it.
fn component(name: &str) -> String {
    let safe = safe_file_name(name);
    let is_safe = !name.starts_with('.') && safe == name.to_lowercase().replace('.', "_");
    if is_safe { name.into() } else { safe }
}

pub(super) fn named(kind: RootKind, name: &str) -> String {
    kind.path(&name.split('/').map(component).collect::<Vec<_>>().join("/"))
}

/// The file of a record that was read from a root.
pub(super) fn original(kind: RootKind, record: &dyn Record) -> Option<String> {
    let (found, below) = RootKind::of_path(&record.origin().file)?;
    (found == kind).then(|| named(kind, below))
}

/// The record's source file without its ending, below the folder of its category. A pack's own
/// group is the same in lower case, so the source's spelling is used where it is known.
pub(super) fn group(record: &dyn Record) -> &str {
    let origin = record.origin();
    let stem = origin.file.rsplit_once('.').map_or("", |(stem, _)| stem);
    let ending = stem.len().checked_sub(origin.group.len()).and_then(|start| stem.get(start..));
    let is_group =
        |it: &&str| it.replace('.', "_").eq_ignore_ascii_case(&origin.group.replace('.', "_"));
    Some(ending.filter(is_group).unwrap_or(&origin.group))
        .filter(|it| !it.is_empty())
        .unwrap_or("main")
}

/// The last component of [`group`].
pub(super) fn file_name(record: &dyn Record) -> &str {
    group(record).rsplit('/').next().unwrap_or_default()
}

/// An item's file below the folder of items, without its ending.
pub(super) fn of_item<'a>(item: &'a Item, shadowed: &Shadowed<'a>) -> &'a str {
    match is_from_preset(item) {
        false => shadowed.later_than(item).map_or(group(item), |later| later.group),
        true if is_conjured(item) => "magic/fields",
        true if item.id.ends_with("_scroll") => "magic/scrolls",
        true if item.stackable == Some(true) && item.script_id.is_none() => "magic/reagents",
        true => group(item),
    }
}

/// UOX3 keeps NPC lists in a subfolder of `npc`, which a root does not repeat.
pub(super) fn of_npc_list(list: &dyn Record) -> String {
    named(RootKind::NpcList, if was_read_from_uox3(list) { file_name(list) } else { group(list) })
}
