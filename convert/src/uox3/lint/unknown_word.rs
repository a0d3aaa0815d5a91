use spellwright_schema::{Diagnostic, Rule, Severity, did_you_mean};

use super::example::NPCS;
use super::{Subject, excerpt};
use crate::uox3::server::{DfnLine, Shape};

pub(super) static RULE: Rule = Rule::new(
    "unknown-word",
    Severity::Warning,
    "A tag that takes one of a few words has another.",
)
.explain(
    "The server ignores a `FLAG` or an NPC's `DIRECTION` that it does not know, numbers included, \
     and takes an unknown `MOVEMENT` for land.",
)
.bad(&[(NPCS, "[rat]\n{\nFLAG=GOOD\n}\n")])
.good(&[(NPCS, "[rat]\n{\nFLAG=INNOCENT\n}\n")]);

pub(super) fn check(subject: Subject<'_>, entry: &DfnLine<'_>) -> Option<Diagnostic> {
    let Shape::Word(words) = entry.tag?.value.shape else { return None };
    let DfnLine { key, value, .. } = *entry;
    if words.iter().any(|word| word.eq_ignore_ascii_case(value)) {
        return None;
    }
    let slip = did_you_mean(value, words.iter().copied().filter(|word| word.len() > 2));
    let help = slip.unwrap_or_else(|| format!("use one of {}", words.join(", ")));
    let fault = format!("the server does not know `{}` as a `{key}`", excerpt(value));
    Some(subject.report(&RULE, value, fault).help(help))
}
