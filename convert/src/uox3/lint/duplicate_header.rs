use foldhash::HashMap;
use spellwright_schema::{Diagnostic, Rule, Severity};

use super::example::NPCS;
use super::{Found, Subject};
use crate::uox3::kinds::html;
use crate::uox3::server::{Duplicates, Library, Standing};

pub(super) static RULE: Rule = Rule::new(
    "duplicate-header",
    Severity::Warning,
    "Two blocks have one header.",
)
.explain(
    "The server keeps one and never merges them: in one file the last, among files the first that \
     it loads. That order is not fixed, so two machines can disagree; Spellwright takes the first \
     path in byte order. Spells and creatures in different files are all applied, in that same \
     unfixed order. The finding is on the block that loses. Rename or delete one.",
)
.bad(&[(NPCS, "[rat]\n{\nNAME=a rat\n}\n[rat]\n{\nNAME=a giant rat\n}\n")])
.good(&[(NPCS, "[rat]\n{\nNAME=a rat\n}\n[giant_rat]\n{\nNAME=a giant rat\n}\n")]);

pub(super) fn check(library: &Library<'_>, found: &mut Found) {
    let (mut by_number, mut in_file) = (HashMap::default(), HashMap::default());
    let is_merged = |subject: &Subject<'_>| {
        subject.block.kind.duplicates == Duplicates::Merged && !subject.block.is_replaced()
    };
    for subject @ Subject { file, block, .. } in library.blocks().filter(is_merged) {
        in_file.insert((&file.file.path, &block.key), subject);
        let Some(number) = block.number else { continue };
        let first = *by_number.entry((block.kind, number)).or_insert(subject);
        if !std::ptr::eq(first.block, block) && file.is_input {
            let fault =
                "another block has this number, and the server applies both in no fixed order";
            let help = format!("merge it with the one at {}", place(first));
            found.push(subject.report(&RULE, block.line, fault).help(help));
        }
    }
    for subject in library.blocks().filter(|it| it.block.is_replaced() && it.file.is_input) {
        let Subject { file, block, .. } = subject;
        // The server writes the status pages of every file, whatever their headers.
        if block.kind == &html::KIND && block.standing == Standing::ReplacedByOtherFile {
            continue;
        }
        let same_file = in_file.get(&(&file.file.path, &block.key)).copied();
        let winner = same_file.or_else(|| library.winner_for(block));
        found.extend(winner.map(|winner| replaced(subject, winner)));
    }
}

fn replaced(loser: Subject<'_>, winner: Subject<'_>) -> Diagnostic {
    let (own, other) = (&loser.block.entries, &winner.block.entries);
    let is_same = own.len() == other.len()
        && own.iter().zip(other).all(|(a, b)| a.line.eq_ignore_ascii_case(b.line));
    let (what, help) =
        if is_same { ("an identical", "delete") } else { ("a different", "rename or delete") };
    let fault = format!("{what} block with this header is used instead");
    let help = format!("{help} one; the other is at {}", place(winner));
    loser.report(&RULE, loser.block.line, fault).help(help)
}

fn place(Subject { file, block, .. }: Subject<'_>) -> String {
    format!("{}:{}", file.file.name, file.span(block.line).line())
}
