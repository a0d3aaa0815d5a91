use foldhash::HashSet;
use spellwright_schema::{Rule, Severity};

use super::example::ITEMS;
use super::{Found, Subject, excerpt};
use crate::uox3::kinds::{item, loot};
use crate::uox3::server::{Library, ListLine, Nested, key_of};

pub(super) static RULE: Rule = Rule::new(
    "nested-lootlist",
    Severity::Warning,
    "A list that is drawn from names a loot list.",
)
.explain(
    "It reads sensibly, but through a bug the server looks `LOOTLIST=gems,2` up as `[ITEMLIST \
     gems,2]`, and the draw usually gives nothing. It works only in an item list that fills a \
     spawn container. Use an `ITEMLIST` with no count, or name the items.",
)
.bad(&[(
    ITEMS,
    "[ruby]\n{\nID=0x0f13\n}\n[LOOTLIST gems]\n{\nruby\n}\n[LOOTLIST hoard]\n{\nLOOTLIST=gems\n}\n",
)])
.good(&[(
    ITEMS,
    "[ruby]\n{\nID=0x0f13\n}\n[ITEMLIST gems]\n{\nruby\n}\n[LOOTLIST hoard]\n{\nITEMLIST=gems\n}\n",
)]);

pub(super) fn check(library: &Library<'_>, found: &mut Found) {
    // Scripts and spawn containers make every line of an item list; only an item draws from one.
    let items = library.blocks().filter(|subject| subject.block.kind == &item::KIND);
    let draws = items.flat_map(|item| &item.block.entries).filter(|entry| entry.is(item::ITEMLIST));
    let drawn: HashSet<_> = draws.map(|entry| key_of(entry.value())).collect();
    let is_drawn = |Subject { block, .. }: &Subject<'_>| {
        block.kind == &loot::LOOT_LIST
            || (block.kind == &loot::ITEM_LIST && drawn.contains(&key_of(block.name())))
    };
    for subject in library.blocks().filter(|subject| subject.file.is_input).filter(is_drawn) {
        for entry in subject.entries() {
            let is_nested = ListLine::new(entry.line).nested == Some(Nested::Loot);
            if is_nested && library.place_of(&loot::ITEM_LIST, entry.value()).is_none() {
                let name = excerpt(entry.value());
                let fault =
                    format!("a server bug looks this up as [ITEMLIST {name}], and finds nothing");
                let help = "name an `ITEMLIST` with no count, or the items themselves";
                found.push(subject.report(&RULE, entry.line, fault).help(help));
            }
        }
    }
}
