//! Crafts in Moongate's terms.

use std::mem::take;

use foldhash::HashSet;
use spellwright_schema::{
    Kind, Material, Number, Recipe, RecipeSkill, Record, Skill, Spell, Value,
};

use super::craft_menus::{self, Craft, capitalised};
use super::resources::{BLANK_SCROLL, BOTTLE, Resources};
use super::spells::key_in_root;
use super::{Context, Draft, Root, paths};
use crate::moongate::layout::RootKind;
use crate::moongate::limits::{CRAFT_SKILL, CRAFT_SKILL_MIN, POSITIVE, is_blank};
use crate::moongate::names::UniqueNames;
use crate::uox3::was_read_from_uox3;

/// Moongate's Inscription, by circle: the group, the least skill in tenths, and the mana.
#[rustfmt::skip]
const CIRCLES: [(&str, i32, u16); 8] = [
    ("First Circle", -250, 4), ("Second Circle", -108, 6), ("Third Circle", 35, 9),
    ("Fourth Circle", 178, 11), ("Fifth Circle", 321, 14), ("Sixth Circle", 464, 20),
    ("Seventh Circle", 607, 40), ("Eighth Circle", 750, 50),
];
/// The tenths of skill above the least from which a scroll is certain.
const SCROLL_WINDOW: i32 = 500;

struct Writer<'w, 'a> {
    context: &'w Context<'a>,
    root: &'w mut Root,
    resources: Resources,
    /// The spells that the root has.
    spells: &'w [&'a Spell],
}

pub(super) fn add<'a>(spells: &[&'a Spell], context: &Context<'a>, root: &mut Root) {
    let resources = Resources::add(context, root);
    let mut writer = Writer { context, root, resources, spells };
    let mut crafts = craft_menus::crafts(context);
    let scrolls = writer.scroll_recipes();
    let has_inscription = crafts.iter().any(|craft| craft.skill == Skill::Inscription);
    let shards = context.pack.recipes.iter().find(|recipe| was_read_from_uox3(*recipe));
    let mut scribed = HashSet::default();
    if let Some(source) = shards.filter(|_| !has_inscription) {
        let groups = CIRCLES
            .iter()
            .zip(&scrolls)
            .map(|((name, ..), recipes)| ((*name).to_owned(), recipes.iter().collect()));
        crafts.push(Craft {
            groups: groups.collect(),
            ..Craft::of_skill(Skill::Inscription, source)
        });
        scribed.extend(scrolls.iter().flatten().filter_map(|recipe| recipe.makes.as_ref()));
    }
    let listed: HashSet<&str> = crafts
        .iter()
        .flat_map(|it| &it.groups)
        .flat_map(|(_, it)| it)
        .map(|it| it.id.as_str())
        .collect();
    for recipe in context.pack.recipes.iter().filter(|recipe| !listed.contains(recipe.id.as_str()))
    {
        let is_scroll = recipe.makes.as_ref().is_some_and(|item| scribed.contains(item));
        let why = if is_scroll {
            "Moongate's own rule for scrolls is used"
        } else {
            "no tool's menu leads to it"
        };
        writer.root.leave_out(recipe, why);
    }
    crafts.iter().for_each(|craft| writer.craft(craft));
}

impl Writer<'_, '_> {
    /// For each circle, a recipe for the scroll of each spell, by Moongate's rule.
    fn scroll_recipes(&self) -> [Vec<Recipe>; 8] {
        let mut circles: [Vec<Recipe>; 8] = Default::default();
        for spell in self.spells.iter().filter(|spell| spell.is_enabled()) {
            let Some(circle) = spell.circle.and_then(|it| usize::from(it).checked_sub(1)) else {
                continue;
            };
            let Some(&(_, least, mana)) = CIRCLES.get(circle) else { continue };
            let mut recipe = Recipe::default();
            (recipe.id, recipe.name) =
                (format!("{}_scroll", spell.key).as_str().into(), Some(spell.title().into()));
            (recipe.makes, recipe.spell, recipe.mana) =
                (spell.scroll.clone(), Some(spell.key.clone()), Some(mana));
            let [min, max] = [least, least + SCROLL_WINDOW].map(Number::tenths);
            recipe.skills.push(RecipeSkill { skill: Skill::Inscription, min, max });
            let reagents = spell.reagents.iter().map(|reagent| {
                let item =
                    self.context.item_position(&reagent.template).map(|at| &self.context.items[at]);
                (item.and_then(|item| item.item_id.first().copied()), reagent.amount)
            });
            for (graphic, amount) in reagents.chain([(Some(BLANK_SCROLL), 1)]) {
                let mut material = Material::default();
                (material.graphic, material.amount) = (graphic, Some(amount));
                recipe.resources.push(material);
            }
            circles[circle].push(recipe);
        }
        circles
    }

