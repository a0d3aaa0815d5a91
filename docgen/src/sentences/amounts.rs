//! What a formula comes to: a figure where that is known before the cast, and otherwise words.

use spellwright_schema::internal::{Property, Variable};
use spellwright_schema::{Formula, Number, Range, Role, Skill};

use super::phrase::phrase;
use super::{Line, Teller, formula};
use crate::text::{Text, text};
use crate::words::{figure, long_time, percent, title_case};

/// Figures are given for the pair that `cast` and `simulate` start from: a caster with this much
/// of every skill, and a target with none, this many tiles away.
const MASTERY: Number = Number::whole(100);
const TILES: Number = Number::whole(2);
/// A formula that is too long to say is shown by what it gives at these instead.
const OTHER_SKILL: Number = Number::whole(50);
const OTHER_TILES: Number = Number::whole(6);

/// A variable's value, and what that takes for granted.
#[derive(Clone)]
pub(super) struct Known {
    value: Number,
    assumed: Vec<Assumption>,
}

#[derive(Clone)]
struct Assumption {
    /// "100 Magery".
    usual: String,
    /// "50 Magery".
    other: String,
    /// The variable's value in the other case.
    value: Option<Number>,
}

impl Known {
    fn plainly(value: Number) -> Self {
        Self { value, assumed: Vec::new() }
    }

    fn assuming(value: Number, other: Number, words: impl Fn(Number) -> String) -> Self {
        let assumption =
            Assumption { usual: words(value), other: words(other), value: Some(other) };
        Self { value, assumed: vec![assumption] }
    }
}

/// An amount, as well as it can be said.
pub(super) enum Amount {
    /// "10 to 16", "35% as much".
    Figure(String),
    /// "half of the target's hits".
    Phrase(String),
    /// What it depends on: "the target's strength and the target's dexterity".
    Depends(String),
}

impl Amount {
    /// "5 mana", "mana equal to …". `with_unit` puts the unit after a figure.
    pub(super) fn of(self, with_unit: impl Fn(Text) -> Text) -> Text {
        let unit = || with_unit(Text::default()).to_string().trim_start().to_owned();
        match self {
            Self::Figure(figure) => with_unit(figure.into()),
            Self::Phrase(words) => text![unit(), " equal to ", words],
            Self::Depends(what) => text![unit(), " depending on ", what],
        }
    }

    fn alone(self) -> Text {
        match self {
            Self::Figure(words) | Self::Phrase(words) => words.into(),
            Self::Depends(what) => text!["an amount that depends on ", what],
        }
    }
}

type Words<'w> = &'w dyn Fn(Range<Number>) -> String;

