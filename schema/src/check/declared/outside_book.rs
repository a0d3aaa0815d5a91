use super::DRUIDS;
use crate::check::example::MANIFEST;
use crate::check::magic::uo_spells;
use crate::check::{Context, Found};
use crate::{Rule, Severity};

pub(super) static RULE: Rule = Rule::new(
    "outside-book",
    Severity::Error,
    "A spell's `id` has no place in its `book`.",
)
.explain(
    "A book holds the 64 ids from its `first_id`. A spell with no place in a book needs none, so \
     every player could cast it.",
)
.bad(&[
    MANIFEST,
    DRUIDS,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "glimpse"
system = "druids"
book = "grove_tome"
id = 600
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
book = "grove_tome"
id = 601
effect = [{ kind = "reveal" }]
"#,
    ),
]);

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    for (spell, rules) in uo_spells(context) {
        let Some(name) = spell.book.filter(|_| rules.book_slot(spell).is_none()) else { continue };
        let Some(book) = rules.books.iter().find(|book| book.name == Some(name)) else { continue };
        let (first, last) = (book.first_id, book.first_id.saturating_add(63));
        let message = format!("`{}` has no place in the book `{name}`", spell.key);
        let help = format!("give it an `id` from {first} to {last}");
        found.push(RULE.on(spell, "book", message).help(help));
    }
}
