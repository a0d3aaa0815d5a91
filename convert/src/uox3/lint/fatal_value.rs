use spellwright_schema::{Diagnostic, Rule, Severity};

use super::example::SPELLS;
use super::excerpt;
use super::numbers::{Field, Word};
use crate::uox3::server::{DfnLine, Shape};

pub(super) static RULE: Rule = Rule::new(
    "fatal-value",
    Severity::Error,
    "A value stops the server.",
)
.explain(
    "Most bad numbers are read as 0, but a few are not guarded: every number in a spell or in \
     the world's folders, the \
     speeds of an NPC, and tags such as `ID`, `MORE` and `ELEMENTRESIST`, where even a doubled \
     space is enough. The server throws when it starts, or when it makes the NPC or item.",
)
.bad(&[(SPELLS, "[SPELL 4]\n{\nENABLE=1\nMANA=four\n}\n")])
.good(&[(SPELLS, "[SPELL 4]\n{\nENABLE=1\nMANA=4\n}\n")]);

/// Whether the server has a value to fall back on when it cannot read one of this shape.
fn is_guarded(shape: Shape) -> bool {
    matches!(shape, Shape::Number | Shape::Decimal | Shape::Range | Shape::Pair)
}

/// Whether a line could have this fault, going by its tag alone.
pub(super) fn may_apply(entry: &DfnLine<'_>) -> bool {
    entry.tag().is_some_and(|tag| !is_guarded(tag.value.shape))
}

pub(super) fn check(field: &Field<'_>) -> Option<Diagnostic> {
    let is_number = |(word, integer): Word<'_>| match field.shape {
        Shape::Fraction => {
            let digits = word.trim_start_matches(['+', '-']);
            digits
                .strip_prefix('.')
                .unwrap_or(digits)
                .starts_with(|first: char| first.is_ascii_digit())
        }
        Shape::HexBytes(_) => word.starts_with(|first: char| first.is_ascii_hexdigit()),
        _ => integer.is_some(),
    };
    let count = || field.words().len();
    let (at, fault, help) = match field.shape {
        shape if is_guarded(shape) || field.is_ignored_for_its_count() => return None,
        // The server passes over an effect of one word, or none.
        Shape::HexBytes(_) if count() < 2 => return None,
        Shape::HexBytes(needed) | Shape::Commas(needed) if count() < needed => (
            field.text,
            "the missing numbers stop the server".into(),
            format!("write all {needed}"),
        ),
        _ if field.text.is_empty() => (
            field.entry.line,
            "the missing number stops the server".into(),
            "write one, or remove the line".into(),
        ),
        _ => match field.words_read().find(|&word| !is_number(word))?.0 {
            "" => (
                field.text,
                "the empty word stops the server".into(),
                "leave one separator between numbers".into(),
            ),
            word => (
                word,
                format!("`{}` is not a number, which stops the server", excerpt(word)),
                "write a number".into(),
            ),
        },
    };
    Some(field.report(&RULE, at, &fault).help(help))
}
