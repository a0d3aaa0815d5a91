//! Sorting a pack's recipes into Moongate's crafts, each a flat list of groups.

use foldhash::HashSet;
use spellwright_schema::{CraftMenu, Id, Recipe, Record, Skill, Value};

use super::Context;
use super::draft::kept_value;
use super::record::text;
use super::resources::identifier;
use crate::moongate::limits::{is_blank, is_same_word};
use crate::uox3::was_read_from_uox3;

/// A craft that Moongate's tool scripts open.
struct Shipped {
    id: &'static str,
    name: &'static str,
    skill: Skill,
    sound: u16,
    /// The menus that UOX3 opens for it, each with a name for the recipes that it has itself.
    menus: &'static [(&'static str, &'static str)],
}

const fn shipped(
    id: &'static str,
    name: &'static str,
    skill: Skill,
    sound: u16,
    menus: &'static [(&'static str, &'static str)],
) -> Shipped {
    Shipped { id, name, skill, sound, menus }
}

const OTHER: &str = "Other";

#[rustfmt::skip]
const SHIPPED: [Shipped; 9] = [
    shipped("blacksmithing", "Blacksmithing", Skill::Blacksmithy, 0x02A, &[("1", OTHER)]),
    shipped("carpentry", "Carpentry", Skill::Carpentry, 0x23D, &[("19", OTHER)]),
    shipped("tailoring", "Tailoring", Skill::Tailoring, 0x248, &[("39", OTHER)]),
    shipped("fletching", "Bowcraft and Fletching", Skill::BowcraftFletching, 0x055, &[("49", "Weapons"), ("51", OTHER)]),
    shipped("tinkering", "Tinkering", Skill::Tinkering, 0x23B, &[("59", OTHER)]),
    shipped("cartography", "Cartography", Skill::Cartography, 0x249, &[("80", "Maps")]),
    shipped("alchemy", "Alchemy", Skill::Alchemy, 0x242, &[("89", OTHER)]),
    shipped("cooking", "Cooking", Skill::Cooking, 0x057, &[("750", OTHER)]),
    shipped("inscription", "Inscription", Skill::Inscription, 0x249, &[]),
];

pub(super) struct Craft<'a> {
    pub(super) id: String,
    pub(super) name: String,
    pub(super) skill: Skill,
    pub(super) sound: Value,
    /// The menu or recipe that it is first known from.
    pub(super) source: &'a dyn Record,
    pub(super) groups: Vec<(String, Vec<&'a Recipe>)>,
}

impl<'a> Craft<'a> {
    /// Moongate's craft for a skill, or a new one named after it.
    pub(super) fn of_skill(skill: Skill, source: &'a dyn Record) -> Self {
        let shipped = SHIPPED.iter().find(|craft| craft.skill == skill);
        Self {
            id: shipped.map_or(skill.name(), |it| it.id).into(),
            name: shipped
                .map_or_else(|| capitalised(&skill.name().replace('_', " ")), |it| it.name.into()),
            skill,
            sound: Value::Hex(shipped.map_or(0, |it| it.sound)),
            source,
            groups: Vec::new(),
        }
    }

    /// The craft that a root's file was read as, or that a pack's own top menu stands for.
    fn of_menu(menu: &'a CraftMenu, groups: Vec<(String, Vec<&'a Recipe>)>) -> Option<Self> {
        let kept = |key| kept_value(menu.legacy.get(key).last()?);
        let stated = kept("skill");
        let stated = text(stated.as_ref())
            .and_then(|name| Skill::ALL.iter().find(|it| is_same_word(it.name(), name)));
        let first =
            || groups.iter().flat_map(|(_, recipes)| recipes).find_map(|it| it.skills.first());
        let mut craft = Self::of_skill(stated.copied().or_else(|| Some(first()?.skill))?, menu);
        if let Some(name) = text(kept("name").as_ref()) {
            (craft.id, craft.name) = (identifier(&menu.id), name.into());
            craft.sound = match kept("sound") {
                Some(Value::Number(it)) => {
                    u16::try_from(it.floor()).map_or(Value::Number(it), Value::Hex)
                }
                _ => Value::Hex(0),
            };
        }
        Some(Self { groups, ..craft })
    }
}

pub(super) fn capitalised(name: &str) -> String {
    let mut letters = name.trim().chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The pages with recipes that can be reached from a menu, depth first and each once.
fn groups<'a>(
    top: &'a CraftMenu,
    name: &str,
    seen: &mut HashSet<&'a str>,
    context: &Context<'a>,
) -> Vec<(String, Vec<&'a Recipe>)> {
    let (mut groups, mut waiting) = (Vec::new(), vec![(top, name)]);
    while let Some((menu, name)) = waiting.pop() {
        if menu.id != top.id && !seen.insert(&menu.id) {
            continue;
        }
        let recipes: Vec<_> = menu.recipes.iter().filter_map(|id| context.index.get(id)).collect();
        groups.extend((!recipes.is_empty()).then(|| (name.to_owned(), recipes)));
        let links = menu.links.iter().rev().filter_map(|id| context.index.get(id));
        waiting.extend(links.filter(|link| link.opens.as_ref() != Some(&top.id)).filter_map(
            |link| {
                let name = link.name.as_deref().filter(|name| !is_blank(name));
                Some((context.index.get(link.opens.as_ref()?)?, name.unwrap_or(OTHER)))
            },
        ));
    }
    groups
}

/// The pack's crafts. A recipe of a UOX3 shard that no tool's menu leads to is in none.
pub(super) fn crafts<'a>(context: &Context<'a>) -> Vec<Craft<'a>> {
    let pack = context.pack;
    let mut seen: HashSet<&str> =
        SHIPPED.iter().flat_map(|it| it.menus).map(|(id, _)| *id).collect();
    let mut crafts: Vec<Craft<'a>> = Vec::new();
    let mut join = |new: Craft<'a>| match crafts.iter_mut().find(|craft| craft.id == new.id) {
        Some(craft) => craft.groups.extend(new.groups),
        None => crafts.push(new),
    };
    for shipped in &SHIPPED {
        for (id, name) in shipped.menus {
            if let Some(menu) = context.index.get(&Id::<CraftMenu>::from(*id)) {
                join(Craft {
                    groups: groups(menu, name, &mut seen, context),
                    ..Craft::of_skill(shipped.skill, menu)
                });
            }
        }
    }
    let opened: HashSet<_> =
        pack.craft_links.iter().filter_map(|link| link.opens.as_ref()).collect();
    for menu in
        pack.craft_menus.iter().filter(|it| !was_read_from_uox3(*it) && !opened.contains(&it.id))
    {
        if seen.insert(&menu.id) {
            Craft::of_menu(menu, groups(menu, OTHER, &mut seen, context))
                .into_iter()
                .for_each(&mut join);
        }
    }
    let listed: HashSet<_> = pack.craft_menus.iter().flat_map(|menu| &menu.recipes).collect();
    let mut unlisted = std::collections::BTreeMap::<Skill, Vec<&Recipe>>::new();
    for recipe in
        pack.recipes.iter().filter(|it| !was_read_from_uox3(*it) && !listed.contains(&it.id))
    {
        recipe
            .skills
            .first()
            .into_iter()
            .for_each(|first| unlisted.entry(first.skill).or_default().push(recipe));
    }
    for (skill, recipes) in unlisted {
        join(Craft {
            groups: vec![(OTHER.into(), recipes.clone())],
            ..Craft::of_skill(skill, recipes[0])
        });
    }
    crafts
}
