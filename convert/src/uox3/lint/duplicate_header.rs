use foldhash::HashMap;
use spellwright_schema::{Diagnostic, Rule, Severity};

use super::example::NPCS;
use super::{Found, Subject};
use crate::uox3::dfn::{BlockKind, Integer, Library};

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
    let subjects = || library.files.iter().flat_map(|file| Subject::all_in(library, file));
    let (mut numbered, mut in_file) = (HashMap::default(), HashMap::default());
    for subject in subjects().filter(|subject| !subject.block.is_replaced) {
        let Subject { file, block, .. } = subject;
        if !matches!(block.kind, BlockKind::Spell | BlockKind::Creature) {
            continue;
        }
        in_file.insert((&file.file.path, &block.key), subject);
        let Some(number) = Integer::read(block.name(), library.conventions.reads_octal()) else {
            continue;
        };
        let first = *numbered.entry((block.kind, number.value)).or_insert(subject);
        if !std::ptr::eq(first.block, block) && file.is_asked {
            let fault =
                "another block has this number, and the server applies both in no fixed order";
            let help = format!("merge it with the one at {}", place(first));
            found.push(subject.report(&RULE, block.line, fault).help(help));
        }
    }
    for subject in subjects().filter(|subject| subject.block.is_replaced && subject.file.is_asked) {
        let Subject { file, block, .. } = subject;
        let winner = in_file.get(&(&file.file.path, &block.key)).copied().or_else(|| {
            let (file, block) = library.at(library.place(block.category, &block.key)?);
            Some(Subject { library, file, block })
        });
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
