use foldhash::HashMap;

use super::DRUIDS;
use crate::check::example::MANIFEST;
use crate::check::magic::uo_spells;
use crate::check::{Context, Found};
use crate::{Rule, Severity};

pub(super) static RULE: Rule = Rule::new("shared-book-slot", Severity::Warning, "Two spells have one place in a book.")
.explain(
    "A book has one bit for each `id`, so whoever learns one of these spells knows both, and a client \
     can ask for only one of them. Give each an `id` of its own.",
)
.bad(&[
    MANIFEST,
    DRUIDS,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "glimpse"
system = "druids"
id = 601
effect = [{ kind = "reveal" }]

[[spell]]
key = "gaze"
system = "druids"
id = 601
effect = [{ kind = "reveal" }]
"#,
    ),
])
.good(&[
    MANIFEST,
    DRUIDS,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "glimpse"
system = "druids"
id = 601
effect = [{ kind = "reveal" }]

[[spell]]
key = "gaze"
system = "druids"
id = 602
effect = [{ kind = "reveal" }]
"#,
    ),
]);

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    let mut owners = HashMap::default();
    for (spell, rules) in uo_spells(context).filter(|(spell, _)| spell.is_enabled()) {
        let Some((book, bit)) = rules.book_slot(spell) else { continue };
        let owner = *owners.entry((&spell.system, book.graphic, bit)).or_insert(&spell.key);
        if *owner != spell.key {
            let message = format!("`{}` has the place of `{owner}` in its book", spell.key);
            found.push(RULE.on(spell, "id", message).help("give it an `id` of its own"));
        }
    }
}
