//! Going through effects that hold effects.

use std::sync::Arc;

use super::{
    Action, Area, Chain, Channel, Disguise, Effect, Effects, Field, React, Repeat, Status, Summon,
};
use crate::{Formula, Spell};

/// The pattern of every action that holds one list of effects.
macro_rules! holding {
    ($effects:ident) => {
        Action::Area(Area { effects: $effects, .. })
            | Action::Chain(Chain { effects: $effects, .. })
            | Action::Channel(Channel { effects: $effects, .. })
            | Action::Delay { effects: $effects, .. }
            | Action::Disguise(Disguise { effects: $effects, .. })
            | Action::Field(Field { effects: $effects, .. })
            | Action::Group { effects: $effects }
            | Action::React(React { effects: $effects, .. })
            | Action::Repeat(Repeat { effects: $effects, .. })
            | Action::Resurrect { effects: $effects }
            | Action::Status(Status { effects: $effects, .. })
            | Action::Summon(Summon { effects: $effects, .. })
    };
}

/// The pattern of every action that holds no effects.
macro_rules! leaf {
    () => {
        Action::Adjust { .. }
            | Action::Cast { .. }
            | Action::Consume {}
            | Action::Create { .. }
            | Action::Cure { .. }
            | Action::Damage(_)
            | Action::Dispel {}
            | Action::Disturb {}
            | Action::Drain(_)
            | Action::End { .. }
            | Action::Event { .. }
            | Action::Gate { .. }
            | Action::Heal(_)
            | Action::Hide { .. }
            | Action::Let { .. }
            | Action::Lock { .. }
            | Action::Check { .. }
            | Action::Mark {}
            | Action::Message { .. }
            | Action::Modify(_)
            | Action::Paralyze { .. }
            | Action::Poison { .. }
            | Action::Push { .. }
            | Action::Reflect { .. }
            | Action::Report { .. }
            | Action::Resist(_)
            | Action::Reveal {}
            | Action::Teleport { .. }
            | Action::Trap { .. }
            | Action::Unlock {}
            | Action::Use {}
    };
}

impl Action {
    /// Whether the effects inside it run on mobiles that it finds or answers, and not simply on
    /// its own target.
    pub(crate) fn has_own_targets(&self) -> bool {
        matches!(
            self,
            Self::Area(_)
                | Self::Chain(_)
                | Self::Field(_)
                | Self::React(_)
                | Self::Resurrect { .. }
                | Self::Summon(_)
        )
    }
}

impl Effect {
    /// The lists of effects directly inside it, each with its dotted path below this effect.
    #[doc(hidden)]
    pub fn lists(&self) -> Vec<(String, &[Effect])> {
        match &self.action {
            holding!(effects) => vec![("effect".into(), effects)],
            Action::Choose { options } => (options.iter().enumerate())
                .map(|(index, option)| (format!("option.{index}.effect"), &*option.effects))
                .collect(),
            leaf!() => Vec::new(),
        }
    }

    fn lists_mut(&mut self) -> Vec<&mut Effects> {
        match &mut self.action {
            holding!(effects) => vec![effects],
            Action::Choose { options } => options.iter_mut().map(|it| &mut it.effects).collect(),
            leaf!() => Vec::new(),
        }
    }
}

/// Every effect of a list at any depth, outer before inner, with its path below `effect`.
pub(crate) fn all_effects(effects: &[Effect]) -> Vec<(String, &Effect)> {
    let mut found = Vec::new();
    collect("effect", effects, &mut found);
    found
}

impl Spell {
    /// Every effect at any depth, outer before inner, with a path such as `effect.1.effect.0`.
    pub fn all_effects(&self) -> Vec<(String, &Effect)> {
        all_effects(&self.effects)
    }

    /// The first answer that `find` gives for an effect at any depth, outer before inner.
    #[doc(hidden)]
    pub fn find_effect<'a, T>(&'a self, find: impl Fn(&'a Effect) -> Option<T>) -> Option<T> {
        find_in(&self.effects, &find)
    }

    /// Whether any action at any depth is such a one.
    #[doc(hidden)]
    pub fn does(&self, is_such: impl Fn(&Action) -> bool) -> bool {
        self.find_effect(|effect| is_such(&effect.action).then_some(())).is_some()
    }

    /// Changes every effect at any depth, outer before inner.
    #[doc(hidden)]
    pub fn for_each_effect_mut(&mut self, mut change: impl FnMut(&mut Effect)) {
        change_all(&mut self.effects, &mut change);
    }

    /// The `amount` of its first damage or heal: the roll before any scaling.
    #[doc(hidden)]
    pub fn base_roll(&self) -> Option<&Formula> {
        self.find_effect(|effect| match &effect.action {
            Action::Damage(damage) => Some(&damage.amount),
            Action::Heal(heal) => Some(&heal.amount),
            _ => None,
        })
    }
}

fn collect<'a>(list: &str, effects: &'a [Effect], found: &mut Vec<(String, &'a Effect)>) {
    for (index, effect) in effects.iter().enumerate() {
        found.push((format!("{list}.{index}"), effect));
        for (below, inner) in effect.lists() {
            collect(&format!("{list}.{index}.{below}"), inner, found);
        }
    }
}

fn find_in<'a, T>(effects: &'a [Effect], find: &impl Fn(&'a Effect) -> Option<T>) -> Option<T> {
    effects.iter().find_map(|effect| {
        find(effect).or_else(|| match &effect.action {
            holding!(effects) => find_in(effects, find),
            Action::Choose { options } => options.iter().find_map(|it| find_in(&it.effects, find)),
            leaf!() => None,
        })
    })
}

fn change_all(effects: &mut [Effect], change: &mut impl FnMut(&mut Effect)) {
    for effect in effects {
        change(effect);
        effect.lists_mut().into_iter().for_each(|inner| change_all(Arc::make_mut(inner), change));
    }
}
