//! Checks of a shard's world: spawns, regions, recipes and the rest.

mod empty_spawn;
mod no_maximum;
mod off_map;
mod recipe_picture;
mod recipe_reagents;
mod reversed_area;
mod scrolls;
mod shadowed_region;
mod world_value;
mod wrong_unit;
mod wrong_world;

use super::{Check, Context, Found};
use crate::model::resolve_heirs;

pub(super) static CHECKS: &[Check] = &[
    Check::new(&no_maximum::RULE, check_places),
    Check::elsewhere(&empty_spawn::RULE),
    Check::elsewhere(&wrong_world::RULE),
    Check::elsewhere(&off_map::RULE),
    Check::new(&reversed_area::RULE, reversed_area::check),
    Check::new(&shadowed_region::RULE, shadowed_region::check),
    Check::new(&recipe_reagents::RULE, check_scroll_recipes),
    Check::elsewhere(&recipe_picture::RULE),
    Check::new(&world_value::RULE, world_value::check),
    Check::new(&wrong_unit::RULE, wrong_unit::check),
];

/// Files of these rules' examples.
mod example {
    use crate::Example;
    use crate::check::example::MANIFEST;

    pub(super) const RAT: (&str, &str) =
        ("templates/mobiles/vermin.toml", "[[mobile]]\nid = \"rat\"\nbody = 0xEE\n");
    pub(super) const SPAWNS: &str = "templates/spawns/trammel/sewers.toml";
    pub(super) const REGIONS: &str = "data/regions/towns.toml";
    pub(super) const RECIPES: &str = "data/crafts/inscription.toml";
    pub(super) const UO: (&str, &str) = ("data/systems/uo.toml", "rules = \"uo\"\n");
    pub(super) const SCROLL_SPELL: (&str, &str) = (
        "data/spells.toml",
        r#"[[spell]]
key = "glimpse"
system = "uo"
reagents = [{ template = "garlic" }]
scroll = "glimpse_scroll"
effect = [{ kind = "reveal" }]

[[item]]
id = "garlic"
item_id = 0x0F84

[[item]]
id = "glimpse_scroll"
item_id = 0x1F50
"#,
    );
    pub(super) const GOOD_SPAWN: Example = &[
        MANIFEST,
        RAT,
        (
            SPAWNS,
            r#"[[spawn]]
id = "sewer_rats"
world = 1
area = [6030, 1430, 6080, 1480]
mobiles = ["rat"]
max_npcs = 6
"#,
        ),
    ];
    pub(super) const GOOD_RECIPE: Example = &[
        MANIFEST,
        UO,
        SCROLL_SPELL,
        (
            RECIPES,
            r#"[[recipe]]
id = "glimpse"
makes = "glimpse_scroll"
graphic = 0x1F50
resources = [{ graphic = 0x0E34 }, { graphic = 0x0F84 }]
"#,
        ),
    ];
}

/// The rules that need spawns with their inheritance applied share one resolution.
fn check_places(context: &Context<'_>, found: &mut Found) {
    let heirs = resolve_heirs(&context.pack.spawns);
    let written = context.pack.spawns.iter().enumerate();
    let spawns: Vec<_> = written.map(|(at, spawn)| heirs.get(&at).unwrap_or(spawn)).collect();
    no_maximum::check(&spawns, found);
    empty_spawn::check(&spawns, found);
    wrong_world::check(&spawns, found);
    off_map::check(context, &spawns, found);
}

fn check_scroll_recipes(context: &Context<'_>, found: &mut Found) {
    if context.pack.recipes.is_empty() {
        return;
    }
    let graphics = scrolls::Graphics::new(context);
    for (recipe, spell) in scrolls::recipes(context, &graphics) {
        found.extend(recipe_reagents::check(recipe, spell, &graphics));
        found.extend(recipe_picture::check(recipe, &graphics));
    }
}
