use spellwright_schema::{Rule, Severity};

use super::example::NPCS;
use super::{Found, Subject, excerpt};
use crate::uox3::server::DfnLine;

pub(super) static RULE: Rule = Rule::new(
    "reversed-limits",
    Severity::Warning,
    "A tag for an upper limit is below the one for the lower limit.",
)
.explain(
    "`HIDAMAGE` belongs at or above `LODAMAGE`, `MAXTIME` at or above `MINTIME`, and so on. One of \
     the two is mistyped, or they have changed places.",
)
.bad(&[(NPCS, "[rat]\n{\nLODAMAGE=12\nHIDAMAGE=3\n}\n")])
.good(&[(NPCS, "[rat]\n{\nLODAMAGE=1\nHIDAMAGE=3\n}\n")]);

pub(super) fn check(subject: Subject<'_>, found: &mut Found) {
    let number = |entry: &DfnLine<'_>| {
        let fraction = || entry.value().parse().ok().filter(|_| entry.value().contains('.'));
        fraction().or_else(|| subject.number(entry.value()).map(|whole| whole as f64))
    };
    // A block has few pairs, so each is judged once, at its last upper limit.
    let mut judged = Vec::new();
    for high in subject.block.entries.iter().rev() {
        let lower = high.tag().and_then(|tag| tag.at_least);
        let Some(lower) = lower.filter(|lower| !judged.contains(lower)) else { continue };
        judged.push(lower);
        let Some(low) = subject.last(lower) else { continue };
        if number(low).zip(number(high)).is_some_and(|(low, high)| low > high) {
            let fault = format!("`{}` is above `{}`", excerpt(low.line), excerpt(high.line));
            let help = "swap the numbers, or correct the mistyped one";
            found.push(subject.report(&RULE, low.line, fault).help(help));
        }
    }
}
