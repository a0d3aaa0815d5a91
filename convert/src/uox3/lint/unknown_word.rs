use spellwright_schema::internal::did_you_mean;
use spellwright_schema::{Diagnostic, Rule, Severity};

use super::example::NPCS;
use super::{Subject, excerpt};
use crate::uox3::kinds::{ore, region, spawn};
use crate::uox3::server::{DfnLine, ERAS, Shape};

pub(super) static RULE: Rule = Rule::new(
    "unknown-word",
    Severity::Warning,
    "A tag that takes one of a few words has another.",
)
.explain(
    "The server ignores a `FLAG` or an NPC's `DIRECTION` that it does not know, numbers included, \
     and takes an unknown `MOVEMENT` for land. A region's `APPEARANCE` must match in letter case \
     too.",
)
.bad(&[(NPCS, "[rat]\n{\nFLAG=GOOD\n}\n")])
.good(&[(NPCS, "[rat]\n{\nFLAG=INNOCENT\n}\n")]);

pub(super) fn check(subject: Subject<'_>, entry: &DfnLine<'_>) -> Option<Diagnostic> {
    if entry.is(spawn::ERAS) {
        let eras = ERAS.map(|row| row.1);
        return entry
            .value()
            .split(',')
            .find_map(|era| judge(subject, entry.key(), era.trim_ascii(), &eras));
    }
    if entry.is(region::OREPREF) {
        let ores: Vec<_> = ore::listed(subject.library)?.iter().map(|ore| ore.line).collect();
        return judge_case(subject, entry.value().split(',').next()?.trim_ascii(), &ores);
    }
    let Shape::Word(words) = entry.tag()?.value.shape else { return None };
    judge(subject, entry.key(), entry.value(), words).or_else(|| {
        entry.is(region::APPEARANCE).then(|| judge_case(subject, entry.value(), words))?
    })
}

/// The finding for a value that is one of the words but for its letter case.
fn judge_case(subject: Subject<'_>, value: &str, words: &[&str]) -> Option<Diagnostic> {
    let exact = words.iter().find(|word| word.eq_ignore_ascii_case(value))?;
    (!words.contains(&value)).then(|| {
        let fault = format!("the letter case of `{}` matters to the server", excerpt(value));
        subject.report(&RULE, value, fault).help(format!("write `{exact}`"))
    })
}

fn judge(subject: Subject<'_>, key: &str, value: &str, words: &[&str]) -> Option<Diagnostic> {
    if words.iter().any(|word| word.eq_ignore_ascii_case(value)) {
        return None;
    }
    let slip = did_you_mean(value, words.iter().copied().filter(|word| word.len() > 2));
    let help = slip.unwrap_or_else(|| format!("use one of {}", words.join(", ")));
    let fault = format!("the server does not know `{}` as a `{key}`", excerpt(value));
    Some(subject.report(&RULE, value, fault).help(help))
}
