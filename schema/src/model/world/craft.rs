//! Recipes, their materials and their menus.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::optional_fields;
use crate::record::record;
use crate::{Graphic, Hue, Id, Item, Number, Pack, Seconds, Skill, Sound, Spell, Window};

record! {
    /// Something that can be crafted.
    Recipe {
        /// Its label in the menu.
        name: Option<String>,
        /// The item that it makes.
        makes: Option<Id<Item>>,
        /// How many. Unset: 1.
        amount: Option<u32>,
        /// What it uses up.
        resources: Vec<Material>,
        /// The skills that it takes. The first is rolled; the others need only their `min`.
        skills: Vec<RecipeSkill>,
        /// The spell that the crafter's book must hold.
        spell: Option<Id<Spell>>,
        /// The mana that it costs.
        mana: Option<u16>,
        /// The lowest quality that it can have. Unset: 0.
        min_rank: Option<u8>,
        /// The highest. Unset: 10.
        max_rank: Option<u8>,
        /// The seconds that it takes.
        delay: Option<Seconds>,
        /// The sound of making it.
        sound: Option<Sound>,
        /// Its picture in the menu.
        graphic: Option<Graphic>,
        /// That picture's hue.
        hue: Option<Hue>,
    }
}

optional_fields! {
    /// Something that a recipe uses up. Give one of `resource`, `item` and `graphic`.
    Material {
        /// Any of a group of materials.
        resource: Option<Id<Resource>>,
        /// This item.
        item: Option<Id<Item>>,
        /// Any item with this graphic.
        graphic: Option<Graphic>,
        /// How many. Unset: 1.
        amount: Option<u32>,
        /// The hue that it must have.
        hue: Option<Hue>,
        /// The `MORE` value that UOX3's scripts ask of it.
        more: Option<u32>,
    }
}

/// A skill that a recipe takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RecipeSkill {
    /// The skill.
    pub skill: Skill,
    /// The points needed to try. Unset: 0.
    #[serde(default)]
    pub min: Number,
    /// The points from which it always succeeds. Unset: 100.
    #[serde(default = "grandmaster")]
    pub max: Number,
}

fn grandmaster() -> Number {
    Number::whole(100)
}

impl RecipeSkill {
    /// Its `min` and `max` as a window.
    pub fn window(self) -> Window {
        Window { low: self.min, high: self.max }
    }
}

record! {
    /// Materials of which a recipe takes any.
    Resource {
        /// Any item with one of these graphics.
        graphics: Vec<Graphic>,
        /// Any of these items.
        items: Vec<Id<Item>>,
    }
}

record! {
    /// A page of a crafting menu. Scripts may also make a recipe that no menu lists.
    CraftMenu {
        /// The recipes on it.
        recipes: Vec<Id<Recipe>>,
        /// The buttons on it that open other pages.
        links: Vec<Id<CraftLink>>,
    }
}

record! {
    /// A button that opens a page of a crafting menu. Several pages may show one.
    CraftLink {
        /// Its label.
        name: Option<String>,
        /// The page that it opens.
        opens: Option<Id<CraftMenu>>,
        /// Its picture.
        graphic: Option<Graphic>,
        /// That picture's hue.
        hue: Option<Hue>,
    }
}

impl Pack {
    /// The recipes in order, with every `amount` set.
    pub(crate) fn recipes_in_force(&self) -> Vec<Recipe> {
        let mut recipes = self.recipes.clone();
        for recipe in &mut recipes {
            recipe.amount.get_or_insert(1);
            for material in &mut recipe.resources {
                material.amount.get_or_insert(1);
            }
        }
        recipes
    }
}
