use foldhash::{HashMap, HashSet};

use super::{UO, uo_spells};
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{Graphic, Kind, Rule, Severity, Spell};

const SHARED: (&str, &str) = (
    "data/spells.toml",
    r#"[[spell]]
key = "clumsy"
system = "uo"
id = 1
scroll = "clumsy_scroll"
effect = [{ kind = "reveal" }]

[[spell]]
key = "reactive_armor"
system = "uo"
id = 7
effect = [{ kind = "reveal" }]
"#,
);

pub(super) static RULE: Rule = Rule::new(
    "wrong-scroll",
    Severity::Warning,
    "A scroll's name or graphic belongs to another spell.",
)
.explain(
    "A scroll is tied to its spell by graphic, so one that is named for a spell and has another's \
     graphic casts the other. Reactive Armor comes first among the graphics (0x1F2D), then spells \
     1 to 6 and 8 to 64 in order. Necromancy starts at 0x2260.",
)
.bad(&[
    MANIFEST,
    UO,
    SHARED,
    (
        "templates/items/scrolls.toml",
        r#"[[item]]
id = "clumsy_scroll"
name = "clumsy scroll"
item_id = 0x1F2D
"#,
    ),
])
.good(&[
    MANIFEST,
    UO,
    SHARED,
    (
        "templates/items/scrolls.toml",
        r#"[[item]]
id = "clumsy_scroll"
name = "clumsy scroll"
item_id = 0x1F2E
"#,
    ),
]);

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    let spells: Vec<_> = uo_spells(context).map(|(spell, _)| spell).collect();
    if spells.is_empty() {
        return;
    }
    let by_graphic: HashMap<_, _> =
        spells.iter().filter_map(|&spell| Some((own_graphic(spell)?, spell))).collect();
    let names = |&spell: &&'_ Spell| [plain(&spell.key), plain(&spell.name)];
    let by_name: HashMap<_, _> =
        spells.iter().flat_map(|spell| names(spell).map(|name| (name, *spell))).collect();
    let items = &context.items;
    let graphics = items.written(|item| item.item_id.first().copied());
    let names = items.written(|item| item.name.as_deref());
    // The spells that an item stands for by its graphic and by its name.
    let drawn_as = |at: usize| by_graphic.get(&graphics[at]?.0).copied();
    let named_as = |at: usize| {
        let name = Some(plain(names[at]?.0)).filter(|name| !name.is_empty())?;
        by_name.get(&name).copied()
    };

    let mut reported = HashSet::default();
    for (at, item) in context.pack.items.iter().enumerate() {
        let Some((drawn, named)) = drawn_as(at).and_then(|drawn| Some((drawn, named_as(at)?)))
        else {
            continue;
        };
        let writes = |writer: Option<&crate::Item>| writer.is_some_and(|one| one.id == item.id);
        let writes_graphic = writes(graphics[at].map(|(_, writer)| writer));
        if drawn.key == named.key {
            continue;
        }
        reported.insert(at);
        // An heir that writes neither only repeats its base's fault.
        if writes_graphic || writes(names[at].map(|(_, writer)| writer)) {
            let (id, drawn) = (&item.id, &drawn.key);
            let message =
                format!("`{id}` is named for `{}` but has the graphic of `{drawn}`", named.key);
            let field = if writes_graphic { "item_id" } else { "name" };
            found.push(RULE.on(item, field, message).help(help(named, "rename it")));
        }
    }
    for spell in spells {
        let Some(scroll) = &spell.scroll else { continue };
        let at = context.index.position(Kind::Item, None, scroll);
        let Some(at) = at.filter(|at| !reported.contains(at)) else { continue };
        let claims = [("graphic", drawn_as(at)), ("name", named_as(at))];
        let mut claims = claims.into_iter().filter_map(|(what, owner)| Some((what, &owner?.key)));
        if let Some((what, owner)) = claims.find(|(_, owner)| **owner != spell.key) {
            let message = format!("the scroll of `{}` has the {what} of `{owner}`", spell.key);
            found.push(RULE.on(spell, "scroll", message).help(help(spell, "name another scroll")));
        }
    }
}

fn help(spell: &Spell, otherwise: &str) -> String {
    own_graphic(spell).map_or(otherwise.into(), |graphic| {
        format!("a scroll of `{}` has the graphic {graphic}; use that, or {otherwise}", spell.key)
    })
}

/// The graphic that a client's data gives to a spell's scroll.
fn own_graphic(spell: &Spell) -> Option<Graphic> {
    Some(Graphic(match spell.id? {
        7 => 0x1F2D,
        id @ 1..=6 => 0x1F2D + id,
        id @ 8..=64 => 0x1F2C + id,
        id @ 101..=117 => 0x2260 + (id - 101),
        _ => return None,
    }))
}

/// A name's letters without the words that scrolls add: "a scroll of Arch Cure" is `archcure`.
fn plain(name: &str) -> String {
    let name = name.to_lowercase();
    let words = name.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !["a", "an", "of", "scroll"].contains(word)).collect()
}
