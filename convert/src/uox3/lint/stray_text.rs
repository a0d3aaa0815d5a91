use spellwright_schema::{Diagnostic, Rule, Severity};

use super::example::NPCS;
use super::{Found, excerpt, text_after_header};
use crate::uox3::server::DfnFile;
use crate::uox3::syntax::Role;

pub(super) static RULE: Rule = Rule::new(
    "stray-text",
    Severity::Warning,
    "Text stands outside every block.",
)
.explain(
    "The server ignores it. Often it is a comment that lost its `//`, which `--fix` puts back. It \
     may also be a whole block whose header lost a bracket, or tags below a `}` that came too \
     soon.",
)
.bad(&[(NPCS, "Rats of the sewers\n[rat]\n{\nNAME=a rat\n}\n")])
.good(&[(NPCS, "// Rats of the sewers\n[rat]\n{\nNAME=a rat\n}\n")]);

pub(super) fn check(file: &DfnFile<'_>, found: &mut Found) {
    let outside = file.lines_with(Role::Outside);
    let lines: Vec<_> = outside.filter(|line| !line.eq_ignore_ascii_case("EOF")).collect();
    let blocks_before = |line: &str| {
        file.blocks.partition_point(|block| file.bytes(block.line).start < file.bytes(line).start)
    };
    // One finding serves a lost block, or a paragraph.
    let is_one_run = |a: &&str, b: &&str| {
        !a.starts_with('}') && !b.starts_with('[') && blocks_before(a) == blocks_before(b)
    };
    for run in lines.chunk_by(is_one_run) {
        found.push(text_after_header::check(file, run[0]).unwrap_or_else(|| report(file, run)));
    }
}

fn report(file: &DfnFile<'_>, run: &[&str]) -> Diagnostic {
    let first = run[0];
    let message = format!("`{}` is outside every block, so the server ignores it", excerpt(first));
    let fault = RULE.at(file.span(first), message);
    if first.starts_with('[') || first.ends_with(']') {
        return fault.help("a header needs both `[` and `]`; without them its block is lost");
    }
    if run.iter().any(|line| line.contains(['{', '}', '=', ']'])) {
        return fault.help("look above it for a missing header, or a `}` that came too soon");
    }
    let bytes = file.bytes(first).start..file.bytes(run[run.len() - 1]).end;
    let (mut commented, mut done) = (String::new(), bytes.start);
    for line in run {
        let own = file.bytes(line);
        commented.extend([
            &file.file.text[done..own.start],
            "// ",
            line.trim_start_matches(['/', ' ']),
        ]);
        done = own.end;
    }
    fault.help("a comment starts with `//`").fix(bytes, commented)
}
