use std::collections::BTreeMap;

use spellwright_schema::{Rule, Severity};

use super::example::RACES;
use super::{Found, Subject};
use crate::uox3::kinds::{KINDS, map, race};
use crate::uox3::server::{KindRef, Library};

pub(super) static RULE: Rule = Rule::new(
    "numbering-gap",
    Severity::Warning,
    "Races or maps are not numbered without a gap.",
)
.explain(
    "The server reads `[RACE n]` and `[MAP n]` from 0 upwards and stops at the first number that \
     is missing. Every block with a higher number is lost.",
)
.bad(&[(RACES, "[RACE 0]\n{\nNAME=Human\n}\n[RACE 2]\n{\nNAME=Elf\n}\n")])
.good(&[(RACES, "[RACE 0]\n{\nNAME=Human\n}\n[RACE 1]\n{\nNAME=Elf\n}\n")]);

pub(super) fn check(library: &Library<'_>, found: &mut Found) {
    for kind in [&race::KIND, &map::KIND] {
        let Some((missing, next)) = first_gap(library, kind) else { continue };
        // Races that are laid over another shard's need not start at 0.
        if next.file.is_input && (missing > 0 || library.is_whole_shard()) {
            let header = kind.header_of(&missing.to_string());
            let fault = format!("there is no [{header}], so the server stops before this block");
            let help = format!("number it {missing}, or add the missing ones");
            found.push(next.report(&RULE, next.block.line, fault).help(help));
        }
    }
}

/// The first number that is missing, and the block after it.
fn first_gap<'a>(library: &'a Library<'a>, kind: KindRef) -> Option<(i64, Subject<'a>)> {
    let mut by_number = BTreeMap::new();
    for subject in library.blocks_of(kind.category) {
        // A misspelt header has its own finding, and may be the missing one.
        if subject.block.kind == KINDS.unknown {
            return None;
        }
        let number = subject.number(subject.block.name()).filter(|&number| number >= 0);
        by_number.extend(number.filter(|_| subject.block.kind == kind).map(|it| (it, subject)));
    }
    let mut counted = (0..).zip(by_number);
    counted.find(|(due, (number, _))| due != number).map(|(due, (_, next))| (due, next))
}
