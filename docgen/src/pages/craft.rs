//! A craft's page, and recipes wherever they are shown.

use spellwright_schema::{Material, RecipeSkill, Skill};

use super::{Part, tile};
use crate::book::Book;
use crate::catalog::{Catalog, Entry};
use crate::guide::items::ItemId;
use crate::guide::names::written_name;
use crate::guide::sources::ListedRecipe;
use crate::page::{Block, Grid, Page, PageKind};
use crate::place::Place;
use crate::text::{Text, text};
use crate::words::{capitalised, counted, title_case};

const SKILL_NOTE: &str =
    "A recipe can be tried from the first figure of skill, and always succeeds from the second.";

pub(super) fn name(craft: Option<Skill>) -> String {
    craft.map_or_else(|| "Other crafts".into(), |skill| title_case(skill.name()))
}

fn place(craft: Option<Skill>) -> Place {
    Place::of("crafts", &[craft.map_or("other", Skill::name)])
}

fn link(craft: Option<Skill>) -> Text {
    Text::link(name(craft), place(craft))
}

pub(super) fn tiles(book: &Book<'_>) -> Block {
    let crafts = book.sources.crafts.iter();
    Block::Tiles(
        crafts
            .map(|(&craft, recipes)| tile(link(craft), counted(recipes.len(), "recipe")))
            .collect(),
    )
}

pub(super) fn page(book: &Book<'_>, craft: Option<Skill>) -> Page {
    let mut page = Page::new(PageKind::Craft, place(craft), name(craft));
    page.kicker = Part::Crafts.link();
    let entry = |&at: &usize| {
        let recipe = &book.sources.recipes[at];
        let used = recipe.materials.iter().filter_map(|(_, items)| items.first());
        Entry {
            cells: vec![
                product(book, recipe) + Text::aside(amount_made(recipe)),
                window(recipe),
                materials(book, recipe),
                other_needs(book, recipe),
            ],
            tags: used.map(|&item| ("material", book.sources.items[item].name.clone())).collect(),
            ..Entry::default()
        }
    };
    let entries = book.sources.crafts.get(&craft).into_iter().flatten().map(entry).collect();
    let columns = ["Makes", "Skill", "Materials", "Also needs"];
    let catalog = Catalog::new("recipes", &columns, &[("material", "Material")], entries);
    page.section("", [Block::Note(craft.map(|_| SKILL_NOTE).into()), Block::Catalog(catalog)]);
    page
}

/// The recipes at these positions, for the page of what they make.
pub(super) fn recipe_grid(book: &Book<'_>, recipes: &[usize]) -> Block {
    let row = |&at: &usize| {
        let recipe = &book.sources.recipes[at];
        let (needs, amount) = (other_needs(book, recipe), amount_made(recipe).into());
        vec![link(recipe.craft()), window(recipe), materials(book, recipe), needs, amount]
    };
    let head = ["Craft", "Skill", "Materials", "Also needs", "Makes"];
    Grid::block("Recipes", &head, recipes.iter().map(row).collect())
}

/// What a recipe makes, or else its label in the menu.
pub(super) fn product(book: &Book<'_>, recipe: &ListedRecipe<'_>) -> Text {
    if recipe.makes.is_empty() {
        return capitalised(written_name(recipe.recipe.name.as_deref()).unwrap_or("unnamed"))
            .into();
    }
    Text::series(recipe.makes.iter().map(|&item| book.sources.items[item].link()), "or")
}

fn amount_made(recipe: &ListedRecipe<'_>) -> String {
    recipe
        .recipe
        .amount
        .filter(|&amount| amount > 1)
        .map(|amount| format!("× {amount}"))
        .unwrap_or_default()
}

fn window(recipe: &ListedRecipe<'_>) -> Text {
    recipe.recipe.skills.first().map(|first| format!("{}–{}", first.min, first.max)).into()
}

fn materials(book: &Book<'_>, recipe: &ListedRecipe<'_>) -> Text {
    let line = |(material, items): &(&Material, Vec<ItemId>)| {
        let links = items.iter().map(|&item| book.sources.items[item].mention());
        let what = if items.is_empty() {
            unlisted(book, material).into()
        } else {
            Text::series(links, "or")
        };
        text![format!("{} ", material.amount.unwrap_or(1)), what]
    };
    Text::join(recipe.materials.iter().map(line), "; ")
}

/// A material that only the server's scripts make, such as a coloured ingot: "metal (verite)".
fn unlisted(book: &Book<'_>, material: &Material) -> String {
    let group = material.resource.as_ref().map(|group| book.name_from_id(group));
    let lookalike = || {
        let graphic = material.graphic.as_ref()?;
        let mut items = book.sources.items.all.iter().map(|listed| listed.item);
        let item = items.find(|item| item.item_id.contains(graphic))?;
        crate::guide::names::written_name(item.name.as_deref()).map(String::from)
    };
    let name = group.or_else(lookalike).unwrap_or_else(|| "of an unlisted item".into());
    let Some(hue) = material.hue.filter(|hue| hue.0 != 0) else { return name };
    match book.pack.ores.iter().find(|ore| ore.hue == Some(hue)) {
        Some(ore) => {
            let metal =
                ore.name.as_deref().map_or_else(|| book.name_from_id(&ore.id), str::to_lowercase);
            format!("{name} ({metal})")
        }
        None => format!("{name} (hue {})", hue.0),
    }
}

/// Only the first skill is rolled; the others need only their least points.
fn other_needs(book: &Book<'_>, ListedRecipe { recipe, .. }: &ListedRecipe<'_>) -> Text {
    let skill =
        |it: &RecipeSkill| Text::from(format!("{} {}", title_case(it.skill.name()), it.min));
    let spell = recipe.spell.as_ref().map(|key| book.spell("", key) + " in the book");
    let mana = recipe.mana.filter(|&mana| mana > 0).map(|mana| format!("{mana} mana").into());
    Text::join(recipe.skills.iter().skip(1).map(skill).chain(spell).chain(mana), ", ")
}
