//! What a spell does, in sentences made from its effects.

mod actions;
mod amounts;
mod formula;
mod lasting;
mod phrase;
mod reach;
mod requirements;
mod roll;

pub(crate) use formula::shown;
pub(crate) use requirements::requirements;

use foldhash::HashMap;
use spellwright_schema::internal::{Expr, Operator};
use spellwright_schema::{Action, Effect, Formula, Role, Spell, TargetKind};

use crate::book::Book;
use crate::page::Bullet;
use crate::text::{Text, text};
use amounts::Known;
use roll::Roll;

/// A sentence for each effect, with those inside it below it.
pub(crate) fn effects(book: &Book<'_>, spell: &Spell) -> Vec<Bullet> {
    let (known, lets) = Default::default();
    Teller { book, spell, roll: Roll::of(book, spell), is_among_many: false, known, lets }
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
    roll: Option<Roll<'a>>,
    /// Whether the effect at hand falls on each mobile of an area or a field.
    is_among_many: bool,
    /// The variables that a `let` has given one sure value.
    known: HashMap<&'a str, Known>,
    /// Each `let` so far, with what a yes of it means if it is a yes or a no.
    lets: HashMap<&'a str, Option<Text>>,
}

/// One sentence in the making.
struct Line<'t, 'a> {
    teller: &'t Teller<'a>,
    /// "the target", "the caster".
    whom: &'static str,
    /// Whom its formulas call `target`, which differs for an effect `on` someone else.
    target: &'static str,
    /// The skills that its figures assume.
    assumed: Vec<String>,
    working: Vec<Text>,
}

impl<'a> Teller<'a> {
    fn within(&mut self, effects: &'a [Effect], target: &'static str) -> Vec<Bullet> {
        effects.iter().flat_map(|effect| self.one(effect, target)).collect()
    }

    /// Notes a variable. True if it needs no sentence, since its figure or its meaning goes into
    /// those that use it.
    fn define(
        &mut self,
        name: &'a str,
        value: &Formula,
        means: Option<&str>,
        is_sure: bool,
    ) -> bool {
        let is_truth = match value.root() {
            Expr::Chain(_, others) => others.first().is_some_and(|(operator, _)| {
                use Operator::{Add, Divide, Multiply, Subtract};
                !matches!(operator, Add | Subtract | Multiply | Divide)
            }),
            root => matches!(root, Expr::Not(_)),
        };
        let means = means.map(Text::from).or_else(|| is_truth.then(|| formula::clause(value)));
        let known = self.settled(value).filter(|_| is_sure && means.is_none());
        let is_silent = is_sure && (known.is_some() || means.is_some());
        self.known.remove(name);
        self.known.extend(known.map(|known| (name, known)));
        self.lets.insert(name, means);
        is_silent
    }

    fn one(&mut self, effect: &'a Effect, target: &'static str) -> Vec<Bullet> {
        let whom = if effect.on == Role::Target { target } else { formula::role(effect.on) };
        self.is_among_many = matches!(target, "each" | "the victim");
        let mut line =
            Line { teller: self, whom, target, assumed: Vec::new(), working: Vec::new() };
        let mut said = line.action(&effect.action);
        if let Some(when) = &effect.when {
            let joint = if said.is_empty() { "" } else { ", " };
            said = text![line.condition(when), joint, said];
        }
        let Line { assumed, working, .. } = line;
        let is_sure = effect.when.is_none();
        match &effect.action {
            Action::Let { name, value, means }
                if self.define(name, value, means.as_deref(), is_sure) =>
            {
                return Vec::new();
            }
            Action::Report { name, value, .. } => _ = self.define(name, value, None, is_sure),
            _ => {}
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
    /// "if the target resists".
    fn condition(&mut self, when: &Formula) -> Text {
        let (word, inner) = match when.root() {
            Expr::Not(inner) => ("unless ", &**inner),
            root => ("if ", root),
        };
        match inner {
            Expr::Variable(slot)
                if let Some(Some(means)) = self.teller.lets.get(when.variable(*slot)) =>
            {
                text![word, means.clone()]
            }
            _ => text!["if ", self.clause(when)],
        }
    }

    /// "the target's".
    fn whose(&self) -> String {
        if self.whom == "each" { "each one's".into() } else { format!("{}'s", self.whom) }
    }
}

/// `part` if `wanted`.
fn only(wanted: bool, part: &str) -> &str {
    if wanted { part } else { "" }
}
