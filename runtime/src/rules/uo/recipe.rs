//! Writing a scroll by a shard's own recipe.

use foldhash::HashMap;
use spellwright_schema::{Graphic, Id, Item, Material, Pack, Pool, Recipe, RecipeSkill, Skill};

use super::books::has_spell_to_copy;
use super::try_skill;
use crate::rulebook::PreparedSpell;
use crate::rules::take;
use crate::step::{Done, Step, ensure};
use crate::{Change, MobileId, Refusal, SpellId, Supply};

/// A recipe with its references resolved.
pub(crate) struct ScrollRecipe {
    /// Each amount may be made up of any of its supplies.
    materials: Vec<(Vec<Supply>, u32)>,
    skills: Vec<RecipeSkill>,
    needs_spell: bool,
    mana: i32,
    makes: Id<Item>,
    amount: u32,
}

/// The recipes of a pack whose first skill is Inscription.
pub(crate) struct ScrollRecipes<'a> {
    pack: &'a Pack,
    graphics: &'a HashMap<String, Graphic>,
    recipes: Vec<&'a Recipe>,
    /// The first item with each graphic, to name a material that is given as a graphic.
    items: HashMap<Graphic, &'a Id<Item>>,
}

impl<'a> ScrollRecipes<'a> {
    /// `None` if the pack has no such recipe.
    pub(crate) fn of(pack: &'a Pack, graphics: &'a HashMap<String, Graphic>) -> Option<Self> {
        let inscribes =
            |it: &&Recipe| it.skills.first().is_some_and(|it| it.skill == Skill::Inscription);
        let recipes: Vec<&Recipe> = pack.recipes.iter().filter(inscribes).collect();
        let items = pack.items.iter().rev();
        let items = items.filter_map(|item| Some((*graphics.get(item.id.as_str())?, &item.id)));
        (!recipes.is_empty()).then(|| Self { pack, graphics, recipes, items: items.collect() })
    }

    /// The first recipe that makes a spell's scroll, or else the first that names the spell.
    pub(crate) fn for_spell(&self, prepared: &PreparedSpell) -> Option<ScrollRecipe> {
        let makes_scroll = |recipe: &&&Recipe| {
            let pair = prepared.scroll.as_ref().zip(recipe.makes.as_ref());
            pair.is_some_and(|(scroll, made)| scroll.matches(made, self.item(made).graphic))
        };
        let names_spell = |recipe: &&&Recipe| recipe.spell.as_ref() == Some(&prepared.spell.key);
        let all = || self.recipes.iter();
        let recipe = all().find(makes_scroll).or_else(|| all().find(names_spell))?;
        // Two lines for one material are counted together, or each could pass on the same stock.
        let mut materials: Vec<(Vec<Supply>, u32)> = Vec::new();
        for material in &recipe.resources {
            let (supplies, more) =
                (self.supplies(material, prepared), material.amount.unwrap_or(1));
            match materials.iter_mut().find(|(known, _)| *known == supplies) {
                Some((_, amount)) => *amount = amount.saturating_add(more),
                None => materials.push((supplies, more)),
            }
        }
        Some(ScrollRecipe {
            materials,
            skills: recipe.skills.clone(),
            needs_spell: recipe.spell.is_some(),
            mana: recipe.mana.unwrap_or(0).into(),
            makes: recipe.makes.clone()?,
            amount: recipe.amount.unwrap_or(1),
        })
    }

    fn item(&self, template: &Id<Item>) -> Supply {
        Supply {
            template: template.clone(),
            graphic: self.graphics.get(template.as_str()).copied(),
        }
    }

    fn supplies(&self, material: &Material, prepared: &PreparedSpell) -> Vec<Supply> {
        let group = material.resource.as_ref();
        let group = group.and_then(|id| self.pack.resources.iter().find(|it| it.id == *id));
        let items = material.item.iter().chain(group.iter().flat_map(|it| &it.items));
        let graphics = material.graphic.iter().chain(group.iter().flat_map(|it| &it.graphics));
        let by_graphic = graphics.map(|&graphic| {
            let mut own = prepared.reagents.iter().map(|(it, _)| it).chain([&prepared.blank]);
            let own = own.find(|it| it.graphic == Some(graphic)).map(|it| &it.template);
            let template = own.or(self.items.get(&graphic).copied()).cloned();
            let template = template.unwrap_or_else(|| Id::new(graphic.to_string()));
            Supply { template, graphic: Some(graphic) }
        });
        let mut supplies: Vec<Supply> = Vec::new();
        for supply in items.map(|item| self.item(item)).chain(by_graphic) {
            if !supplies.iter().any(|known| known.matches(&supply.template, supply.graphic)) {
                supplies.push(supply);
            }
        }
        supplies
    }
}

/// Tries a recipe as UOX3 does, and gives whether the scroll was written.
pub(super) fn follow(
    step: &mut Step<'_>,
    scribe: MobileId,
    spell: SpellId,
    prepared: &PreparedSpell,
    recipe: &ScrollRecipe,
) -> Done<bool> {
    if recipe.needs_spell {
        has_spell_to_copy(step, scribe, prepared)?;
    }
    let is_skilled = |it: &RecipeSkill| step.skill(Some(spell), scribe, it.skill) >= it.min;
    ensure(recipe.skills.iter().all(is_skilled), Refusal::Unskilled)?;
    let has_enough = |(supplies, amount): &(Vec<Supply>, u32)| {
        let carried = supplies.iter().map(|supply| u64::from(step.world.carried(scribe, supply)));
        carried.sum::<u64>() >= (*amount).into()
    };
    ensure(recipe.materials.iter().all(has_enough), Refusal::NoMaterials)?;
    ensure(step.mobile(scribe)?.mana.now >= recipe.mana, Refusal::NoMana)?;
    step.reveal_and_end_meditation(scribe);
    let rolled = recipe.skills.first();
    let written =
        rolled.is_none_or(|it| try_skill(step, Some(spell), scribe, it.skill, it.window()));
    for &(ref supplies, amount) in &recipe.materials {
        let most_wasted = (amount / 2).max(1).min(amount);
        let mut owed =
            if written { amount } else { step.state.dice.between(0, most_wasted.into()) as u32 };
        for supply in supplies {
            if let taken @ 1.. = owed.min(step.world.carried(scribe, supply)) {
                take(step, scribe, supply, taken);
                owed -= taken;
            }
        }
    }
    if written {
        step.pay(scribe, Pool::Mana, recipe.mana);
        let (template, amount) = (recipe.makes.clone(), recipe.amount);
        step.change(Change::Give { to: scribe, template, amount });
    }
    Ok(written)
}
