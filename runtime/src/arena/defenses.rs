//! What UOX3's damage and mana formulas read of a spawned creature.

use spellwright_schema::{Mobile, Range, Resistances};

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
        traits.defenses = Some(Defenses { own, ..Defenses::default() });
        let numbers = [
            ("mana_regeneration", i32::from(template.mana_regeneration.unwrap_or(0)).into()),
            ("spell_delay", i32::from(template.spell_delay.unwrap_or(0)).into()),
        ];
        traits.numbers.extend(numbers.map(|(name, value)| (name.into(), value)));
    }
}
