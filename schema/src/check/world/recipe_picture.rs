use super::example::{GOOD_RECIPE, RECIPES, SCROLL_SPELL, UO};
use super::scrolls::Graphics;
use crate::check::example::MANIFEST;
use crate::{Diagnostic, Recipe, Record, Rule, Severity};

pub(super) static RULE: Rule = Rule::new(
    "recipe-picture",
    Severity::Warning,
    "A scroll's recipe shows another picture than the scroll that it makes.",
)
.explain(
    "Players pick the recipe by its picture in the menu. Either that graphic or the product is \
     mistyped. Other recipes are not checked, since they often show a deed's furniture or a \
     turned item.",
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
graphic = 0x2F50
resources = [{ graphic = 0x0E34 }, { graphic = 0x0F84 }]
"#,
    ),
])
.good(GOOD_RECIPE);

pub(super) fn check(recipe: &Recipe, graphics: &Graphics<'_>) -> Option<Diagnostic> {
    let (shown, made) = (recipe.graphic?, graphics.of_item(recipe.makes.as_ref()?));
    let first = made.first().filter(|_| !made.contains(&shown))?;
    let message = format!("{} shows {shown}, but makes {first}", recipe.address());
    Some(RULE.on(recipe, "graphic", message).help(format!("show {first}, or correct the product")))
}
