use spellwright_schema::{Diagnostic, Rule, Severity};

use super::example::RACES;
use super::{Subject, excerpt};
use crate::uox3::kinds::{house, html, race, region, spawn};
use crate::uox3::server::{DfnLine, GET, TagName};

pub(super) static RULE: Rule = Rule::new(
    "tag-order",
    Severity::Warning,
    "A line is lost because of where it stands.",
)
.explain(
    "A spawn's `GET` empties the creatures and items above it. `PARENTRACE` copies a race over \
     the lines above it, and can copy only a race with a lower number. A house's \
     `CUSTOMSTRINGTAG` ends its block, through a bug, and a status page starts with its `TYPE`.",
)
.bad(&[(RACES, "[RACE 0]\n{\nNAME=Human\n}\n[RACE 1]\n{\nNAME=Elf\nPARENTRACE=0\n}\n")])
.good(&[(RACES, "[RACE 0]\n{\nNAME=Human\n}\n[RACE 1]\n{\nPARENTRACE=0\nNAME=Elf\n}\n")]);

const POOLS: [TagName; 4] = [spawn::NPC, spawn::NPCLIST, spawn::ITEM, spawn::ITEMLIST];
const PRICES: [TagName; 3] = [region::BUYABLE, region::SELLABLE, region::RANDOMVALUE];

pub(super) fn check(subject: Subject<'_>) -> Option<Diagnostic> {
    let entries = &subject.block.entries;
    let around = |tag| Some(entries.split_at(entries.iter().rposition(|it| it.is(tag))?));
    let report = |entry: &DfnLine<'_>, fault: &str, help: &str| {
        let fault = format!("`{}` {fault}", excerpt(entry.line));
        subject.report(&RULE, entry.line, fault).help(help)
    };
    match subject.block.kind {
        kind if kind == &spawn::KIND => {
            let lost = around(GET)?.0.iter().find(|it| POOLS.iter().any(|&pool| it.is(pool)))?;
            Some(report(lost, "is lost: the `GET` below empties the spawn", "put the `GET` first"))
        }
        kind if kind == &race::KIND => {
            let (above, [parent, ..]) = around(race::PARENTRACE)? else { return None };
            let exists = subject.library.place_of(kind, parent.value()).is_some();
            if exists && subject.number(parent.value()) > subject.number(subject.block.name()) {
                let help = "give the parent the lower number";
                return Some(report(parent, "copies a race that has not been read yet", help));
            }
            let lost = above.iter().find(|entry| entry.tag().is_some())?;
            Some(report(lost, "comes before `PARENTRACE`, which copies over it", "put that first"))
        }
        kind if kind == &region::KIND => {
            let help = "put a `GOOD` above it, with no `NAME` between them";
            Some(report(price_without_good(entries)?, "has no `GOOD` to price", help))
        }
        kind if kind == &house::KIND => {
            let at = entries.iter().position(|entry| entry.is(house::CUSTOMSTRINGTAG))?;
            let fault = "ends the block, through a server bug, so the lines below it are lost";
            (at + 1 < entries.len()).then(|| report(&entries[at], fault, "put it last"))
        }
        kind if kind == &html::KIND => {
            let ([_, ..], [page_type, ..]) = around(html::TYPE)? else { return None };
            Some(report(page_type, "is not the first line of its block", "put it first"))
        }
        _ => None,
    }
}

/// A region's first price that has no class of goods: `GOOD` selects one, and `NAME` deselects it.
fn price_without_good<'a>(entries: &'a [DfnLine<'a>]) -> Option<&'a DfnLine<'a>> {
    let mut has_good = false;
    entries.iter().find(|entry| {
        // An unknown tag may be a misspelt `GOOD`, and has its own finding.
        has_good |= entry.is(region::GOOD) || entry.tag().is_none();
        has_good &= !entry.is(region::NAME);
        !has_good && PRICES.iter().any(|&price| entry.is(price))
    })
}
