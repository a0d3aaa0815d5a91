//! What UOX3's damage and mana formulas read of a spawned creature.

use spellwright_schema::{Mobile, Range, Resistances, Weather};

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

impl Venue<'_> {
    /// Does nothing for a pack that does not follow UOX3, whose dice then fall as they always have.
    pub(super) fn add_defenses(&self, actor: &mut Actor, template: &Mobile, dice: &mut Dice) {
        if !self.follows_uox3 {
            return;
        }
        let (body, bodies) = (actor.body(), &self.pack.bodies);
        let traits = actor.traits_mut();
        traits.human =
            (!bodies.is_empty()).then(|| bodies.iter().any(|it| it.body.0 == body && it.human));
        let own = rolled([&template.resistances, &template.resistance_bonus], dice);
        let race = template.race_id.map(|id| id.to_string());
        let race = race.and_then(|id| self.races.iter().find(|race| race.id == id.as_str()));
        let is_harmed_by = |weather| race.is_some_and(|race| race.harmed_by.contains(&weather));
        let weak_to = ByElement {
            fire: is_harmed_by(Weather::Heat),
            cold: is_harmed_by(Weather::Cold),
            poison: false,
            energy: is_harmed_by(Weather::Lightning),
        };
        traits.defenses = Some(Defenses { own, weak_to, ..Defenses::default() });
        let bonuses = [template.mana_regeneration, race.and_then(|race| race.mana_regeneration)];
        let numbers = [
            ("magic_resistance", race.and_then(|race| race.magic_resistance).unwrap_or_default()),
            ("mana_regeneration", bonuses.into_iter().flatten().map(i32::from).sum::<i32>().into()),
            ("spell_delay", i32::from(template.spell_delay.unwrap_or(0)).into()),
        ];
        traits.numbers.extend(numbers.map(|(name, value)| (name.into(), value)));
    }
}
