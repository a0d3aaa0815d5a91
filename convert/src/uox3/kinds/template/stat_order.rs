//! Which of an NPC's stats were set below its equipment. Setting a stat fills its pool, and a worn
//! item may change the stat, so the order decides the hits, stamina and mana that it starts with.

use foldhash::HashMap;

use crate::uox3::kinds::npc::{self, EQUIPITEM};
use crate::uox3::server::{DfnLine, Tag, TagName};
use crate::uox3::syntax::split_entry;
use crate::uox3::table::Tagged;

/// The `legacy` key. Each value is a tag that stood below every `EQUIPITEM`, or `STR 2` for one
/// that stood below the first two.
pub(super) const KEY: &str = "below_equipment";

/// Whether it is a stat or the pool of one.
fn is_stat(name: TagName) -> bool {
    let mut resetting = npc::tags().all().iter().filter(|tag| tag.resets.is_some());
    resetting.any(|tag| tag.name == name || tag.resets == Some(name))
}

/// Whether one tag is `EQUIPITEM` and the other a stat, so that their order must be kept.
pub(in crate::uox3) fn is_stat_and_equipment(first: TagName, second: TagName) -> bool {
    first == EQUIPITEM && is_stat(second) || second == EQUIPITEM && is_stat(first)
}

/// Notes the order in `run`, the lines between two GETs, which filled `fields`.
pub(super) fn record<T: Tagged>(fields: &mut T, run: &[DfnLine<'_>]) {
    let Some(first) = run.iter().position(|entry| entry.is(EQUIPITEM)) else { return };
    let (mut worn, mut stats) = (0, Vec::<(&Tag, usize)>::new());
    for tag in run[first..].iter().filter(|entry| !entry.lacks_value()).filter_map(|it| it.tag()) {
        worn += usize::from(tag.name == EQUIPITEM);
        if worn > 0 && is_stat(tag.name) {
            stats.retain(|(earlier, _)| earlier.name != tag.name);
            stats.push((tag, worn));
        }
    }
    stats.sort_by_key(|(tag, _)| tag.row);
    for (Tag { name, .. }, above) in stats {
        let value = if above == worn { name.to_string() } else { format!("{name} {above}") };
        fields.legacy_mut().push(KEY, value);
    }
}

/// Moves the stats in `text`, which is in the order of the table, to where [`KEY`] says.
pub(super) fn restore(noted: &[String], text: &str) -> String {
    let tag_of = |line: &str| npc::tags().named(split_entry(line.trim_end()).0);
    let mut items_above: HashMap<TagName, usize> = HashMap::default();
    for value in noted {
        let (name, count) = value.split_once(' ').unwrap_or((value, ""));
        let Some(tag) = npc::tags().named(name) else { continue };
        // A pool stays below the stat that would fill it again.
        for name in [tag.name].into_iter().chain(tag.resets) {
            let above = items_above.entry(name).or_default();
            *above = count.parse().unwrap_or(usize::MAX).max(*above);
        }
    }
    let lines: Vec<_> = text.split_inclusive('\n').map(|line| (line, tag_of(line))).collect();
    let is_item = |tag: Option<&Tag>| tag.is_some_and(|tag| tag.name == EQUIPITEM);
    // The line after each item and its dyes.
    let ends: Vec<usize> = (0..lines.len())
        .filter(|&at| is_item(lines[at].1))
        .map(|at| {
            let dyes = lines[at + 1..].iter().take_while(|(_, tag)| tag.is_some_and(npc::is_dye));
            at + 1 + dyes.count()
        })
        .collect();
    let new_position = |at: usize| {
        let above = *items_above.get(&lines[at].1?.name)?;
        let end = *ends.get(above.min(ends.len()).checked_sub(1)?)?;
        let passed = lines.get(at..end)?;
        passed.iter().all(|(_, tag)| !tag.is_some_and(Tag::is_get)).then_some(end)
    };
    let mut order: Vec<usize> = (0..lines.len()).collect();
    order.sort_by_cached_key(|&at| new_position(at).map_or((at, true), |end| (end, false)));
    order.into_iter().map(|at| lines[at].0).collect()
}
