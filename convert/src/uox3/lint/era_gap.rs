use foldhash::HashSet;
use spellwright_schema::{Rule, Severity};

use super::Found;
use super::example::NPCS;
use crate::uox3::kinds::npc;
use crate::uox3::server::{Get, Lineage, Node, era_name, era_tag};

pub(super) static RULE: Rule = Rule::new(
    "era-gap",
    Severity::Warning,
    "A block has GETs for some eras, but none for the shard's.",
)
.explain(
    "An era's GET runs only in exactly that era; the server does not fall back to a nearby one. \
     The block then comes out with no graphic, no stats or nothing at all. It is reported only \
     when it lacks something vital that another era gives it. The era is that of `uox.ini` or \
     `--era`, else `lbr`.",
)
.bad(&[(NPCS, "[rat_aos]\n{\nID=0x00ee\n}\n[rat]\n{\nGETAOS=rat_aos\n}\n")])
.good(&[(NPCS, "[rat_aos]\n{\nID=0x00ee\n}\n[rat]\n{\nGETLBR=rat_aos\nGETAOS=rat_aos\n}\n")]);

pub(super) fn check(lineage: &Lineage<'_>, found: &mut Found) {
    let has_gap = |node: &Node<'_>| {
        node.gets.iter().any(|get| get.era.is_some())
            && node.gets.iter().all(|get| get.era != Some(lineage.era))
    };
    let judged = lineage.judged(has_gap);
    if judged.is_empty() {
        return;
    }
    let targets = |at: usize| lineage.nodes[at].gets.iter().flat_map(Get::targets);
    let written = lineage.slots(judged.iter().flat_map(|&at| targets(at).chain([at])));
    let bases: HashSet<_> = (0..lineage.nodes.len()).flat_map(targets).collect();
    let era = era_name(lineage.era);
    for at in judged {
        let subject = lineage.nodes[at].subject;
        let has = |at, slot| written.of(at).is_some_and(|slots| slots.contains_key(&slot));
        let lacks = |slot| !has(at, slot) && targets(at).any(|target| has(target, slot));
        let is_npc = subject.block.kind == &npc::KIND;
        // A part that others inherit, such as one era's bonuses, may be empty on purpose.
        let is_empty =
            subject.entries().all(|entry| entry.recognised().is_some_and(|tag| tag.era.is_some()));
        let outcome = match () {
            () if is_empty && (lacks(npc::ID) || !bases.contains(&at)) => "it comes out empty",
            () if lacks(npc::ID) => "it has no `ID`",
            () if is_npc && lacks(npc::STR) => "it has no `STR`",
            () => continue,
        };
        let fault = format!("it has no GET for era {era}, so {outcome}");
        let help = format!("add a `{}` line", era_tag(lineage.era));
        found.push(subject.report(&RULE, subject.block.line, fault).help(help));
    }
}
