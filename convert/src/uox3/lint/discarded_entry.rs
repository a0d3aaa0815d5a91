use spellwright_schema::{Diagnostic, Rule, Severity};

use super::example::RACES;
use super::{Subject, excerpt};
use crate::uox3::kinds::equip_list;
use crate::uox3::server::DfnLine;

pub(super) static RULE: Rule = Rule::new(
    "discarded-entry",
    Severity::Warning,
    "The last graphic on a line of an `EQUIPLIST` is dropped.",
)
.explain(
    "Through a bug, the server reads only the graphics that have a comma after them. End each \
     `ITEMS` line with one.",
)
.bad(&[(RACES, "[EQUIPLIST 0]\n{\nITEMS=0x13e3,0x13e4\n}\n")])
.good(&[(RACES, "[EQUIPLIST 0]\n{\nITEMS=0x13e3,0x13e4,\n}\n")]);

pub(super) fn check(subject: Subject<'_>, entry: &DfnLine<'_>) -> Option<Diagnostic> {
    if subject.block.kind != &equip_list::KIND || !entry.is(equip_list::ITEMS) {
        return None;
    }
    let last = entry.value().rsplit(',').next().map(str::trim_ascii).filter(|it| !it.is_empty())?;
    let fault = format!("the server drops `{}`, which has no comma after it", excerpt(last));
    Some(subject.report(&RULE, last, fault).help("end the line with a comma"))
}
