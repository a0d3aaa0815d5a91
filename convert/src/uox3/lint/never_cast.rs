use spellwright_schema::{Rule, Severity};

use super::example::SPELLS;
use super::{Found, Subject};
use crate::uox3::kinds::spell;
use crate::uox3::server::Integer;

pub(super) static RULE: Rule = Rule::new(
    "never-cast",
    Severity::Warning,
    "Players can never cast a spell, and it does not say so.",
)
.explain(
    "A spell with no `ENABLE` line is disabled, even if another file enabled it. One whose \
     `HISKILL` equals its `LOSKILL` fizzles every time. Write `ENABLE=0` for a spell that is \
     meant to be off.",
)
.bad(&[(SPELLS, "[SPELL 4]\n{\nMANA=4\nLOSKILL=0\nHISKILL=400\n}\n")])
.good(&[(SPELLS, "[SPELL 4]\n{\nENABLE=1\nMANA=4\nLOSKILL=0\nHISKILL=400\n}\n")]);

pub(super) fn check(subject: Subject<'_>, found: &mut Found) {
    if subject.block.kind != &spell::KIND || subject.block.is_replaced() {
        return;
    }
    let last = |tag| {
        let entry = subject.entries().filter(|entry| entry.is(tag)).last()?;
        let number = Integer::read(entry.value(), subject.library.conventions.reads_octal());
        Some((entry.line, number.map(|number| number.value)))
    };
    match (last(spell::ENABLE), last(spell::LOSKILL), last(spell::HISKILL)) {
        (None, ..) => {
            let fault =
                subject.report(&RULE, subject.block.line, "with no `ENABLE`, it is disabled");
            found.push(fault.help("add `ENABLE=1`, or `ENABLE=0` if that is meant"));
        }
        (Some((_, on)), Some((_, Some(low))), Some((line, Some(high))))
            if on != Some(0) && low == high =>
        {
            let fault =
                subject.report(&RULE, line, "`HISKILL` equals `LOSKILL`, so every cast fizzles");
            found.push(fault.help("raise `HISKILL`"));
        }
        _ => {}
    }
}
