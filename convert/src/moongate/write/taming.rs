//! What can be tamed, and what pets eat, in Moongate's terms.

use foldhash::HashSet;
use spellwright_schema::{FoodList, Id, Kind, Number, Value};

use super::{Context, Draft, Root};
use crate::moongate::layout::RootKind;
use crate::moongate::limits::{CONTROL_SLOTS, FOODS, TAMING_SKILL};

pub(super) fn add(context: &Context<'_>, root: &mut Root) {
    let most = Number::from(*TAMING_SKILL.end());
    for (at, mobile) in context.mobiles.iter().enumerate() {
        let kept = mobile.legacy.get("taming").last();
        let can_appear = mobile.draw_from.is_none() && (!mobile.body.is_empty() || kept.is_some());
        let Some(skill) = mobile.skill_to_tame.filter(|skill| *skill <= most && can_appear) else {
            continue;
        };
        let mut to = Draft::default();
        to.set("template", context.reference_at(Kind::Mobile, at));
        to.decimal("min_skill", Some(skill), TAMING_SKILL);
        if kept.is_none() {
            to.whole("slots", mobile.control_slots.filter(|slots| *slots > 1), CONTROL_SLOTS);
        }
        if let Some(list) = &mobile.food {
            to.list("food", kinds_of_food(list, context).map(Value::of));
            if to.get("food").is_none() {
                to.lose("food", format!("{list} has none of Moongate's five foods: it eats meat"));
            }
        }
        to.restore_table(kept);
        let written = &context.pack.mobiles[at];
        let id = context.id_at(Kind::Mobile, at);
        if let Some(record) = root.add(RootKind::Taming, id, RootKind::Taming.path(""), written, to)
        {
            record.source = written.origin.span_of("skill_to_tame");
        }
    }

    // A shard's own lists are by graphic; Moongate's shipped file says what each food is.
    for list in context.pack.food_lists.iter().filter(|list| FOODS.contains(&list.id.as_str())) {
        let items =
            list.legacy.get("items").iter().filter_map(|id| context.item(&id.as_str().into()));
        let mut to = Draft::default();
        to.put("kind", Some(list.id.as_str()));
        to.list("items", items);
        if to.get("items").is_some() {
            root.add(RootKind::PetFood, &list.id, RootKind::PetFood.path(""), list, to);
        }
    }
}

/// Moongate's foods that a list is or includes.
fn kinds_of_food(list: &Id<FoodList>, context: &Context<'_>) -> impl Iterator<Item = &'static str> {
    let (mut waiting, mut seen) = (vec![list], HashSet::default());
    while let Some(id) = waiting.pop() {
        if seen.insert(id.as_str()) {
            waiting.extend(context.index.get(id).iter().flat_map(|list| &list.includes));
        }
    }
    let kind = |id| match id {
        "vegetables" => "fruit",
        "crops" | "hay" => "grain",
        id => id,
    };
    let eaten: HashSet<&str> = seen.into_iter().map(kind).collect();
    FOODS.iter().copied().filter(|food| eaten.contains(food)).collect::<Vec<_>>().into_iter()
}
