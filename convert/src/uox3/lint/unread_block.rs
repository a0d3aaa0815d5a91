use spellwright_schema::{Diagnostic, Rule, Severity};

use super::example::SPELLS;
use super::{Found, Subject};
use crate::uox3::kinds::spell::{self, LAST_SPELL};
use crate::uox3::kinds::{KINDS, carve, ore, spawn};
use crate::uox3::server::{Block, Category, Header, Integer, KindRef};

pub(super) static RULE: Rule = Rule::new(
    "unread-block",
    Severity::Warning,
    "The server never looks at a block with this header here.",
)
.explain(
    "Each folder of `dfndata` is its own namespace, and some hold one kind of block: `[SPELL n]`, \
     `[CREATURE n]`, `[RANDOMCOLOR x]` or `[CARVE n]`. A list in the wrong folder is never found. \
     Released servers ignore spells above 68, and find a carve table only under a decimal number.",
)
.bad(&[(SPELLS, "[SPELL 4]\n{\nENABLE=1\n}\n[SPEL 5]\n{\nENABLE=1\n}\n")])
.good(&[(SPELLS, "[SPELL 4]\n{\nENABLE=1\n}\n[SPELL 5]\n{\nENABLE=1\n}\n")]);

pub(super) fn check(subject: Subject<'_>, found: &mut Found) {
    let block = subject.block;
    if let Some((fault, help)) = fault(subject) {
        found.push(subject.report(&RULE, block.line, fault).help(help));
    } else if block.kind == KINDS.unknown {
        let place = format!("`{}`", block.category.folder());
        found.push(unknown_header(subject, KINDS.in_category(block.category), &place));
    }
}

/// The finding for a header that none of the `known` kinds of some place claims.
pub(super) fn unknown_header(
    subject: Subject<'_>,
    known: impl Iterator<Item = KindRef>,
    place: &str,
) -> Diagnostic {
    let forms = known.filter_map(|kind| match kind.exact_header() {
        Some(header) => Some(format!("[{header}]")),
        None => kind.keyword().map(|word| format!("[{word} …]")),
    });
    let forms: Vec<_> = forms.filter(|form| form != "[]").collect();
    let fault = format!("the server reads only {} blocks in {place}", forms.join(", "));
    subject.report(&RULE, subject.block.line, fault).help("correct the header, or move the block")
}

/// Whether a block's header makes it a list of another folder, so that its lines are no tags.
pub(super) fn home_elsewhere(block: &Block<'_>) -> Option<Category> {
    if block.kind.keyword().is_some() || block.kind.is_partial {
        return None;
    }
    KINDS.category_of_header(&block.key).filter(|&home| home != block.category)
}

fn fault(Subject { library, block, .. }: Subject<'_>) -> Option<(String, String)> {
    let folder = block.category.folder();
    if let Some(home) = home_elsewhere(block) {
        let fault = format!("the server does not look for this in `{folder}`");
        return Some((fault, format!("move it to a file in `{}`", home.folder())));
    }
    let number = || Integer::read(block.name(), library.conventions.reads_octal());
    let number = || number().filter(|number| number.rest.is_empty());
    let (fault, help) = match block.kind.header {
        Header::Numbered(..) if number().is_none() => (
            "the header does not end in a number",
            "write the number in decimal, or in hex after `0x`",
        ),
        _ if block.kind == &spell::KIND && !(0..=LAST_SPELL.into()).contains(&number()?.value) => (
            "released servers have no spell with this number",
            "Spellwright converts it all the same; if your server has more spells, turn this rule off",
        ),
        // The server asks for this one by name, for the corpses of people.
        _ if block.kind == &carve::KIND && block.key == "CARVE HUMAN" => return None,
        Header::Decimal(_)
            if number().is_none_or(|number| number.value.to_string() != block.name()) =>
        {
            ("the server looks for this block under a decimal number", "write it in plain decimal")
        }
        _ if block.is_skipped && block.kind == &ore::KIND => (
            "it is neither a [SKILL n] nor an ore that [ORE_LIST] names",
            "correct the header, or add it to that list",
        ),
        // A spawn may be for other eras on purpose.
        _ if block.is_skipped && block.kind != &spawn::KIND => {
            ("the server never asks for a block with this name or number", "correct the header")
        }
        _ => return None,
    };
    Some((fault.into(), help.into()))
}
