use spellwright_schema::{Rule, Severity};

use super::example::SPAWNS;
use super::{Found, Subject};
use crate::uox3::kinds::spawn::{self, MAXTIME, MINTIME};
use crate::uox3::server::{DfnLine, Width};

pub(super) static RULE: Rule = Rule::new(
    "timer-wraps",
    Severity::Warning,
    "A spawn's timer is above 255 minutes.",
)
.explain(
    "The server keeps `MINTIME` and `MAXTIME` in 8 bits, so 480 to 600 minutes becomes 88 to 224. \
     The pack keeps the written times. Stock data does this in hundreds of spawns, so it has a \
     rule of its own, apart from `number-wraps`, and one finding for each spawn.",
)
.bad(&[(SPAWNS, "[REGIONSPAWN 1]\n{\nMINTIME=480\nMAXTIME=600\n}\n")])
.good(&[(SPAWNS, "[REGIONSPAWN 1]\n{\nMINTIME=200\nMAXTIME=255\n}\n")]);

/// Whether this rule judges the size of a line's number.
pub(super) fn is_timer(subject: Subject<'_>, entry: &DfnLine<'_>, value: i64) -> bool {
    subject.block.category == spawn::KIND.category
        && (entry.is(MINTIME) || entry.is(MAXTIME))
        && value >= 0
}

pub(super) fn check(subject: Subject<'_>, found: &mut Found) {
    if subject.block.category != spawn::KIND.category {
        return;
    }
    let wrapped = [MINTIME, MAXTIME].into_iter().filter_map(|tag| {
        let entry = subject.last(tag)?;
        let minutes = subject.number(entry.value()).filter(|&minutes| minutes > u8::MAX.into())?;
        Some((entry.value(), format!("`{tag}={minutes}` becomes {}", Width::U8.wrap(minutes))))
    });
    let (values, outcomes): (Vec<_>, Vec<_>) = wrapped.unzip();
    if let Some(first) = values.first() {
        let fault = subject.report(&RULE, first, outcomes.join(" and "));
        found.push(fault.help("the server counts 255 minutes at most"));
    }
}