    fn craft(&mut self, craft: &Craft<'_>) {
        let (mut to, mut names) = (Draft::default(), UniqueNames::default());
        to.put("id", Some(&craft.id));
        to.put("name", Some(&craft.name));
        to.put("skill", Some(craft.skill));
        to.set("sound", craft.sound.clone());
        let mut groups = Vec::new();
        for (name, recipes) in &craft.groups {
            let mut written = Vec::new();
            for &recipe in recipes {
                match self.recipe(recipe, craft, &mut names) {
                    Ok(draft) => written.push(self.root.take_losses(recipe, draft)),
                    Err(why) => self.root.leave_out(recipe, why),
                }
            }
            if !written.is_empty() {
                groups.push(Value::Table(vec![
                    ("name".into(), Value::of(name)),
                    ("recipe".into(), Value::List(written)),
                ]));
            }
        }
        to.list("group", groups);
        if to.get("group").is_some() {
            let is_a_roots = craft.source.kind() == Kind::CraftMenu;
            let path = paths::original(RootKind::Craft, craft.source).filter(|_| is_a_roots);
            let path = path.unwrap_or_else(|| paths::named(RootKind::Craft, &craft.id));
            self.root.add(RootKind::Craft, &craft.id, path, craft.source, to);
        }
    }

    fn recipe(
        &mut self,
        whole: &Recipe,
        craft: &Craft<'_>,
        names: &mut UniqueNames,
    ) -> Result<Draft, &'static str> {
        let (mut to, mut recipe, is_from_uox3) =
            (Draft::default(), whole.clone(), was_read_from_uox3(whole));
        let item = recipe
            .makes
            .take()
            .and_then(|item| self.context.item(&item))
            .ok_or("it makes nothing")?;
        let mut skills_named = recipe.skills.iter().map(|it| it.skill).chain([craft.skill]);
        if skills_named.any(Skill::is_declared) {
            return Err("Moongate lacks its skill");
        }
        if recipe.amount.take().is_some_and(|amount| amount > 1) {
            return Err("Moongate makes one at a time");
        }
        let mut materials = take(&mut recipe.resources);
        materials.retain(|material| material.amount != Some(0));
        let mut lines = Vec::new();
        for material in &materials {
            let resource = self.resources.of_material(material, self.context, self.root);
            lines.push((
                resource.ok_or("no item is one of its materials")?,
                material.amount.unwrap_or(1),
            ));
            if let Some(hue) = material.hue.filter(|hue| hue.0 != 0) {
                to.lose("resources", format!("hue {hue}: the undyed material is taken"));
            }
        }
        // UOX3's script takes the bottle.
        if is_from_uox3 && craft.skill == Skill::Alchemy {
            let bottle = self.resources.of_graphic(BOTTLE, self.context, self.root);
            let bottle =
                bottle.filter(|bottle| lines.iter().all(|(resource, _)| resource != bottle));
            lines.extend(bottle.map(|bottle| (bottle, 1)));
        }
        if lines.is_empty() {
            return Err("it takes no material");
        }

        let name = recipe
            .name
            .take()
            .filter(|name| !is_blank(name))
            .unwrap_or_else(|| recipe.id.to_string());
        to.put(
            "name",
            Some(if is_from_uox3 { names.take(&capitalised(&name), ' ') } else { name }),
        );
        to.set("item", item);
        skills(&mut to, take(&mut recipe.skills), craft.skill);
        to.tables(
            "resources",
            lines.into_iter().map(|(resource, amount)| {
                let mut line = Draft::default();
                line.set("resource", resource);
                line.whole("amount", Some(amount), POSITIVE);
                line
            }),
        );
        let key = recipe.spell.as_deref().map(|key| key.rsplit(':').next().unwrap_or(key));
        if let Some(spell) = self.spells.iter().find(|spell| key == Some(&spell.key)) {
            to.set("spell", Value::Id(Kind::Spell, key_in_root(spell, self.context).into()));
            recipe.spell = None;
        }
        to.put("mana", recipe.mana.take());
        // Moongate's menu shows the item itself, and a craft has one sound.
        (recipe.graphic, recipe.hue, recipe.sound) = (None, None, None);
        let kept = take(&mut recipe.legacy);
        to.lose_rest(&recipe.to_value(), &kept);
        Ok(to)
    }
}

/// The window of the craft's own skill, and the other skills that a recipe needs.
fn skills(to: &mut Draft, mut skills: Vec<RecipeSkill>, own: Skill) {
    let main = skills.iter().position(|it| it.skill == own).or((!skills.is_empty()).then_some(0));
    let main = main.map(|at| skills.remove(at));
    if let Some(other) = main.filter(|main| main.skill != own) {
        to.lose("skills", format!("{}: the craft's own {own} is rolled", other.skill));
    }
    let (min, max) = main.map_or(Default::default(), |it| (it.min, it.max.max(it.min)));
    to.decimal("skill_min", Some(min), CRAFT_SKILL_MIN);
    to.decimal("skill_max", Some(max), CRAFT_SKILL);
    to.tables(
        "skills",
        skills.into_iter().map(|RecipeSkill { skill, min, max }| {
            let mut other = Draft::default();
            other.put("skill", Some(skill));
            other.decimal("min", Some(min), CRAFT_SKILL);
            other.decimal("max", Some(max.max(min)), CRAFT_SKILL);
            other
        }),
    );
}
