use spellwright_schema::{Rule, Severity};

use super::example::SPELLS;
use super::{Found, Subject};
use crate::uox3::kinds::spell::{self, LAST_SPELL};
use crate::uox3::kinds::{KINDS, carve};
use crate::uox3::server::{Block, Category, Header, Integer};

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
    if let Some((fault, help)) = fault(subject) {
        found.push(subject.report(&RULE, subject.block.line, fault).help(help));
    }
}

/// Whether a block's header makes it a list of another folder, so that its lines are no tags.
pub(super) fn home_elsewhere(block: &Block<'_>) -> Option<Category> {
    let home = KINDS.category_of_header(&block.key)?;
    let is_known_here = block.kind.keyword().is_some() || block.kind.is_partial;
    (home != block.category && !is_known_here).then_some(home)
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
        _ if block.kind == KINDS.unknown => {
            let word = KINDS.in_category(block.category).find_map(|kind| kind.keyword())?;
            let fault = format!("the server reads only [{word} …] blocks in `{folder}`");
            return Some((fault, format!("start the header with `{word}` and a space")));
        }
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
        _ => return None,
    };
    Some((fault.into(), help.into()))
}
