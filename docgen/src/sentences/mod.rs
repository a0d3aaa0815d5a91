//! What a spell does, in sentences made from its effects.

mod actions;
mod amounts;
mod formula;
mod lasting;
mod requirements;

pub(crate) use formula::shown;
pub(crate) use requirements::requirements;

use foldhash::HashMap;
use spellwright_schema::{Action, Effect, Role, Spell, TargetKind};

use crate::book::Book;
use crate::page::Bullet;
use crate::text::{Text, text};
use amounts::Known;

/// A sentence for each effect, with those inside it below it.
pub(crate) fn effects(book: &Book<'_>, spell: &Spell) -> Vec<Bullet> {
    Teller { book, spell, known: HashMap::default() }.within(&spell.effects, subject(spell))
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

    fn one(&mut self, effect: &'a Effect, target: &'static str) -> Vec<Bullet> {
        let whom = if effect.on == Role::Target { target } else { formula::role(effect.on) };
        let mut line = Line { teller: self, whom, assumed: Vec::new(), working: Vec::new() };
        let mut said = line.action(&effect.action);
        let Line { assumed, working, .. } = line;
        if let Action::Let { name, value } | Action::Report { name, value, .. } = &effect.action {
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
            said = text!["if ", formula::clause(when), joint, said];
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
