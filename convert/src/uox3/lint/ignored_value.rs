use spellwright_schema::{Diagnostic, Rule, Severity};

use super::example::NPCS;
use super::{Subject, excerpt};
use crate::uox3::dfn::{BlockKind, BodyTag, Entry, Shape, Tag};

pub(super) static RULE: Rule = Rule::new(
    "ignored-value",
    Severity::Warning,
    "The server ignores all or part of a value.",
)
.explain(
    "A tag such as `RUNS` or `NEWBIE` is on whenever it is there, so `RUNS=0` turns running on. \
     Text after a second `=` is lost, and a name is cut to 127 bytes.",
)
.bad(&[(NPCS, "[rat]\n{\nNAME=a rat\nRUNS=0\n}\n")])
.good(&[(NPCS, "[rat]\n{\nNAME=a rat\n}\n")]);

const LONGEST_NAME: usize = 127;

pub(super) fn check(subject: Subject<'_>, entry: &Entry<'_>) -> Option<Diagnostic> {
    let (key, value) = (entry.key, entry.value);
    let is_bare = match subject.kind() {
        BlockKind::Npc | BlockKind::Item => entry.tag?.shape() == Shape::Bare,
        BlockKind::Creature => matches!(
            BodyTag::named(key)?,
            BodyTag::Animal | BodyTag::Human | BodyTag::Flies | BodyTag::AntiBlink
        ),
        BlockKind::Spell => false,
        _ => return None,
    };
    let means_off = || ["0", "false", "no", "off"].iter().any(|no| no.eq_ignore_ascii_case(value));
    let (fault, help) = if is_bare && means_off() {
        (
            format!("`{key}={value}` turns it on, as any `{key}` does"),
            "remove the line to leave it off",
        )
    } else if entry.whole_value().contains('=') {
        let fault = format!("`{key}` is cut to `{}` at its second `=`", excerpt(value));
        (fault, "a value cannot hold `=`, and each tag needs its own line")
    } else if entry.tag == Some(Tag::Name) && subject.is_template() && value.len() > LONGEST_NAME {
        (format!("`{key}` is cut to {LONGEST_NAME} bytes"), "shorten it")
    } else {
        return None;
    };
    Some(subject.report(&RULE, entry.line, fault).help(help))
}
