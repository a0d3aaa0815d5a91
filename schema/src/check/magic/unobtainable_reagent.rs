use foldhash::HashSet;

use super::{UO, uo_spells};
use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{Id, Item, Kind, Pack, Rule, Severity};

const SHARED: (&str, &str) = (
    "data/spells.toml",
    r#"[[spell]]
key = "glimpse"
system = "uo"
reagents = [{ template = "rue" }]
effect = [{ kind = "reveal" }]

[[item]]
id = "rue"

[[item]]
id = "bread"
"#,
);

pub(super) static RULE: Rule = Rule::new(
    "unobtainable-reagent",
    Severity::Warning,
    "Nothing sells or drops a reagent.",
)
.explain(
    "Players cannot cast the spells that need it from a book. Add it to a shop, a loot table, a \
     carve or what a creature carries. Any item with the reagent's graphic counts. A pack with no \
     shops and no loot is not checked, and neither is a reagent that a preset brought.",
)
.bad(&[
    MANIFEST,
    UO,
    SHARED,
    (
        "templates/shops/town.toml",
        r#"[[shop]]
id = "grocer"
sells = ["bread"]
"#,
    ),
])
.good(&[
    MANIFEST,
    UO,
    SHARED,
    (
        "templates/shops/town.toml",
        r#"[[shop]]
id = "grocer"
sells = ["bread", "rue"]
"#,
    ),
]);

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    let pack = context.pack;
    if pack.shops.is_empty() && pack.loots.is_empty() {
        return;
    }
    let mut known: HashSet<&str> = supplied(pack).map(|id| &**id).collect();
    let mut wanted = Vec::new();
    for (spell, _) in uo_spells(context).filter(|(spell, _)| spell.is_enabled()) {
        let reagents = spell.reagents.iter().map(|reagent| &reagent.template);
        wanted.extend(reagents.filter(|id| known.insert(id)).map(|id| (spell, id)));
    }
    if wanted.is_empty() {
        return;
    }
    // A cast takes reagents by graphic, so a bundle of ten under another id will do.
    let graphics = context.items.written(|item| item.item_id.first().copied());
    let graphic = |id: &Id<Item>| Some(graphics[context.index.position(Kind::Item, None, id)?]?.0);
    let on_offer: HashSet<_> = supplied(pack).filter_map(graphic).collect();
    for (spell, id) in wanted {
        let own = context.index.get(id).filter(|item| !item.origin.file.starts_with("preset"));
        if let Some(item) = own.filter(|_| !graphic(id).is_some_and(|it| on_offer.contains(&it))) {
            let help = format!("`{}` needs it; add it to a shop or a loot table", spell.key);
            let message = format!("nothing sells or drops the reagent `{id}`");
            found.push(RULE.on(item, "", message).help(help));
        }
    }
}

/// Every item that a player can buy or find.
fn supplied(pack: &Pack) -> impl Iterator<Item = &Id<Item>> {
    let offers = pack.shops.iter().flat_map(|shop| shop.sells.iter().chain(&shop.resells));
    let drawn = pack.loots.iter().flat_map(|loot| &loot.entries).flat_map(|entry| &entry.item_id);
    let sold = pack.mobiles.iter().flat_map(|mobile| mobile.sells.iter().chain(&mobile.resells));
    let stacks = (pack.mobiles.iter().flat_map(|mobile| &mobile.pack_items))
        .chain(pack.items.iter().flat_map(|item| &item.pack_items))
        .chain(pack.carves.iter().flat_map(|carve| &carve.items));
    offers.map(|offer| &offer.id).chain(drawn).chain(sold).chain(stacks.map(|stack| &stack.id))
}
