//! The stock shard's items, against what a running UOX3 server made of them.

use serde_json::Value;
use spellwright_convert::{ReadOptions, read};
use spellwright_schema::{Item, Templates};

use crate::support::corpus;

/// These headers are in two files each, and the server's order of files was not ours.
const FROM_ANOTHER_FILE: [&str; 4] = ["0x1ec1", "0x1ec4", "0x45a4", "0x45a5"];

/// Scripts, which Spellwright does not run, rewrite the magic items and the pumpkins.
fn is_exception(section: &str) -> bool {
    FROM_ANOTHER_FILE.contains(&section)
        || section.starts_with("random_magic_")
        || ["2006jackolantern", "2006pumpkinhalloween"].contains(&section)
}

/// The values that each column of `items.json` may have; none where the item's own fields do not
/// decide it.
fn predicted(item: &Item) -> [Vec<i64>; 8] {
    let one = |value: Option<i64>| vec![value.unwrap_or(0)];
    let graphics = item.item_id.iter().map(|graphic| i64::from(graphic.0));
    let has_contents = !item.loot.is_empty() || !item.pack_items.is_empty();
    let hundredths = item.weight.map(|stones| stones.numerator() * 100 / stones.denominator());
    [
        if item.item_id.is_empty() { one(None) } else { graphics.collect() },
        if has_contents { Vec::new() } else { one(hundredths) },
        one(item.buy_price.map(Into::into)),
        one(item.sell_price.map(Into::into)),
        one(item.layer.map(|layer| layer.0.into())),
        if item.hue_list.is_some() {
            Vec::new()
        } else {
            one(item.hue.map(|hue| hue.low.0.into()))
        },
        one(item.damage_min.map(Into::into)),
        one(item.damage_max.map(Into::into)),
    ]
}

#[test]
#[ignore = "needs the corpus"]
fn every_item_has_the_figures_that_the_server_gave_it() {
    let pack = read(&[corpus("uox3/current").into()], &ReadOptions::default()).unwrap().pack;
    let text = std::fs::read_to_string(corpus("uox3/current/observed/items.json")).unwrap();
    let observed: Value = serde_json::from_str(&text).unwrap();
    let (mut compared, mut random, mut misfits) = (0, 0, Vec::new());
    for item in Templates::new(&pack.items).resolve_all() {
        let section = item.origin.section.to_lowercase();
        let Some(row) = observed["items"][section.as_str()].as_array() else { continue };
        if item.draw_from.is_some() || !item.variants.is_empty() || !item.mixins.is_empty() {
            random += 1;
            continue;
        }
        compared += 1;
        for (column, (ours, seen)) in predicted(&item).iter().zip(row).enumerate() {
            let values = seen.as_array().map_or(std::slice::from_ref(seen), Vec::as_slice);
            let fits =
                ours.is_empty() || values.iter().all(|it| ours.contains(&it.as_i64().unwrap()));
            if !fits && !is_exception(&section) {
                misfits.push(format!(
                    "{section} {}: {ours:?}, observed {seen}",
                    observed["columns"][column]
                ));
            }
        }
    }
    println!("{compared} compared, {random} random");
    assert_eq!(compared + random, observed["items"].as_object().unwrap().len());
    assert!(misfits.is_empty(), "{} {misfits:#?}", misfits.len());
}
