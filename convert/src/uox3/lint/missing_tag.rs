use foldhash::HashSet;
use spellwright_schema::{Rule, Severity};

use super::example::HOUSES;
use super::{Found, Subject};
use crate::uox3::kinds::{item, location};
use crate::uox3::server::{Duplicates, Get, Lineage, Node};

pub(super) static RULE: Rule = Rule::new(
    "missing-tag",
    Severity::Warning,
    "A block lacks a tag that it cannot do without.",
)
.explain(
    "An item or a house needs its `ID`, a place its coordinates, a recipe its `SKILL`, and so on. Without \
     one the server uses 0, makes nothing, or reads memory that is not the block's. A block with a \
     misspelt tag is left to `unknown-tag`.",
)
.bad(&[(HOUSES, "[HOUSE 1]\n{\nSPACEX=3\n}\n")])
.good(&[(HOUSES, "[HOUSE 1]\n{\nID=0x4064\nSPACEX=3\n}\n")]);

pub(super) fn check(subject: Subject<'_>, found: &mut Found) {
    let block = subject.block;
    let Some(table) = block.kind.table() else { return };
    // `LOCATION` gives all of a place's coordinates at once.
    let is_given = |name| block.entries.iter().any(|it| it.is(name) || it.is(location::LOCATION));
    let missing: Vec<_> = table.mandatory().filter(|&name| !is_given(name)).collect();
    let amends_another = || {
        block.kind.duplicates == Duplicates::Merged
            && subject.library.winner_for(block).is_some_and(|it| !std::ptr::eq(it.block, block))
    };
    if missing.is_empty()
        || block.is_replaced()
        || block.is_skipped
        || subject.has_unknown_tag()
        || amends_another()
    {
        return;
    }
    let names: Vec<_> = missing.iter().map(|name| format!("`{name}`")).collect();
    let fault = subject.report(&RULE, block.line, format!("it has no {}", names.join(" or ")));
    found.push(fault.help(format!("add {}", names.join(" and "))));
}

/// Items that have a name and no graphic. One that inherits, or is a base, is left alone.
pub(super) fn check_items(lineage: &Lineage<'_>, found: &mut Found) {
    let lacks_graphic = |&Node { subject, ref gets }: &Node<'_>| {
        let has = |tag| subject.block.last_value(tag).is_some();
        subject.block.kind == &item::KIND
            && gets.is_empty()
            && has(item::NAME)
            && !(has(item::ID) || has(item::ITEMLIST) || subject.has_unknown_tag())
            && !subject.block.key.starts_with("BASE")
    };
    let gets = lineage.nodes.iter().flat_map(|node| &node.gets);
    let bases: HashSet<_> = gets.flat_map(Get::targets).collect();
    for at in lineage.judged(lacks_graphic).into_iter().filter(|at| !bases.contains(at)) {
        let subject = lineage.nodes[at].subject;
        let fault = subject.report(&RULE, subject.block.line, "it has no `ID`");
        found.push(fault.help("add `ID`, or a `GET` of an item that has one"));
    }
}
