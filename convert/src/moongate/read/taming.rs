//! `[[creature]]` and `[[food]]`: what can be tamed, and what pets eat.

use foldhash::HashMap;
use spellwright_schema::{Diagnostic, FoodList, Id, Item, Mobile, Pack, Templates};

use super::fields::Fields;
use crate::moongate::limits::{CONTROL_SLOTS, FOODS, TAMING_SKILL};
use crate::moongate::rules::value;

/// A skill that no player reaches, which is how a pack says that an heir cannot be tamed.
const OUT_OF_REACH: i32 = 200;

/// A creature's entry, as the fields that it adds to its mobile.
pub(super) fn creature(from: &mut Fields<'_, '_>) -> Mobile {
    let mut tamed = Mobile::default();
    from.require(&["template"]);
    tamed.id = from.reference("template").unwrap_or_default();
    tamed.skill_to_tame = from.decimal("min_skill", TAMING_SKILL).or(Some(0.into()));
    let kept = toml::Value::Table(from.peek(&["slots", "food"]));
    from.whole::<i32>("slots", CONTROL_SLOTS);
    for food in from.get::<Vec<String>>("food").unwrap_or_default() {
        from.word_in("food", &food, FOODS);
    }
    from.rest();
    tamed.legacy.push("taming", kept.to_string());
    tamed
}

pub(super) fn food(from: &mut Fields<'_, '_>) -> FoodList {
    let mut list = FoodList::default();
    from.require(&["kind"]);
    list.id = from.word("kind", FOODS).unwrap_or_default();
    let items: Vec<Id<Item>> = from.references("items").unwrap_or_default();
    // A pack knows foods by graphic, and a root by template.
    items.iter().for_each(|item| from.keep("items", item));
    list.legacy = from.rest();
    list
}

/// Gives each listed mobile its taming, and each food its graphics.
pub(super) fn settle(pack: &mut Pack, creatures: &[Mobile]) -> Vec<Diagnostic> {
    let (mut by_id, mut faults) = (HashMap::default(), Vec::new());
    for creature in creatures.iter().filter(|creature| !creature.id.is_empty()) {
        if by_id.insert(&creature.id, creature).is_some() {
            let message = format!("`template`: `{}` is listed twice", creature.id);
            let fault = value::RULE.at(creature.origin.span_of("template"), message);
            faults.push(fault.help("remove one of the two"));
        }
    }
    for mobile in &mut pack.mobiles {
        if let Some(creature) = by_id.get(&mobile.id) {
            mobile.skill_to_tame = creature.skill_to_tame;
            creature.legacy.iter().for_each(|(tag, text)| mobile.legacy.push(tag, text));
            if let Some(at) = creature.origin.span_of("min_skill") {
                mobile.origin.mark("skill_to_tame", at);
            }
        } else if mobile.base_id.as_ref().is_some_and(|base| by_id.contains_key(base)) {
            mobile.skill_to_tame = Some(OUT_OF_REACH.into());
        }
    }
    if !pack.food_lists.is_empty() {
        let graphics = Templates::new(&pack.items).written(|item| item.item_id.first().copied());
        let graphics: HashMap<_, _> =
            pack.items.iter().map(|item| item.id.as_str()).zip(graphics).collect();
        for list in &mut pack.food_lists {
            let items = list.legacy.get("items").iter();
            list.graphics =
                items.filter_map(|id| Some(graphics.get(id.as_str())?.as_ref()?.0)).collect();
        }
    }
    faults
}
