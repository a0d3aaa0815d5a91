use spellwright_schema::{Rule, Severity};

use super::Found;
use super::example::{INI, REGIONS};
use crate::uox3::kinds::{KINDS, command, ore, region, titles, zone};
use crate::uox3::server::{Header, KindRef, Library};

pub(super) static RULE: Rule = Rule::new(
    "missing-block",
    Severity::Warning,
    "A block that the server asks for by name is missing.",
)
.explain(
    "`[REGION 255]` applies wherever no other region does. Without `[ORE_LIST]` the server does \
     not start, and without `[COMMAND_OVERRIDE]` or one of the four blocks of titles it skips \
     others of their folder. Only a whole shard is checked: one with a `uox.ini`, or with most of \
     the folders of `dfndata`.",
)
.bad(&[INI, (REGIONS, "[REGION 1]\n{\nNAME=Yew\n}\n")])
.good(&[INI, (REGIONS, "[REGION 255]\n{\nNAME=the wilds\n}\n")]);

const LATER_TITLES: &str = "the server reads no titles from there on";

/// Each block's kind, its name if the kind has several, and what its absence does.
static NEEDED: [(KindRef, &str, &str); 8] = [
    (&region::KIND, "255", "places outside every region have none"),
    (&zone::INSTANT_LOGOUT, "", "the server does not read [SOSAREAS]"),
    (&ore::LIST, "", "the server does not start"),
    (&command::OVERRIDES, "", "the server reads nothing in `command`"),
    (&titles::SKILL, "", LATER_TITLES),
    (&titles::PROWESS, "", LATER_TITLES),
    (&titles::FAME, "", LATER_TITLES),
    (&titles::MURDERER, "", LATER_TITLES),
];

pub(super) fn check(library: &Library<'_>, found: &mut Found) {
    for &(kind, name, outcome) in NEEDED.iter().filter(|_| library.is_whole_shard()) {
        let name = if let Header::Exact(header) = kind.header { header } else { name };
        let blocks = || library.blocks_of(kind.category);
        let has = |other: KindRef| blocks().any(|subject| subject.block.kind == other);
        let is_needed = kind != &zone::INSTANT_LOGOUT || has(&zone::SHIPWRECKS);
        // A misspelt header has its own finding, and may be the missing one.
        if library.place_of(kind, name).is_some() || !is_needed || has(KINDS.unknown) {
            continue;
        }
        let Some(first) = blocks().find(|subject| subject.file.is_input) else { continue };
        let message = format!("there is no [{}], so {outcome}", kind.header_of(name));
        let help = format!("add it to a file in `{}`", kind.category.folder());
        found.push(RULE.at(first.file.span(first.block.line), message).help(help));
    }
}
