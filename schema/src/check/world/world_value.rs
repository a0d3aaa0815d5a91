use crate::check::example::MANIFEST;
use crate::check::{Context, Found};
use crate::{Pack, Recipe, Record, Rule, Severity, Skill, SkillRules, StartingItems, did_you_mean};

pub(super) static RULE: Rule = Rule::new(
    "world-value",
    Severity::Warning,
    "A field of a spawn, region, recipe, starting set or skill holds what it cannot mean.",
)
.explain(
    "A material or a starting item names exactly one thing, a recipe makes something, a starting \
     set is for somebody, a skill's id is a skill and its steps of gain ascend, and a chance is \
     at most 100 percent. A server skips the part that breaks this, or misreads it.",
)
.bad(&[
    MANIFEST,
    (
        "data/skills.toml",
        r#"[[skill]]
id = "magary"
delay = 2
"#,
    ),
])
.good(&[
    MANIFEST,
    (
        "data/skills.toml",
        r#"[[skill]]
id = "magery"
delay = 2
"#,
    ),
]);

pub(super) fn check(context: &Context<'_>, found: &mut Found) {
    let pack = context.pack;
    check_places(pack, found);
    pack.recipes.iter().for_each(|recipe| check_recipe(recipe, found));
    pack.starting_items.iter().for_each(|set| check_starting_items(set, found));
    pack.skills.iter().for_each(|skill| check_skill(context, skill, found));
}

fn report(record: &dyn Record, path: &str, fault: &str, help: &str, found: &mut Found) {
    found.push(RULE.on(record, path, format!("{} {fault}", record.address())).help(help));
}

fn check_places(pack: &Pack, found: &mut Found) {
    for spawn in &pack.spawns {
        if spawn.call == Some(0) {
            report(spawn, "call", "makes no try in a round", "write 1 or more", found);
        }
        if spawn.mobile_weights.len() > spawn.mobiles.len() {
            let help = "give one weight for each of `mobiles`";
            report(spawn, "mobile_weights", "has more weights than mobiles", help, found);
        }
    }
    for region in pack.regions.iter().filter(|region| region.big_ore_chance > Some(100)) {
        report(
            region,
            "big_ore_chance",
            "has a chance above 100 percent",
            "write 100 at most",
            found,
        );
    }
}

fn check_recipe(recipe: &Recipe, found: &mut Found) {
    // A product that the reader could not find is under `legacy`, and is reported already.
    let is_whole = recipe.legacy.is_empty() && !recipe.origin.lost_a_field;
    if (recipe.makes.is_none() && is_whole) || recipe.amount == Some(0) {
        let help = "name its product: `makes`, or `ADDITEM` in UOX3";
        report(recipe, "makes", "uses up its materials and makes nothing", help, found);
    }
    if recipe.min_rank > Some(recipe.max_rank.unwrap_or(10)) {
        report(recipe, "min_rank", "has its lowest rank above its highest", "swap them", found);
    }
    for (at, it) in recipe.resources.iter().enumerate() {
        let named = [it.resource.is_some(), it.item.is_some(), it.graphic.is_some()];
        if named.into_iter().filter(|&is_set| is_set).count() != 1 {
            let fault = "has a material that does not name exactly one thing";
            let help = "give one of `resource`, `item` and `graphic`";
            report(recipe, &format!("resources.{at}"), fault, help, found);
        }
    }
}

fn check_starting_items(set: &StartingItems, found: &mut Found) {
    if !set.common && set.skill.is_none() && set.race.is_none() && set.gender.is_none() {
        let help = "give `common = true`, or a `skill`, `race` or `gender`";
        report(set, "", "is given to nobody", help, found);
    }
    for (at, _) in
        set.items.iter().enumerate().filter(|(_, it)| it.item.is_some() == it.list.is_some())
    {
        let fault = "has an entry that does not name exactly one thing";
        report(set, &format!("items.{at}"), fault, "give `item` or `list`", found);
    }
}

fn check_skill(context: &Context<'_>, skill: &SkillRules, found: &mut Found) {
    if context.declared.skill(&skill.id).is_none()
        && !SkillRules::STATS.contains(&skill.id.as_str())
    {
        let names = Skill::ALL.iter().map(|skill| skill.name()).chain(SkillRules::STATS);
        let help = did_you_mean(&skill.id, names).unwrap_or("use a name such as `magery`".into());
        report(skill, "id", "is neither a skill nor a stat", &help, found);
    }
    if let Some(at) = skill.gains.windows(2).position(|pair| pair[1].from < pair[0].from) {
        let path = format!("gains.{}", at + 1);
        report(skill, &path, "has a step of gain below the one before", "put them in order", found);
    }
    if let Some(at) = skill.gains.iter().position(|it| it.on_success.max(it.on_failure) > 100) {
        let path = format!("gains.{at}");
        report(skill, &path, "has a chance above 100 percent", "write 100 at most", found);
    }
}
