use spellwright_schema::{Rule, Severity};

use super::example::NPCS;
use super::{Found, excerpt};
use crate::uox3::server::{Lineage, Node, Slots};

pub(super) static RULE: Rule = Rule::new(
    "get-overwrites",
    Severity::Warning,
    "A GET overwrites a tag above it.",
)
.explain(
    "A block runs from top to bottom, and a GET runs its target at that point. Whatever the \
     target sets replaces what the lines above had set. Put the GET first. An era's GET that does \
     nothing but replace tags above it is taken to be meant, and is not reported.",
)
.bad(&[(NPCS, "[rat]\n{\nNAME=a rat\n}\n[giant_rat]\n{\nNAME=a giant rat\nGET=rat\n}\n")])
.good(&[(NPCS, "[rat]\n{\nNAME=a rat\n}\n[giant_rat]\n{\nGET=rat\nNAME=a giant rat\n}\n")]);

pub(super) fn check(lineage: &Lineage<'_>, found: &mut Found) {
    let has_tag_above = |Node { subject, gets }: &Node<'_>| {
        let above = &subject.block.entries[..gets.last().map_or(0, |get| get.position)];
        above.iter().any(|entry| entry.slot().is_some())
    };
    let judged = lineage.judged(has_tag_above);
    let written = lineage.slots(judged.iter().copied());
    for at in judged {
        let Node { subject, gets } = &lineage.nodes[at];
        let (mut own, mut done) = (Slots::default(), 0);
        for get in gets.iter().filter(|get| get.runs_in(lineage.era)) {
            let above = &subject.block.entries[done..get.position];
            own.extend(above.iter().filter_map(|entry| Some((entry.slot()?, entry))));
            done = get.position;
            let is_override =
                get.era.is_some() && written.by(get).all(|(slot, _)| own.contains_key(&slot));
            for (slot, new) in written.by(get) {
                let Some(old) = own.remove(&slot) else { continue };
                let is_repeat =
                    old.name() == new.name() && old.value().eq_ignore_ascii_case(new.value());
                if !is_repeat && !is_override {
                    let [line, by, new] = [old, get.entry, new].map(|entry| excerpt(entry.line));
                    let fault = format!("`{line}` is overwritten by `{by}` below it");
                    let help = format!("that brings `{new}`; move this line below it");
                    found.push(subject.report(&RULE, old.line, fault).help(help));
                }
            }
        }
    }
}