impl Teller<'_> {
    fn known(&self, name: &str) -> Option<Known> {
        let skill = |value: Number| {
            let skill = title_case(name.rsplit('.').next().unwrap_or(name));
            if value == Number::ZERO { format!("no {skill}") } else { format!("{value} {skill}") }
        };
        let tiles = |value| format!("{value} tiles");
        let meaning = Variable::named(name);
        let as_skill = self.book.declared.skill_in(&meaning);
        Some(
            match as_skill.map_or(meaning, |(role, it)| Variable::Mobile(role, Property::Skill(it)))
            {
                Variable::Mobile(Role::Caster | Role::Sender, Property::Skill(_)) => {
                    Known::assuming(MASTERY, OTHER_SKILL, skill)
                }
                Variable::Mobile(Role::Target, Property::Skill(Skill::ResistingSpells)) => {
                    Known::assuming(Number::ZERO, OTHER_SKILL, skill)
                }
                // A helpful spell is as often cast on oneself.
                Variable::Mobile(Role::Target, Property::Skill(_)) if !self.spell.harmful => {
                    Known::assuming(MASTERY, OTHER_SKILL, skill)
                }
                Variable::Mobile(Role::Target, Property::Named(attribute))
                    if attribute == "magic_resistance" =>
                {
                    Known::plainly(Number::ZERO)
                }
                Variable::StraightDistance | Variable::Distance if !self.is_among_many => {
                    Known::assuming(TILES, OTHER_TILES, tiles)
                }
                _ if self.lets.contains_key(name) => return self.known.get(name).cloned(),
                Variable::BaseDamage => Known::plainly(self.spell.base_damage.unwrap_or(0).into()),
                Variable::DamageDelay => {
                    Known::plainly(self.spell.damage_delay.unwrap_or_default().to_number())
                }
                Variable::Circle => Known::plainly(self.spell.circle?.into()),
                _ => return None,
            },
        )
    }

    fn value(&self, name: &str) -> Option<Number> {
        self.known(name).map(|known| known.value)
    }

    /// A variable's value, if no assumption is behind it.
    pub(super) fn fixed(&self, name: &str) -> Option<Number> {
        self.known(name).filter(|known| known.assumed.is_empty()).map(|known| known.value)
    }

    fn assumptions(&self, formula: &Formula) -> Vec<Assumption> {
        let mut all: Vec<Assumption> = Vec::new();
        for one in formula.variables().filter_map(|name| self.known(name)).flat_map(|it| it.assumed)
        {
            if !all.iter().any(|it| it.usual == one.usual) {
                all.push(one);
            }
        }
        all
    }

    /// What a formula comes to if the variables that are not known have this value.
    pub(super) fn supposing(&self, formula: &Formula, value: Option<i64>) -> Option<Range<Number>> {
        formula.bounds(|name| self.value(name).or(value.map(Into::into)))
    }

    /// What a formula comes to in the other case of one assumption, with every yes or no a no.
    fn varying(&self, formula: &Formula, changed: &Assumption) -> Option<Range<Number>> {
        formula.bounds(|name| {
            let Some(known) = self.known(name) else { return as_no(name) };
            let assumption = known.assumed.iter().find(|it| it.usual == changed.usual);
            assumption.map_or(Some(known.value), |it| it.value)
        })
    }

    /// The one value of a formula, if that is known before the cast.
    pub(super) fn settled(&self, formula: &Formula) -> Option<Known> {
        let single = |bounds: Range<Number>| (bounds.low == bounds.high).then_some(bounds.low);
        let value = self.supposing(formula, None).and_then(single)?;
        let vary = |it: Assumption| Assumption {
            value: self.varying(formula, &it).and_then(single),
            ..it
        };
        Some(Known { value, assumed: self.assumptions(formula).into_iter().map(vary).collect() })
    }

    /// The one variable of a formula that is not known.
    pub(super) fn only_unknown<'f>(&self, formula: &'f Formula) -> Option<&'f str> {
        let mut unknown = formula.variables().filter(|name| self.known(name).is_none());
        unknown.next().filter(|_| unknown.next().is_none())
    }

    /// The share of a reaction's `amount` that a formula gives, if it is always the same share.
    pub(super) fn share_of_amount(&self, formula: &Formula) -> Option<f64> {
        self.only_unknown(formula).filter(|&name| name == "amount")?;
        // Whole hundreds, so that rounding hides no percentage.
        let shares = [100, 700, 1_000_000].map(|amount| {
            let Range { low, high } = self.supposing(formula, Some(amount))?;
            low.checked_div(amount.into()).filter(|_| low == high)
        });
        shares[0].filter(|_| shares.iter().all(|share| *share == shares[0])).map(Number::to_f64)
    }

    /// What a formula depends on, but for `except`.
    pub(super) fn causes(&self, formula: &Formula, except: &str) -> String {
        let mut causes = Vec::new();
        for name in formula.variables().filter(|&name| name != except) {
            match self.known(name).filter(|_| self.lets.contains_key(name)) {
                // The reader has not been told of a `let` whose value is known.
                Some(known) => causes.extend(known.assumed.iter().map(Assumption::subject)),
                None if self.fixed(name).is_none() => causes.push(formula::cause(name)),
                None => {}
            }
        }
        formula::listed_causes(formula, causes)
    }
}

impl Assumption {
    /// "Magery".
    fn subject(&self) -> String {
        match self.usual.split_once(' ').map_or("", |words| words.1) {
            "tiles" => "the distance".into(),
            skill => skill.into(),
        }
    }
}

/// 0 for a variable that is a yes or a no.
fn as_no(name: &str) -> Option<Number> {
    formula::yes_or_no(name, true).map(|_| Number::ZERO)
}

