use foldhash::HashSet;
use spellwright_schema::{Rule, Severity};

use super::example::{ITEMS, SPAWNS};
use super::{Found, excerpt};
use crate::uox3::kinds::{loot, spawn};
use crate::uox3::server::{Library, ListLine, Nested};

const SPAWN: (&str, &str) = (SPAWNS, "[REGIONSPAWN 1]\n{\nITEMLIST=gems\nMAXITEMS=1\n}\n");

pub(super) static RULE: Rule = Rule::new(
    "spawn-list-entry",
    Severity::Warning,
    "An item list that a spawn uses has a weight or an amount.",
)
.explain(
    "A spawn takes each line of an item list for a name, so it finds nothing for `5|ruby` or \
     `ruby,2`. Repeat a line to make it likelier, or give the spawn a list of its own.",
)
.bad(&[SPAWN, (ITEMS, "[ruby]\n{\nID=0x0f13\n}\n[ITEMLIST gems]\n{\n2|ruby\n}\n")])
.good(&[SPAWN, (ITEMS, "[ruby]\n{\nID=0x0f13\n}\n[ITEMLIST gems]\n{\nruby\nruby\n}\n")]);

pub(super) fn check(library: &Library<'_>, found: &mut Found) {
    let lines = library.blocks_of(spawn::KIND.category).flat_map(|it| &it.block.entries);
    let mut names: Vec<_> =
        lines.filter(|it| it.is(spawn::ITEMLIST)).map(|it| it.value()).collect();
    let mut seen = HashSet::default();
    while let Some(name) = names.pop() {
        let place = library.place_of(&loot::ITEM_LIST, name).filter(|&place| seen.insert(place));
        let Some(list) = place.map(|place| library.block_at(place)) else { continue };
        let mut unread = None;
        for entry in list.entries() {
            match ListLine::new(entry.line) {
                ListLine { weight: None, amount: None, nested, name } => {
                    names.extend((nested == Some(Nested::Items)).then_some(name));
                }
                _ => unread = unread.or(Some(entry.line)),
            }
        }
        if let Some(line) = unread.filter(|_| list.file.is_input) {
            let fault = format!("a spawn uses this list, and finds no item `{}`", excerpt(line));
            let help = "write its lines without weights and amounts";
            found.push(list.report(&RULE, line, fault).help(help));
        }
    }
}
