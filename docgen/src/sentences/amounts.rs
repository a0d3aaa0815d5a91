//! A formula as the figure that it comes to, where that is known before the cast.

use spellwright_schema::internal::{Property, Variable};
use spellwright_schema::{Formula, Number, Range, Role, Skill};

use super::{Line, Teller, formula, shown};
use crate::text::{Text, text};
use crate::words::{figure, long_time, percent};

/// Figures are given for the pair that `cast` and `simulate` start from: a caster with this much
/// of every skill, and a target with none, this many tiles away.
const MASTERY: Number = Number::whole(100);
const TILES: Number = Number::whole(2);

/// A variable's value, and what that takes for granted.
#[derive(Clone)]
pub(super) struct Known {
    pub(super) value: Number,
    pub(super) assumed: Vec<String>,
    pub(super) working: Vec<Text>,
}

impl Teller<'_> {
    fn known(&self, name: &str) -> Option<Known> {
        let (value, assumed) = match Variable::named(name) {
            Variable::Mobile(Role::Caster | Role::Sender, Property::Skill(_)) => {
                (MASTERY, Some(format!("{MASTERY} {}", formula::variable(name))))
            }
            Variable::Mobile(Role::Target, Property::Skill(Skill::ResistingSpells)) => {
                (Number::ZERO, Some("no Resisting Spells".into()))
            }
            Variable::Mobile(Role::Target, Property::Named(attribute))
                if attribute == "magic_resistance" =>
            {
                (Number::ZERO, None)
            }
            Variable::BaseDamage if !self.known.contains_key(name) => {
                (self.spell.base_damage.unwrap_or(0).into(), None)
            }
            Variable::DamageDelay if !self.known.contains_key(name) => {
                (self.spell.damage_delay.unwrap_or_default().to_number(), None)
            }
            Variable::StraightDistance => (TILES, Some(format!("{TILES} tiles"))),
            Variable::Circle => (i64::from(self.spell.circle?).into(), None),
            _ => return self.known.get(name).cloned(),
        };
        Some(Known { value, assumed: assumed.into_iter().collect(), working: Vec::new() })
    }

    /// What a formula comes to if the variables that are not known have this value.
    pub(super) fn supposing(&self, formula: &Formula, value: Option<i64>) -> Option<Range<Number>> {
        formula.bounds(|name| self.known(name).map(|known| known.value).or(value.map(Into::into)))
    }

    /// The one variable of a formula that is not known.
    pub(super) fn only_unknown<'f>(&self, formula: &'f Formula) -> Option<&'f str> {
        let mut unknown = formula.variables().filter(|name| self.known(name).is_none());
        unknown.next().filter(|_| unknown.next().is_none())
    }

    /// The share of a reaction's `amount` that a formula gives, if it is always the same share.
    pub(super) fn share_of_amount(&self, formula: &Formula) -> Option<f64> {
        self.only_unknown(formula).filter(|&name| name == "amount")?;
        let shares = [1, 7, 1_000_000].map(|amount| {
            let Range { low, high } = self.supposing(formula, Some(amount))?;
            low.checked_div(amount.into()).filter(|_| low == high)
        });
        shares[0].filter(|_| shares.iter().all(|share| *share == shares[0])).map(Number::to_f64)
    }
}

impl Line<'_, '_> {
    /// Notes the formula behind a figure, and what the figure assumes.
    pub(super) fn cite(&mut self, label: &str, formula: &Formula) {
        fn add_new<T: PartialEq>(list: &mut Vec<T>, more: Vec<T>) {
            for one in more {
                if !list.contains(&one) {
                    list.push(one);
                }
            }
        }
        let is_dice = formula.is_random() && !formula.as_str().contains("..");
        if formula.variables().len() > 0 || is_dice {
            self.working.push(text![label, ": ", shown(formula), "."]);
        }
        for known in formula.variables().filter_map(|name| self.teller.known(name)) {
            add_new(&mut self.assumed, known.assumed);
            add_new(&mut self.working, known.working);
        }
    }

    /// What a formula comes to, where skills alone decide that.
    pub(super) fn bounds(&mut self, label: &str, formula: &Formula) -> Option<Range<Number>> {
        self.teller.supposing(formula, None).inspect(|_| self.cite(label, formula))
    }

    /// Its figure; or both, if it turns on one yes or no: "2 (1 if the target resists)".
    fn said(
        &mut self,
        label: &str,
        formula: &Formula,
        words: impl Fn(Range<Number>) -> String,
    ) -> Option<Text> {
        if let Some(bounds) = self.bounds(label, formula) {
            return Some(words(bounds).into());
        }
        let condition = formula::yes_or_no(self.teller.only_unknown(formula)?, true)?;
        let [no, yes] = [0, 1].map(|truth| self.teller.supposing(formula, Some(truth)).map(&words));
        let both = format!("{} ({} if {condition})", no?, yes?);
        self.cite(label, formula);
        Some(both.into())
    }

    /// "35% as much", in a reaction to an amount.
    fn as_much(&mut self, label: &str, formula: &Formula) -> Option<Text> {
        let share = self.teller.share_of_amount(formula)?;
        self.cite(label, formula);
        Some(if share == 1.0 { "as much".into() } else { text![percent(share), " as much"] })
    }

    /// "10 to 16", or the formula if that is not known ahead.
    pub(super) fn amount(&mut self, label: &str, formula: &Formula) -> Text {
        let said = self.said(label, formula, between).or_else(|| self.as_much(label, formula));
        said.unwrap_or_else(|| shown(formula))
    }

    /// The same for what the engine rounds down.
    pub(super) fn whole(&mut self, label: &str, formula: &Formula) -> Text {
        let floored = |bounds: Range<Number>| between(bounds.map(|end| end.floor().into()));
        let said = self.said(label, formula, floored).or_else(|| self.as_much(label, formula));
        said.unwrap_or_else(|| shown(formula))
    }

    /// "2 minutes", "80 to 119 seconds".
    pub(super) fn time(&mut self, formula: &Formula) -> Text {
        let is_minutes = |end: Number| end.floor() >= 300 && end.floor() % 60 == 0;
        let words = |bounds: Range<Number>| match bounds {
            Range { low, high } if low == high => long_time(low),
            Range { low, high } if is_minutes(low) && is_minutes(high) => {
                format!("{} to {} minutes", low.floor() / 60, high.floor() / 60)
            }
            _ => between(bounds) + " seconds",
        };
        self.said("Seconds", formula, words).unwrap_or_else(|| shown(formula) + " seconds")
    }

    /// " for 2 minutes", or nothing.
    pub(super) fn lasting(&mut self, lasts: Option<&Formula>) -> Text {
        lasts.map(|lasts| text![" for ", self.time(lasts)]).into()
    }
}

pub(super) fn between(Range { low, high }: Range<Number>) -> String {
    if low == high { figure(low) } else { format!("{} to {}", figure(low), figure(high)) }
}
