//! What a spell does, in sentences made from its effects.

mod actions;
mod amounts;
mod formula;
mod lasting;
mod reach;
mod requirements;

pub(crate) use formula::shown;
pub(crate) use requirements::requirements;

use foldhash::HashMap;
use spellwright_schema::{Action, Effect, Formula, Role, Spell, TargetKind};

use crate::book::Book;
use crate::page::Bullet;
use crate::text::{Text, text};
use amounts::Known;

/// A sentence for each effect, with those inside it below it.
pub(crate) fn effects(book: &Book<'_>, spell: &Spell) -> Vec<Bullet> {
    Teller { book, spell, known: HashMap::default(), lets: HashMap::default() }
        .within(&spell.effects, subject(spell))
}

/// Whom a spell's effects and preconditions call the target.
fn subject(spell: &Spell) -> &'static str {
    match spell.target {
        Some(TargetKind::Mobile) => "the target",
        None if spell.cdlib.is_some() || spell.level.is_some() => "the target",
        _ => "the caster",
    }
}

struct Teller<'a> {
    book: &'a Book<'a>,
    spell: &'a Spell,
    /// The variables that a `let` has given one sure value.
    known: HashMap<&'a str, Known>,
    /// Each `let` so far, with what a yes of it means if it says so.
    lets: HashMap<&'a str, (&'a Formula, Option<&'a str>)>,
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
    fn within(&mut self, effects: &'a [Effect], target: &'static str) -> Vec<Bullet> {
        effects.iter().flat_map(|effect| self.one(effect, target)).collect()
    }

    /// The name, if a `let` has set it.
    fn worked_out<'n>(&self, name: &'n str) -> Option<&'n str> {
        self.lets.contains_key(name).then_some(name)
    }

    /// "if the target resists". The formula behind a `let`'s own words goes into `working`.
    fn condition(&self, when: &Formula, working: &mut Vec<Text>) -> Text {
        let written = when.as_str().trim();
        let (word, name) =
            written.strip_prefix("not ").map_or(("if ", written), |it| ("unless ", it));
        let Some(&(value, Some(means))) = self.lets.get(name) else {
            return text!["if ", formula::clause(when)];
        };
        working.push(text![Text::from(means).capitalised(), " when ", shown(value), "."]);
        text![word, means]
    }

    fn one(&mut self, effect: &'a Effect, target: &'static str) -> Vec<Bullet> {
        if let Action::Let { name, value, means } = &effect.action {
            self.lets.insert(name, (value, means.as_deref()));
            // Its words go into the conditions that use it.
            if means.is_some() && effect.when.is_none() {
                self.known.remove(name.as_str());
                return Vec::new();
            }
        }
        let whom = if effect.on == Role::Target { target } else { formula::role(effect.on) };
        let mut line = Line { teller: self, whom, assumed: Vec::new(), working: Vec::new() };
        let mut said = line.action(&effect.action);
        let Line { assumed, mut working, .. } = line;
        if let Action::Let { name, value, .. } | Action::Report { name, value, .. } = &effect.action
        {
            let sure = self.supposing(value, None).filter(|it| it.low == it.high);
            self.known.remove(name.as_str());
            if let Some(value) = sure.filter(|_| effect.when.is_none()).map(|sure| sure.low) {
                let known = Known { value, assumed: assumed.clone(), working: working.clone() };
                self.known.insert(name, known);
                // Its figure goes into the sentences that use it.
                if matches!(effect.action, Action::Let { .. }) {
                    return Vec::new();
                }
            }
        }
        if let Some(when) = &effect.when {
            let joint = if said.is_empty() { "" } else { ", " };
            said = text![self.condition(when, &mut working), joint, said];
        }
        if !assumed.is_empty() {
            said += text![" (at ", Text::series(&assumed, "and"), ")"];
        }
        let below = self.below(effect, whom);
        if said.is_empty() {
            return below;
        }
        let end =
            if below.is_empty() { only(!said.to_string().ends_with('”'), ".") } else { ":" };
        vec![Bullet { text: said.capitalised() + end, working: Text::join(working, " "), below }]
    }
}

impl Line<'_, '_> {
    /// "the target's".
    fn whose(&self) -> String {
        if self.whom == "each" { "each one's".into() } else { format!("{}'s", self.whom) }
    }
}

/// `part` if `wanted`.
fn only(wanted: bool, part: &str) -> &str {
    if wanted { part } else { "" }
}
