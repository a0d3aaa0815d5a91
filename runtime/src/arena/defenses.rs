//! What UOX3's damage and mana formulas read of a spawned creature.

use std::borrow::Cow;

use spellwright_schema::{BodyPart, Item, Mobile, Range, Resistances};

use super::Venue;
use super::ground::Actor;
use crate::dice::Dice;
use crate::{ByElement, Defenses};

/// Each resistance with its bonus, rolled.
fn rolled(parts: [&Resistances; 2], dice: &mut Dice) -> ByElement<i32> {
    let mut sum = |of: fn(&Resistances) -> Option<Range>| {
        let rolls =
            parts.into_iter().filter_map(of).map(|it| dice.between(it.low.into(), it.high.into()));
        i32::try_from(rolls.sum::<i64>()).unwrap_or(i32::MAX)
    };
    ByElement {
        fire: sum(|it| it.fire),
        cold: sum(|it| it.cold),
        poison: sum(|it| it.poison),
        energy: sum(|it| it.energy),
    }
}

/// The part of the body that an item protects, by its layer.
fn covered_by(item: &Item) -> Option<BodyPart> {
    Some(match item.layer?.name()? {
        "shirt" | "inner_torso" | "middle_torso" | "outer_torso" | "cloak" => BodyPart::Torso,
        "arms" => BodyPart::Arms,
        "helm" => BodyPart::Head,
        "shoes" | "pants" | "waist" | "inner_legs" | "outer_legs" => BodyPart::Legs,
        "neck" => BodyPart::Neck,
        "gloves" => BodyPart::Hands,
        _ => return None,
    })
}

/// For each part of the body and each element, the resistance of the best piece worn there.
fn best_worn(worn: &[Cow<'_, Item>], dice: &mut Dice) -> [ByElement<i32>; 6] {
    let mut parts = [ByElement::all(0); 6];
    for (part, item) in worn.iter().filter_map(|item| Some((covered_by(item)?, item))) {
        let piece = rolled([&item.resistances, &item.resistance_bonus], dice);
        let best = &mut parts[part as usize];
        *best = ByElement {
            fire: piece.fire.max(best.fire),
            cold: piece.cold.max(best.cold),
            poison: piece.poison.max(best.poison),
            energy: piece.energy.max(best.energy),
        };
    }
    parts
}

impl Venue<'_> {
    /// Does nothing for a pack that does not follow UOX3, whose dice then fall as they always have.
    pub(super) fn add_defenses(
        &self,
        actor: &mut Actor,
        template: &Mobile,
        worn: &[Cow<'_, Item>],
        dice: &mut Dice,
    ) {
        if !self.follows_uox3 {
            return;
        }
        let (body, bodies) = (actor.body(), &self.pack.bodies);
        let traits = actor.traits_mut();
        traits.human =
            (!bodies.is_empty()).then(|| bodies.iter().any(|it| it.body.0 == body && it.human));
        let own = rolled([&template.resistances, &template.resistance_bonus], dice);
        traits.defenses =
            Some(Defenses { own, worn: best_worn(worn, dice), ..Defenses::default() });
        let bonuses =
            worn.iter().map(|item| item.mana_regeneration).chain([template.mana_regeneration]);
        let numbers = [
            ("mana_regeneration", bonuses.flatten().map(i64::from).sum::<i64>().into()),
            ("spell_delay", i32::from(template.spell_delay.unwrap_or(0)).into()),
        ];
        traits.numbers.extend(numbers.map(|(name, value)| (name.into(), value)));
    }
}