impl Line<'_, '_> {
    fn assume(&mut self, words: String) {
        if !self.assumed.contains(&words) {
            self.assumed.push(words);
        }
    }

    /// Notes that the sentence takes the usual value of each variable of a formula.
    pub(super) fn assume_for(&mut self, formula: &Formula) {
        self.teller.assumptions(formula).into_iter().for_each(|it| self.assume(it.usual));
    }

    /// Notes what a figure assumes, and how it is worked out: in words if they are few, and
    /// otherwise by what it is at other skills.
    fn explain(&mut self, label: &str, formula: &Formula, words: Words<'_>) {
        self.assume_for(formula);
        let teller = self.teller;
        let assumptions = teller.assumptions(formula);
        let is_hidden = |name| teller.lets.contains_key(name) && teller.fixed(name).is_none();
        let said = phrase(formula, &|name| teller.fixed(name).or_else(|| as_no(name)));
        let said = said.filter(|_| !formula.variables().any(is_hidden));
        let working = match said {
            Some(said) if !assumptions.is_empty() || formula::has_dice(formula) => {
                said.words + said.rounding
            }
            _ => {
                let usual = teller.supposing(formula, Some(0)).map(words);
                let example = |changed: &Assumption| {
                    let figure = Some(words(teller.varying(formula, changed)?));
                    Some(format!(
                        "{} at {}",
                        figure.filter(|it| Some(it) != usual.as_ref())?,
                        changed.other
                    ))
                };
                assumptions.iter().filter_map(example).collect::<Vec<_>>().join("; ")
            }
        };
        if !working.is_empty() {
            self.working.push(text![label, ": ", working, "."]);
        }
    }

    /// The same for a plain number.
    pub(super) fn cite(&mut self, label: &str, formula: &Formula) {
        self.explain(label, formula, &between);
    }

    /// Its figure; or both, if it turns on one yes or no: "2 (1 if the target resists)".
    pub(super) fn said(
        &mut self,
        label: &str,
        formula: &Formula,
        words: Words<'_>,
    ) -> Option<String> {
        if let Some(said) = self.by_roll(label, formula, words) {
            return Some(said);
        }
        let said = self.teller.supposing(formula, None).map(words).or_else(|| {
            let condition = formula::yes_or_no(self.teller.only_unknown(formula)?, true)?;
            let [no, yes] =
                [0, 1].map(|truth| self.teller.supposing(formula, Some(truth)).map(words));
            if no == yes {
                no
            } else {
                Some(format!("{} ({} if {})", no?, yes?, self.renamed(condition)))
            }
        })?;
        self.explain(label, formula, words);
        Some(said)
    }

    /// The figure at a good roll, where the cast's roll decides it.
    fn by_roll(&mut self, label: &str, formula: &Formula, words: Words<'_>) -> Option<String> {
        let (teller, roll) = (self.teller, self.teller.roll.as_ref()?);
        let at = |value| {
            let formula = roll.applied(formula, value)?;
            let bounds = teller.supposing(&formula, None)?;
            let dice = phrase(&formula, &|name| teller.value(name));
            let dice = dice.filter(|_| formula::has_dice(&formula));
            Some(dice.map_or_else(|| words(bounds), |dice| dice.words))
        };
        let [least, good, great] = roll.examples();
        let said = at(good)?;
        self.assume(format!("{} of {good}", roll.name()));
        if let (Some(low), Some(high)) = (at(least), at(great)) {
            let name = roll.name();
            let working = format!("{label}: {low} at {name} of {least}, and {high} at {great}.");
            self.working.push(working.into());
        }
        Some(said)
    }

    fn quantity(&mut self, label: &str, formula: &Formula, words: Words<'_>) -> Amount {
        if let Some(figure) = self.said(label, formula, words) {
            return Amount::Figure(figure);
        }
        if let Some(share) = self.teller.share_of_amount(formula) {
            self.assume_for(formula);
            let share = if share == 1.0 { String::new() } else { percent(share) + " " };
            return Amount::Figure(share + "as much");
        }
        self.in_words(formula, "")
    }

