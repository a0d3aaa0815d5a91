use spellwright_schema::{Diagnostic, Rule, Severity};

use super::{SPELLS, delays};
use crate::DelayUnit;
use crate::uox3::server::Library;

pub(super) static RULE: Rule =
    Rule::new("ambiguous-delay", Severity::Warning, "The unit of `DELAY` had to be guessed.")
        .explain(
            "UOX3 counted `DELAY` in tenths of a second until 0.99.4w and in seconds since, and \
             its files do not say which. A decimal point anywhere means seconds; whole numbers \
             with one of 5 or more mean tenths. Otherwise, say which with `--delay-unit`.",
        )
        .bad(&[(SPELLS, "[SPELL 4]\n{\nENABLE=1\nHISKILL=400\nSCHI=200\nDELAY=2\n}\n")])
        .good(&[(SPELLS, "[SPELL 4]\n{\nENABLE=1\nHISKILL=400\nSCHI=200\nDELAY=2.0\n}\n")]);

pub(super) fn check(library: &Library<'_>) -> Option<Diagnostic> {
    let conventions = &library.conventions;
    let (file, entry) = delays(library)
        .find(|(_, entry)| entry.value() != "0")
        .filter(|_| conventions.delay_is_guessed)?;
    let unit =
        if conventions.delay_unit == DelayUnit::Tenths { "tenths of a second" } else { "seconds" };
    let message = format!("`DELAY` could be in seconds or in tenths; it is read as {unit}");
    Some(
        RULE.at(file.span(entry.line), message)
            .help("pass `--delay-unit seconds` or `--delay-unit tenths`"),
    )
}
