//! A craft's file, and `[[resource]]`.

use spellwright_schema::internal::slug;
use spellwright_schema::{
    CraftLink, CraftMenu, Kind, Material, Number, Recipe, RecipeSkill, Resource, Skill,
};

use super::fields::{Fields, Node};
use super::file::FileReader;
use crate::moongate::limits::{ANY, CRAFT_SKILL, CRAFT_SKILL_MIN, NOT_NEGATIVE, POSITIVE};
use crate::moongate::names::UniqueNames;

pub(super) fn resource(from: &mut Fields<'_, '_>) -> Resource {
    let mut resource = Resource::default();
    from.require(&["id"]);
    resource.id = from.identifier("id").unwrap_or_default().as_str().into();
    from.require_entries("templates");
    resource.items = from.references("templates").unwrap_or_default();
    resource.legacy = from.rest();
    resource
}

/// A craft becomes a menu with a link to a further menu for each of its groups.
pub(super) fn craft<'i>(reader: &mut FileReader<'i>, document: Node<'i>) {
    let (mut skill, mut groups) = (None, Vec::new());
    let mut menu = reader.read(document, |from| {
        let mut menu = CraftMenu::default();
        from.require(&["id", "skill"]);
        from.preserve(&["name", "skill", "sound"]);
        menu.id = from.identifier("id").unwrap_or_default().as_str().into();
        from.label("name");
        from.whole::<i32>("sound", ANY);
        skill = from.skill("skill");
        from.require_entries("group");
        groups = from.nodes("group").unwrap_or_default();
        menu.legacy = from.rest();
        menu
    });
    let mut ids = UniqueNames::default();
    let mut id_for = |name: Option<&str>| {
        ids.take(&format!("{}.{}", menu.id, slug(name.unwrap_or_default())), '_')
    };
    let mut links = Vec::new();
    for group in groups {
        let mut recipes = Vec::new();
        let link = reader.read(group, |from| {
            let mut link = CraftLink::default();
            link.name = from.label("name");
            link.id = id_for(link.name.as_deref()).as_str().into();
            link.opens = Some(link.id.as_str().into());
            from.require_entries("recipe");
            recipes = from.nodes("recipe").unwrap_or_default();
            link.legacy = from.rest();
            link
        });
        let mut page = CraftMenu::default();
        (page.id, page.origin) = (link.id.as_str().into(), link.origin.clone());
        for node in recipes {
            let faults_before = reader.errors();
            let recipe = reader.read(node, |from| {
                let mut recipe = recipe(from, skill);
                recipe.id = id_for(recipe.name.as_deref()).as_str().into();
                recipe
            });
            // A menu that named a faulty recipe would be left out with it.
            page.recipes.extend((reader.errors() == faults_before).then(|| recipe.id.clone()));
            reader.add(recipe);
        }
        links.push(link.id.clone());
        reader.add(link);
        reader.add(page);
    }
    menu.links = links;
    reader.add(menu);
}

fn window(
    from: &mut Fields<'_, '_>,
    keys: [&'static str; 2],
    least: std::ops::RangeInclusive<i32>,
) -> [Number; 2] {
    let (min, max) = (from.decimal(keys[0], least), from.decimal(keys[1], CRAFT_SKILL));
    if min.zip(max).is_some_and(|(min, max)| min > max) {
        from.refuse(keys[1], format!("it is less than `{}`", keys[0]));
    }
    let min = min.unwrap_or_default();
    [min, max.unwrap_or_default().max(min)]
}

fn material(from: &mut Fields<'_, '_>) -> Option<Material> {
    let mut material = Material::default();
    material.amount = from.whole("amount", POSITIVE).filter(|amount| *amount != 1);
    let id = from.label("resource")?;
    match from.ids().find(Kind::Resource, &id) {
        Some(list) => material.resource = Some(list.into()),
        None => material.item = Some(from.follow_or_keep("resource", &id)?),
    }
    Some(material)
}

fn recipe(from: &mut Fields<'_, '_>, skill: Option<Skill>) -> Recipe {
    let mut recipe = Recipe::default();
    from.require(&["item"]);
    (recipe.name, recipe.makes) = (from.label("name"), from.reference("item"));
    let [min, max] = window(from, ["skill_min", "skill_max"], CRAFT_SKILL_MIN);
    recipe.skills.extend(skill.map(|skill| RecipeSkill { skill, min, max }));
    recipe.skills.extend(from.entries("skills", |from| {
        from.require(&["skill"]);
        let (skill, [min, max]) = (from.skill("skill"), window(from, ["min", "max"], CRAFT_SKILL));
        Some(RecipeSkill { skill: skill?, min, max })
    }));
    from.require_entries("resources");
    recipe.resources = from.entries("resources", material);
    (recipe.spell, recipe.mana) = (from.reference("spell"), from.whole("mana", NOT_NEGATIVE));
    recipe.legacy = from.rest();
    recipe
}