    /// A phrase, or else what the formula depends on but for `except`.
    pub(super) fn in_words(&mut self, formula: &Formula, except: &str) -> Amount {
        let teller = self.teller;
        let Some(said) = phrase(formula, &|name| teller.value(name)) else {
            return Amount::Depends(self.renamed(teller.causes(formula, except)));
        };
        self.assume_for(formula);
        Amount::Phrase(self.renamed(said.words))
    }

    /// An amount that a unit will follow.
    pub(super) fn measure(&mut self, label: &str, formula: &Formula) -> Amount {
        self.quantity(label, formula, &between)
    }

    /// The same for what the engine rounds down.
    pub(super) fn count(&mut self, label: &str, formula: &Formula) -> Amount {
        self.quantity(label, formula, &|bounds| between(bounds.map(|end| end.floor().into())))
    }

    /// "10 to 16", or words if that is not known ahead.
    pub(super) fn amount(&mut self, label: &str, formula: &Formula) -> Text {
        self.measure(label, formula).alone()
    }

    /// The same for what the engine rounds down.
    pub(super) fn whole(&mut self, label: &str, formula: &Formula) -> Text {
        self.count(label, formula).alone()
    }

    fn duration(&mut self, formula: &Formula) -> Amount {
        let is_minutes = |end: Number| end.floor() >= 300 && end.floor() % 60 == 0;
        let words = |bounds: Range<Number>| match bounds {
            Range { low, high } if low == high => long_time(low),
            Range { low, high } if is_minutes(low) && is_minutes(high) => {
                format!("{} to {} minutes", low.floor() / 60, high.floor() / 60)
            }
            _ => between(bounds) + " seconds",
        };
        match self.said("Seconds", formula, &words) {
            // Dice come without their unit.
            Some(figure) if figure.ends_with(|last: char| last.is_ascii_digit()) => {
                Amount::Figure(figure + " seconds")
            }
            Some(figure) => Amount::Figure(figure),
            None => self.in_words(formula, ""),
        }
    }

    /// "2 minutes", "80 to 119 seconds".
    pub(super) fn time(&mut self, formula: &Formula) -> Text {
        match self.duration(formula) {
            Amount::Figure(time) => time.into(),
            Amount::Phrase(words) => text!["as many seconds as ", words],
            Amount::Depends(what) => text!["a time that depends on ", what],
        }
    }

    /// "every 2 seconds".
    pub(super) fn interval(&mut self, formula: &Formula) -> Text {
        match self.duration(formula) {
            Amount::Figure(time) => every(&time).into(),
            Amount::Phrase(words) => text!["at intervals of as many seconds as ", words],
            Amount::Depends(what) => text!["at intervals that depend on ", what],
        }
    }

    /// " for 2 minutes", or nothing.
    pub(super) fn lasting(&mut self, lasts: Option<&Formula>) -> Text {
        lasts.map(|lasts| text![" for ", self.time(lasts)]).into()
    }

    /// A condition as a clause. Skills are named, except in a chance, which is given as a figure.
    pub(super) fn clause(&mut self, condition: &Formula) -> Text {
        let teller = self.teller;
        let is_folded = |name: &str| condition.is_random() || teller.lets.contains_key(name);
        let value =
            |name: &str| if is_folded(name) { teller.value(name) } else { teller.fixed(name) };
        let Some(clause) = super::phrase::truth(condition, &value) else {
            return self.renamed(formula::test(condition, &teller.causes(condition, ""))).into();
        };
        if condition.variables().any(is_folded) {
            self.assume_for(condition);
        }
        self.renamed(clause).into()
    }

    /// Inside an area, a field or a summon, a formula's `target` is the one whom it touches; in a
    /// spell that is aimed at no mobile, the caster.
    fn renamed(&self, words: String) -> String {
        match self.target {
            "each" | "the victim" => words.replace("the target", "the victim"),
            target => words.replace("the target", target),
        }
    }
}

/// "every second", "every half second", "every 2 minutes".
pub(super) fn every(time: &str) -> String {
    let time = time.strip_prefix("1 ").filter(|unit| !unit.contains(' ')).unwrap_or(time);
    format!("every {}", time.replace("half a ", "half "))
}

pub(super) fn between(Range { low, high }: Range<Number>) -> String {
    if low == high { figure(low) } else { format!("{} to {}", figure(low), figure(high)) }
}
