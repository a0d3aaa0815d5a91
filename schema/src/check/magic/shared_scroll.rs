use foldhash::HashMap;

use super::{UO, uo_spells};
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{Rule, Severity};

const SHARED: (&str, &str) = (
    "templates/items/scrolls.toml",
    r#"[[item]]
id = "glimpse_scroll"

[[item]]
id = "gaze_scroll"
"#,
);

pub(super) static RULE: Rule = Rule::new(
    "shared-scroll",
    Severity::Warning,
    "Two spells have one scroll.",
)
.explain(
    "A scroll casts one spell, and adds one to a book, so the second can be neither read nor \
     learnt from it. Give each spell a scroll of its own.",
)
.bad(&[
    MANIFEST,
    UO,
    SHARED,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "glimpse"
system = "uo"
scroll = "glimpse_scroll"
effect = [{ kind = "reveal" }]

[[spell]]
key = "gaze"
system = "uo"
scroll = "glimpse_scroll"
effect = [{ kind = "reveal" }]
"#,
    ),
])
.good(&[
    MANIFEST,
    UO,
    SHARED,
    (
        "data/spells.toml",
        r#"[[spell]]
key = "glimpse"
system = "uo"
scroll = "glimpse_scroll"
effect = [{ kind = "reveal" }]

[[spell]]
key = "gaze"
system = "uo"
scroll = "gaze_scroll"
effect = [{ kind = "reveal" }]
"#,
    ),
]);

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    let mut owners = HashMap::default();
    for (spell, _) in uo_spells(context) {
        let Some(scroll) = &spell.scroll else { continue };
        let owner = *owners.entry((&spell.system, scroll)).or_insert(&spell.key);
        if *owner != spell.key {
            let message = format!("`{}` has the scroll `{scroll}`, as `{owner}` has", spell.key);
            found.push(RULE.on(spell, "scroll", message).help("give it a scroll of its own"));
        }
    }
}
