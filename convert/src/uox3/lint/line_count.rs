use spellwright_schema::{Diagnostic, Rule, Severity, Skill};

use super::Subject;
use crate::uox3::kinds::{menus, misc, race, titles};

const BOOKS: &str = "dfndata/misc/books.dfn";

pub(super) static RULE: Rule = Rule::new(
    "line-count",
    Severity::Warning,
    "A block that is read by position has the wrong number of lines.",
)
.explain(
    "Skill and fame titles are matched by their order, so one line too few shifts all below it. A \
     menu is a title and then pairs of a label and an action. A book's `PAGES` and the `MODCOUNT` \
     of `[COMBAT MODS]` say how many lines the server reads.",
)
.bad(&[(BOOKS, "[BOOK 1]\n{\nPAGES=2\nPAGE=1\n}\n[PAGE 1]\n{\nLINE=The end.\n}\n")])
.good(&[(BOOKS, "[BOOK 1]\n{\nPAGES=1\nPAGE=1\n}\n[PAGE 1]\n{\nLINE=The end.\n}\n")]);

const FAME_TITLES: usize = 46;
/// One for each skill, after one for no skill.
const SKILL_TITLES: usize = Skill::ALL.len() + 1;
const FEWEST_COMBAT_MODS: i64 = 4;

pub(super) fn check(subject: Subject<'_>) -> Option<Diagnostic> {
    let (block, lines) = (subject.block, subject.block.entries.len());
    let fixed = |due: usize| {
        let fault = format!("it has {lines} titles, and the server reads {due} by their order");
        (lines != due).then_some((block.line, fault, "keep a line for each, even an empty title"))
    };
    let (at, fault, help) = match block.kind {
        kind if kind == &titles::FAME => fixed(FAME_TITLES)?,
        // Older releases have fewer skills.
        kind if kind == &titles::SKILL && subject.library.conventions.is_current() => {
            fixed(SKILL_TITLES)?
        }
        kind if kind.category == menus::HELP.category && kind.is_partial && lines % 2 == 0 => {
            let help = "write a title line, then a label line and an action line for each choice";
            (
                block.line,
                "a line is missing, so its labels and actions are out of step".into(),
                help,
            )
        }
        kind if kind == &misc::BOOK && !subject.has_unknown_tag() => {
            let written = subject.last(misc::PAGES)?;
            let due = subject.number(written.value())?;
            let pages = subject.entries().filter(|entry| entry.is(misc::PAGE)).count();
            let fault = format!("`PAGES` is {due}, and it lists {pages}");
            (due != pages as i64).then_some((written.line, fault, "make the two agree"))?
        }
        kind if kind == &race::COMBAT_MODS => {
            let first = block.entries.first()?;
            let due = subject
                .number(first.value())
                .filter(|_| first.key().eq_ignore_ascii_case("MODCOUNT"));
            let is_right =
                due.is_some_and(|due| due >= FEWEST_COMBAT_MODS && due + 1 == lines as i64);
            let fault = "it does not start with a `MODCOUNT` that counts the lines below".into();
            (!is_right).then_some((first.line, fault, "write the count, then at least 4 values"))?
        }
        _ => return None,
    };
    Some(subject.report(&RULE, at, fault).help(help))
}
