use spellwright_schema::{Diagnostic, Rule, Severity};

use super::example::NPCS;
use super::{Subject, excerpt};
use crate::uox3::kinds::npc::NAME;
use crate::uox3::kinds::race;
use crate::uox3::server::{DfnLine, LONGEST_NAME};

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

pub(super) fn check(subject: Subject<'_>, entry: &DfnLine<'_>) -> Option<Diagnostic> {
    let (key, value) = (entry.key(), entry.value());
    let is_bare = entry.tag().filter(|tag| !tag.is_whole_line)?.is_bare();
    let means_off = || ["0", "false", "no", "off"].iter().any(|no| no.eq_ignore_ascii_case(value));
    let (fault, help) = if is_bare && means_off() {
        (
            format!("`{key}={value}` turns it on, as any `{key}` does"),
            "remove the line to leave it off",
        )
    } else if entry.is_cut() {
        let fault = format!("`{key}` is cut to `{}` at its second `=`", excerpt(value));
        (fault, "a value cannot hold `=`, and each tag needs its own line")
    } else if entry.is(NAME) && subject.is_template() && value.len() > LONGEST_NAME {
        (format!("`{key}` is cut to {LONGEST_NAME} bytes"), "shorten it")
    } else if is_appetite_without_loss(subject, entry) {
        let fault = format!("`{key}={value}` turns it off, since it has only one number");
        (fault, "write the seconds, a comma and the loss, or 0 to leave it off")
    } else {
        return None;
    };
    Some(subject.report(&RULE, entry.line, fault).help(help))
}

fn is_appetite_without_loss(subject: Subject<'_>, entry: &DfnLine<'_>) -> bool {
    subject.block.kind == &race::KIND
        && (entry.is(race::HUNGER) || entry.is(race::THIRST))
        && entry.value().parse::<u16>().is_ok_and(|seconds| seconds > 0)
}
