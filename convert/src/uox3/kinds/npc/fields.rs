//! The fields of an NPC that a tag does not simply set.

use spellwright_schema::{Ai, Equipment, Hue, Item, Mobile, Number, Range};

use super::{COLOR, COLORLIST, COLORMATCHHAIR, EQUIPITEM, Field, HAIRCOLOR};
use crate::uox3::kinds::prelude::*;
use crate::uox3::table::{IGNORED, Line, in_parts, tenths};

const LAST_CIRCLE: i64 = 8;

/// In a pack a fixed name wins over a list of names; in UOX3 the later line would.
pub(super) fn has_name(npc: &Mobile) -> bool {
    npc.name.is_some()
}

pub(super) fn body() -> Field {
    Field::read(|npc, value| Codec::read(value).map(|body| npc.body = body))
        .write(|npc, context| npc.body.write(context))
}

/// The server skips a dexterity that starts at 0.
pub(super) fn dexterity() -> Field {
    Field::read(|npc, value| {
        value.range().filter(|roll| roll.low != 0).map(|roll| npc.dexterity = Some(roll))
    })
    .write(|npc, context| npc.dexterity?.write(context))
}

/// Makes one range of the two ends of its damage, once both are known.
pub(super) fn join_damage(npc: &mut Mobile) {
    let low = npc.damage_min.or(npc.damage.map(|roll| roll.low));
    let high = npc.damage_max.or(npc.damage.map(|roll| roll.high));
    if let Some((low, high)) = low.zip(high).filter(|(low, high)| (0..=*high).contains(low)) {
        (npc.damage, npc.damage_min, npc.damage_max) = (Some(Range::new(low, high)), None, None);
    }
}

/// A range in the pack that is one number in UOX3.
pub(super) fn fixed(
    get: fn(&Mobile) -> Option<Range>,
    get_mut: fn(&mut Mobile) -> &mut Option<Range>,
) -> Field {
    Field::read(move |npc, value| i32::read(value).map(|it| *get_mut(npc) = Some(Range::fixed(it))))
        .write(move |npc, _| get(npc).map(|roll| roll.low.midpoint(roll.high).to_string()))
}

pub(super) fn skill_needed(
    get: fn(&Mobile) -> Option<Number>,
    get_mut: fn(&mut Mobile) -> &mut Option<Number>,
) -> Field {
    Field::set(move |npc, value| *get_mut(npc) = Some(tenths(value.number())))
        .write(move |npc, _| Some(in_parts(get(npc)?, 10).to_string()))
}

pub(super) fn calming() -> Field {
    Field::set(|npc, value| {
        let [skill, gain] = value.pair();
        (npc.skill_to_calm, npc.calm_break_gain) = (Some(tenths(skill)), gain.try_into().ok());
    })
    .write(|npc, _| {
        Some(format!("{} {}", in_parts(npc.skill_to_calm?, 10), npc.calm_break_gain.unwrap_or(0)))
    })
}

pub(super) fn spell_tier() -> Field {
    Field::set(|npc, value| {
        let tier = value.number();
        value.lossy_if(!(0..=LAST_CIRCLE).contains(&tier));
        npc.spell_circles = tier.clamp(0, LAST_CIRCLE).try_into().ok();
    })
    .write(|npc, _| npc.spell_circles.map(|circles| circles.to_string()))
}

/// `NPCAI`. An edited `script_id` wins over the behaviour that was read with it.
pub(super) fn behaviour() -> Field {
    Field::read(|npc, value| {
        let ai = Ai::read(value)?;
        npc.script_id = ai.script_id().map(Into::into);
        // The script alone says it, unless several behaviours share that script.
        npc.ai = Some(ai).filter(|_| ai.script_id().and_then(Ai::of_script) != Some(ai));
        Some(())
    })
    .write(|npc, context| {
        let of_script = npc.script_id.as_deref().and_then(|script| {
            npc.ai.filter(|ai| ai.script_id() == Some(script)).or_else(|| Ai::of_script(script))
        });
        of_script.or(npc.ai)?.write(context)
    })
}

pub(super) fn equipment() -> Field {
    Field::read(|npc, value| {
        let mut worn = Equipment::default();
        worn.items = value.reference::<Item>()?.into();
        npc.equipment.push(worn);
        Some(())
    })
    .write_lines(|npc, _, context| {
        npc.equipment.iter().flat_map(|worn| write_worn(worn, context)).collect()
    })
}

/// A tag that dyes the last item made, which has a field only if that item is worn. A list that
/// is missing gives hue 0.
pub(super) fn dye(tag: TagName) -> Field {
    Field::read(move |npc, value| {
        let is_worn = |(made_by, item): (TagName, TagValue<'_>)| {
            made_by == EQUIPITEM && item.reference::<Item>().is_some()
        };
        if !value.latest_remembered().is_some_and(is_worn) {
            return value.ignore();
        }
        let worn = npc.equipment.last_mut()?;
        (worn.hue, worn.hue_list) = (None, None);
        match (tag, value.reference()) {
            (COLOR, _) => worn.hue = Codec::read(value),
            (COLORMATCHHAIR, _) => worn.matches_hair = true,
            (COLORLIST, Some(list)) => worn.hue_list = Some(list),
            (_, Some(list)) => (worn.hair_hue_list, worn.matches_hair) = (Some(list), false),
            (_, None) => {
                worn.hue = Some(Range::fixed(Hue(0)));
                npc.legacy.push(IGNORED, format!("{tag}={}", value.text));
            }
        }
        Some(())
    })
}

fn write_worn(worn: &Equipment, context: Context<'_>) -> Vec<Line> {
    let Some(item) = worn.items.first().and_then(|item| item.write(context)) else {
        return Vec::new();
    };
    let values = [
        (EQUIPITEM, Some(item)),
        (HAIRCOLOR, worn.hair_hue_list.as_ref().and_then(|list| list.write(context))),
        (COLORMATCHHAIR, worn.matches_hair.then(String::new)),
        (COLORLIST, worn.hue_list.as_ref().and_then(|list| list.write(context))),
        (COLOR, worn.hue.and_then(|hue| hue.write(context))),
    ];
    values.into_iter().filter_map(|(tag, value)| Some((tag, value?))).collect()
}
