use spellwright_schema::{Diagnostic, Rule, Severity, did_you_mean};

use super::example::NPCS;
use super::{Subject, excerpt};
use crate::uox3::dfn::{BlockKind, BodyTag, Entry, Tag};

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

pub(super) fn check(subject: Subject<'_>, entry: &Entry<'_>) -> Option<Diagnostic> {
    let words: &[&str] = match (subject.kind(), entry.tag) {
        (BlockKind::Npc, Some(Tag::Flag)) => &["NEUTRAL", "INNOCENT", "EVIL"],
        (BlockKind::Npc, Some(Tag::Dir)) => &["N", "NE", "E", "SE", "S", "SW", "W", "NW", "RND"],
        (BlockKind::Creature, _) if BodyTag::named(entry.key) == Some(BodyTag::Movement) => {
            &["LAND", "WATER", "BOTH"]
        }
        _ => return None,
    };
    let Entry { key, value, .. } = *entry;
    if words.iter().any(|word| word.eq_ignore_ascii_case(value)) {
        return None;
    }
    let slip = did_you_mean(value, words.iter().copied().filter(|word| word.len() > 2));
    let help = slip.unwrap_or_else(|| format!("use one of {}", words.join(", ")));
    let fault = format!("the server does not know `{}` as a `{key}`", excerpt(value));
    Some(subject.report(&RULE, value, fault).help(help))
}
