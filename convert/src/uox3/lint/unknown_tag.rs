use spellwright_schema::internal::did_you_mean;
use spellwright_schema::{Diagnostic, Rule, Severity};

use super::example::NPCS;
use super::unread_block::home_elsewhere;
use super::{Subject, excerpt};
use crate::uox3::kinds::ore;
use crate::uox3::server::DfnLine;

pub(super) static RULE: Rule =
    Rule::new("unknown-tag", Severity::Warning, "The server does not know a tag.")
        .explain(
            "It ignores the line without a word, so the value keeps its default. Most are slips of \
     spelling, or a line that lost its `=`; an old release also lacks the newer tags. Data for scripts belongs in `CUSTOMINTTAG` or \
     `CUSTOMSTRINGTAG`. If your own build of the server reads the tag, allow it with a comment.",
        )
        .bad(&[(NPCS, "[rat]\n{\nFAMAE=150\n}\n")])
        .good(&[(NPCS, "[rat]\n{\nFAME=150\n}\n")]);

/// What people write for tags that are spelt otherwise.
const MISNOMERS: [(&str, &str); 9] = [
    ("HPBONUS", "DURABILITYHPBONUS"),
    ("STAM", "STAMINA"),
    ("MAXMANA", "MANAMAX"),
    ("MAXSTAMINA", "STAMINAMAX"),
    ("STAMMAX", "STAMINAMAX"),
    ("MAXHITS", "HPMAX"),
    ("SWORDFIGHTING", "SWORDSMANSHIP"),
    ("RESISTINGSPELLS", "MAGICRESISTANCE"),
    ("EVALINT", "EVALUATINGINTEL"),
];

pub(super) fn check(subject: Subject<'_>, entry: &DfnLine<'_>) -> Option<Diagnostic> {
    // A block that is no ore has a finding at its header.
    if entry.tag().is_some() || (subject.block.is_skipped && subject.block.kind == &ore::KIND) {
        return None;
    }
    let (kind, key) = (subject.block.kind, entry.key());
    let table = kind.table().filter(|table| !kind.is_partial && table.whole_line().is_none())?;
    // Other rules report these two.
    let has_other_fault = entry.misplaced().is_some() || home_elsewhere(subject.block).is_some();
    if subject.is_template() && has_other_fault {
        return None;
    }
    if let Some(since) = table.named(key).and_then(|tag| tag.since.as_ref()) {
        let release = &subject.library.conventions.release;
        let fault = format!("release {release} does not know `{key}`, so it ignores the line");
        let help = format!("it came with {since}; remove it, or upgrade the server");
        return Some(subject.report(&RULE, key, fault).help(help));
    }
    if entry.misplaced().is_some() {
        let fault = format!("`{key}` does nothing in this kind of block");
        return Some(subject.report(&RULE, key, fault).help("remove it"));
    }
    let known: Vec<&str> = table.spellings().collect();
    let at = if key.is_empty() { entry.line } else { key };
    let fault = format!("`{}` is not a tag, so the server ignores the line", excerpt(at));
    Some(subject.report(&RULE, at, fault).help(help(key, &known)))
}

fn help(key: &str, known: &[&str]) -> String {
    let named = |word: &str| known.iter().find(|name| name.eq_ignore_ascii_case(word));
    let spaced = key.split_once([' ', '\t', ':']).filter(|(word, _)| named(word).is_some());
    let misnomer = MISNOMERS.iter().find(|(wrong, _)| wrong.eq_ignore_ascii_case(key));
    if let Some((word, value)) = spaced {
        format!("did you mean `{word}={}`?", excerpt(value.trim_ascii()))
    } else if key.starts_with(['/', '#', ';']) {
        "a comment starts with `//`".into()
    } else {
        let meant = misnomer.map(|(_, right)| *right).filter(|right| named(right).is_some());
        did_you_mean(meant.unwrap_or(key), known.iter().copied()).unwrap_or_else(|| {
            "remove it, or allow it with a comment if your server reads it".into()
        })
    }
}
