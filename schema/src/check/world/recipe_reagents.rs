use super::example::{GOOD_RECIPE, RECIPES, SCROLL_SPELL, UO};
use super::scrolls::Graphics;
use crate::check::example::MANIFEST;
use crate::{Diagnostic, Material, Reagent, Recipe, Record, Rule, Severity, Spell};

pub(super) static RULE: Rule = Rule::new(
    "recipe-reagents",
    Severity::Warning,
    "A scroll's recipe takes other reagents than its spell.",
)
.explain(
    "Writing a scroll is meant to cost a blank scroll and the reagents of one cast. A server \
     takes only what the recipe lists, so the two drift apart when one of them is edited.",
)
.bad(&[
    MANIFEST,
    UO,
    SCROLL_SPELL,
    (
        RECIPES,
        r#"[[recipe]]
id = "glimpse"
makes = "glimpse_scroll"
graphic = 0x1F50
resources = [{ graphic = 0x0E34 }, { graphic = 0x0F85 }]
"#,
    ),
])
.good(GOOD_RECIPE);

pub(super) fn check(recipe: &Recipe, spell: &Spell, graphics: &Graphics<'_>) -> Option<Diagnostic> {
    let is_known = |reagent: &Reagent| !graphics.of_item(&reagent.template).is_empty();
    if spell.reagents.is_empty() || !spell.reagents.iter().all(is_known) {
        return None;
    }
    let is_for = |material: &Material, reagent: &Reagent| {
        graphics.accepts(material, graphics.of_item(&reagent.template))
    };
    let mut faults = Vec::new();
    for reagent in &spell.reagents {
        let materials = recipe.resources.iter().filter(|material| is_for(material, reagent));
        let taken: u64 = materials.map(|material| u64::from(material.amount.unwrap_or(1))).sum();
        let name = &reagent.template;
        if taken == 0 {
            faults.push(format!("lacks `{name}`"));
        } else if taken != u64::from(reagent.amount) {
            faults.push(format!("takes {taken} of `{name}`, not {}", reagent.amount));
        }
    }
    let is_extra = |material: &&Material| {
        !graphics.is_blank_scroll(material) && !spell.reagents.iter().any(|it| is_for(material, it))
    };
    faults.extend(
        recipe.resources.iter().filter(is_extra).map(|it| format!("also takes {}", name_of(it))),
    );
    (!faults.is_empty()).then(|| {
        let (name, faults) = (recipe.address(), faults.join(", "));
        let message = format!("{name} differs from the spell `{}`: it {faults}", spell.key);
        RULE.on(recipe, "resources", message).help("list a blank scroll and the spell's reagents")
    })
}

fn name_of(material: &Material) -> String {
    let id = material.item.as_deref().or(material.resource.as_deref());
    id.map_or_else(|| material.graphic.unwrap_or_default().to_string(), |id| format!("`{id}`"))
}
