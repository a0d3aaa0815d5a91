//! What a spell does, in sentences made from its effects.

mod actions;
mod formula;
mod lasting;
mod requirements;

pub(crate) use formula::shown;
pub(crate) use requirements::requirements;

use foldhash::HashMap;
use spellwright_schema::{Effect, Formula, Number, Property, Range, Role, Spell, Variable};

use crate::book::Book;
use crate::page::Bullet;
use crate::text::{Text, text};
use crate::words::{figure, long_time};

/// The caster that figures are given for has this much of every skill, and its target none: the
/// pair that `cast` and `simulate` start from.
const MASTERY: Number = Number::whole(100);

/// A sentence for each effect, with those inside it below it.
pub(crate) fn effects(book: &Book<'_>, spell: &Spell) -> Vec<Bullet> {
    Teller { book, spell, known: HashMap::default() }.all(&spell.effects)
}

struct Teller<'a> {
    book: &'a Book<'a>,
    spell: &'a Spell,
    /// The variables that a `let` has given one sure value, each with the skills behind it.
    known: HashMap<&'a str, (Number, Vec<String>)>,
}

/// One sentence in the making.
struct Line<'t, 'a> {
    teller: &'t Teller<'a>,
    /// "the target", "the caster".
    whom: &'static str,
    /// The skills that its figures assume.
    assumed: Vec<String>,
    working: Vec<Text>,
}

impl<'a> Teller<'a> {
    fn all(&mut self, effects: &'a [Effect]) -> Vec<Bullet> {
        self.within(effects, if self.aims_at_caster() { "the caster" } else { "the target" })
    }

    fn aims_at_caster(&self) -> bool {
        self.spell.target != Some(spellwright_schema::TargetKind::Mobile)
    }

    fn within(&mut self, effects: &'a [Effect], target: &'static str) -> Vec<Bullet> {
        effects.iter().flat_map(|effect| self.one(effect, target)).collect()
    }

    fn one(&mut self, effect: &'a Effect, target: &'static str) -> Vec<Bullet> {
        let whom = if effect.on == Role::Target { target } else { formula::role(effect.on) };
        let mut line = Line { teller: self, whom, assumed: Vec::new(), working: Vec::new() };
        let mut said = line.action(&effect.action);
        let Line { assumed, working, .. } = line;
        if let Some(when) = &effect.when {
            let joint = if said.is_empty() { "" } else { ", " };
            said = text!["if ", formula::clause(when), joint, said];
        }
        if !assumed.is_empty() {
            said += text![" (at ", Text::series(&assumed, "and"), ")"];
        }
        self.learn(effect, assumed);
        let below = self.below(&effect.action, whom);
        if said.is_empty() {
            return below;
        }
        let text = said.capitalised() + if below.is_empty() { "." } else { ":" };
        vec![Bullet { text, working: Text::join(working, " "), below }]
    }

    fn learn(&mut self, effect: &'a Effect, assumed: Vec<String>) {
        use spellwright_schema::Action::{Let, Report};
        if let Let { name, value } | Report { name, value, .. } = &effect.action {
            let bounds = value.bounds(|name| self.value_of(name)).filter(|_| effect.when.is_none());
            match bounds.filter(|bounds| bounds.low == bounds.high) {
                Some(bounds) => drop(self.known.insert(name, (bounds.low, assumed))),
                None => drop(self.known.remove(name.as_str())),
            }
        }
    }

    fn value_of(&self, name: &str) -> Option<Number> {
        match Variable::named(name) {
            Variable::Mobile(Role::Caster, Property::Skill(_)) => Some(MASTERY),
            Variable::Mobile(Role::Target, Property::Skill(skill))
                if skill.name() == "resisting_spells" =>
            {
                Some(Number::ZERO)
            }
            Variable::Circle => self.spell.circle.map(|circle| i64::from(circle).into()),
            _ => self.known.get(name).map(|known| known.0),
        }
    }
}

impl Line<'_, '_> {
    /// What a formula comes to, where skills alone decide that. The formula joins the working.
    fn bounds(&mut self, label: &str, formula: &Formula) -> Option<Range<Number>> {
        let teller = self.teller;
        let bounds = formula.bounds(|name| teller.value_of(name))?;
        for name in formula.variables() {
            let skills = match (teller.known.get(name), Variable::named(name)) {
                (Some((_, skills)), _) => skills.clone(),
                (_, Variable::Mobile(Role::Caster, _)) => {
                    vec![format!("{MASTERY} {}", formula::variable(name))]
                }
                (_, Variable::Mobile(..)) => vec!["no Resisting Spells".into()],
                _ => Vec::new(),
            };
            for skill in skills {
                if !self.assumed.contains(&skill) {
                    self.assumed.push(skill);
                }
            }
        }
        let is_dice = formula.is_random() && !formula.as_str().contains("..");
        if formula.variables().len() > 0 || is_dice {
            self.working.push(text![label, ": ", shown(formula), "."]);
        }
        Some(bounds)
    }

    /// "10 to 16", or the formula if that is not known ahead.
    fn amount(&mut self, label: &str, formula: &Formula) -> Text {
        self.bounds(label, formula).map_or_else(|| shown(formula), |bounds| between(bounds).into())
    }

    /// The same for what the engine rounds down.
    fn whole(&mut self, label: &str, formula: &Formula) -> Text {
        let floored = |bounds: Range<Number>| between(bounds.map(|end| end.floor().into())).into();
        self.bounds(label, formula).map_or_else(|| shown(formula), floored)
    }

    /// "2 minutes", "80 to 119 seconds".
    fn time(&mut self, formula: &Formula) -> Text {
        match self.bounds("Seconds", formula) {
            Some(Range { low, high }) if low == high => long_time(low).into(),
            Some(Range { low, high })
                if [low, high].iter().all(|end| end.floor() >= 300 && end.floor() % 60 == 0) =>
            {
                format!("{} to {} minutes", low.floor() / 60, high.floor() / 60).into()
            }
            Some(bounds) => text![between(bounds), " seconds"],
            None => shown(formula) + " seconds",
        }
    }

    /// " for 2 minutes", or nothing.
    fn lasting(&mut self, lasts: Option<&Formula>) -> Text {
        lasts.map(|lasts| text![" for ", self.time(lasts)]).into()
    }

    /// "the target's".
    fn whose(&self) -> String {
        if self.whom == "each" { "each one's".into() } else { format!("{}'s", self.whom) }
    }
}

fn between(Range { low, high }: Range<Number>) -> String {
    if low == high { figure(low) } else { format!("{} to {}", figure(low), figure(high)) }
}

/// `part` if `wanted`.
fn only(wanted: bool, part: &str) -> &str {
    if wanted { part } else { "" }
}
