use foldhash::HashMap;
use spellwright_schema::internal::{NameIndex, did_you_mean};
use spellwright_schema::{Rule, Severity};

use super::example::NPCS;
use super::{Found, excerpt};
use crate::uox3::server::{Block, ERAS, Lineage, Loop};

pub(super) static RULE: Rule = Rule::new(
    "get-cycle",
    Severity::Warning,
    "A GET leads back to its own block.",
)
.explain(
    "The server skips a block that GETs itself, so the block lacks whatever base was meant. \
     A longer cycle overflows its stack. One in the era that is being \
     read is the error `inheritance-cycle`; this rule reports those that wait in other eras.",
)
.bad(&[(NPCS, "[rat]\n{\nNAME=a rat\n}\n[giant_rat]\n{\nGET=giant_rat\nFAME=300\n}\n")])
.good(&[(NPCS, "[rat]\n{\nNAME=a rat\n}\n[giant_rat]\n{\nGET=rat\nFAME=300\n}\n")]);

pub(super) fn check(lineage: &Lineage<'_>, found: &mut Found) {
    let roots = || (0..lineage.nodes.len()).filter(|&at| !lineage.nodes[at].gets.is_empty());
    let (mut has_longer, mut names) = (false, HashMap::default());
    lineage.bases_first(roots(), None, |Loop { from, to, get, .. }| {
        let subject = lineage.nodes[from].subject;
        has_longer |= from != to;
        if from == to && subject.file.is_input {
            let fault =
                format!("`{}` names its own block, and is skipped", excerpt(get.entry.line));
            let fault = subject.report(&RULE, get.entry.value(), fault);
            let names = names.entry(subject.block.kind).or_insert_with(|| {
                let blocks = lineage.nodes.iter().map(|node| node.subject.block);
                let names = blocks.filter(|it| it.kind == subject.block.kind).map(Block::name);
                // A graphic that is one digit off is another thing, and no slip to guess at.
                NameIndex::new(names.filter(|name| !name.starts_with("0x")))
            });
            let own = subject.block.name();
            let is_other = |name: &&str| !name.eq_ignore_ascii_case(own);
            found.push(fault.help(
                did_you_mean(own, names.around(own).filter(is_other)).unwrap_or_else(|| {
                    "name the block that it should inherit from, or remove the line".into()
                }),
            ));
        }
    });
    for &(era, name, _) in ERAS.iter().filter(|row| has_longer && row.0 != lineage.era) {
        lineage.bases_first(roots(), Some(era), |Loop { from, to, get, needs_era }| {
            let subject = lineage.nodes[from].subject;
            if from != to && needs_era && subject.file.is_input {
                let fault = format!(
                    "in era {name}, `{}` leads back here and stops the server",
                    excerpt(get.entry.line)
                );
                let fault = subject.report(&RULE, get.entry.value(), fault);
                found.push(fault.help("remove one GET of the cycle"));
            }
        });
    }
}
