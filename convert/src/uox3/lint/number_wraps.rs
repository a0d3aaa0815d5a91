use spellwright_schema::{Diagnostic, Rule, Severity};

use super::example::NPCS;
use super::excerpt;
use super::numbers::Field;
use super::timer_wraps::is_timer;
use crate::uox3::kinds::npc::ERBONUS;
use crate::uox3::server::{Shape, Width};

pub(super) static RULE: Rule = Rule::new(
    "number-wraps",
    Severity::Warning,
    "A number does not fit its field.",
)
.explain(
    "The server keeps most numbers in 16 bits and some in 8, and does not check. `FAME=40000` \
     becomes -25536. A plain number that does not fit in a signed 32 bits becomes 0.",
)
.bad(&[(NPCS, "[rat]\n{\nFAME=40000\n}\n")])
.good(&[(NPCS, "[rat]\n{\nFAME=30000\n}\n")]);

pub(super) fn check(field: &Field<'_>) -> Option<Diagnostic> {
    field.values().find_map(|(word, value)| {
        let is_guarded = matches!(field.shape, Shape::Number | Shape::Range | Shape::Pair);
        let kept =
            if is_guarded && i32::try_from(value).is_err() { 0 } else { field.width.wrap(value) };
        // A negative bonus wraps, and wraps back when it is added.
        let wraps_back = value < 0 && field.entry.is(ERBONUS);
        if kept == value || wraps_back || is_timer(field.subject, field.entry, value) {
            return None;
        }
        let bounds = match field.width {
            Width::U8 => "0 and 255",
            Width::I8 => "-128 and 127",
            Width::U16 => "0 and 65535",
            Width::I16 => "-32768 and 32767",
            Width::U32 if !is_guarded => "0 and 4294967295",
            Width::U32 => "0 and 2147483647",
            Width::I32 => "-2147483648 and 2147483647",
        };
        let fault = format!("{} does not fit, and becomes {kept}", excerpt(word));
        Some(field.report(&RULE, word, &fault).help(format!("keep it between {bounds}")))
    })
}
