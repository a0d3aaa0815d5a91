use spellwright_schema::{Rule, Severity};

use super::example::NPCS;
use super::{Found, Subject, excerpt, is_header};
use crate::uox3::server::Tag;

pub(super) static RULE: Rule = Rule::new(
    "text-after-brace",
    Severity::Warning,
    "A tag or a header shares its line with a brace.",
)
.explain(
    "The server drops the rest of a line that starts with a brace, so `{ STR=5 }` neither sets \
     the tag nor closes the block. A title after `{`, with no `=` in it, is harmless and is not \
     reported.",
)
.bad(&[(NPCS, "[rat]\n{ NAME=a rat\n}\n")])
.good(&[(NPCS, "[rat]\n{\nNAME=a rat\n}\n")]);

pub(super) fn check(subject: Subject<'_>, found: &mut Found) {
    for line in [subject.block.open, subject.block.close].into_iter().flatten() {
        let (brace, rest) = line.split_at(1);
        let rest = rest.trim_ascii();
        let is_bare_tag = subject.block.kind.shared_tag(rest).is_some_and(Tag::is_bare);
        if rest.contains(['=', '{', '}'])
            || is_header(rest)
            || (is_bare_tag && subject.is_template())
        {
            let fault = format!("the server drops `{}`, which follows `{brace}`", excerpt(rest));
            found
                .push(subject.report(&RULE, rest, fault).help("give each brace a line of its own"));
        }
    }
}
