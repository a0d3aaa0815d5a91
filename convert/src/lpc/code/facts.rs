//! What an object says of its spell, in the pack's terms.

use spellwright_schema::internal::slug;
use spellwright_schema::{CombatTiming, Formula, ManaCases, MudSkill, Range, Span};

use super::library::{self, Setting};
use super::sources::Sources;
use super::value::Value;
use super::walker::Settings;

/// What became of reading one fact.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::lpc) enum Fact<T> {
    Known(T),
    /// It depends on the caster or the cast; by this formula, if that could be made out.
    Computed(Option<Formula>),
    #[default]
    Unread,
}

/// A fact, and the call that gives it. A library's default has none.
#[derive(Clone, Debug)]
pub(in crate::lpc) struct Located<T> {
    pub(in crate::lpc) fact: Fact<T>,
    pub(in crate::lpc) span: Option<Span>,
}

/// Points of mana, or seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::lpc) enum Amount {
    Fixed(i32),
    Cases(ManaCases),
    Range(Range),
}

#[derive(Clone, Debug, Default)]
pub(in crate::lpc) struct Facts {
    pub(in crate::lpc) mana: Located<Amount>,
    pub(in crate::lpc) time: Located<Amount>,
    pub(in crate::lpc) task: Located<u16>,
    /// The element and the form, each with its minimum.
    pub(in crate::lpc) skills: [Located<(String, Option<u16>)>; 2],
    pub(in crate::lpc) components: Located<Vec<String>>,
    pub(in crate::lpc) offensive: Option<bool>,
    pub(in crate::lpc) peaceful: Option<bool>,
    pub(in crate::lpc) stationary: Option<bool>,
    pub(in crate::lpc) vocal: Option<bool>,
    pub(in crate::lpc) visual: Option<bool>,
    pub(in crate::lpc) timing: Option<CombatTiming>,
}

impl<T> Default for Located<T> {
    fn default() -> Self {
        Self { fact: Fact::Unread, span: None }
    }
}

impl<T> Located<T> {
    pub(in crate::lpc) fn known(&self) -> Option<&T> {
        match &self.fact {
            Fact::Known(value) => Some(value),
            _ => None,
        }
    }
}

impl Facts {
    pub(super) fn of(sources: &Sources<'_>, settings: &Settings) -> Self {
        let value = |setting| settings.get(setting).value;
        let span = |setting| settings.get(setting).at.and_then(|at| sources.span(at));
        let flag = |setting| value(setting).truth();
        let number = |setting| Located { fact: amount(&value(setting)), span: span(setting) };
        let skill = |setting, minimum| Located {
            fact: skill(&value(setting), value(minimum).whole()),
            span: span(setting),
        };
        let task = value(Setting::Task).whole().map_or(Fact::Unread, Fact::Known);
        let offensive = flag(Setting::Offensive);
        Self {
            mana: number(Setting::Mana),
            time: number(Setting::Time),
            task: Located { fact: task, span: span(Setting::Task) },
            skills: [
                skill(Setting::Element, Setting::ElementMinimum),
                skill(Setting::Form, Setting::FormMinimum),
            ],
            components: Located {
                fact: components(&value(Setting::Ingredients)),
                span: span(Setting::Ingredients),
            },
            offensive,
            peaceful: flag(Setting::Peaceful),
            stationary: flag(Setting::Stationary),
            vocal: flag(Setting::Vocal),
            visual: flag(Setting::Visual),
            timing: (offensive == Some(true)).then_some(CombatTiming::Library),
        }
    }
}

fn not_known<T>(value: &Value) -> Fact<T> {
    if value.depends_on_cast() { Fact::Computed(None) } else { Fact::Unread }
}

fn amount(value: &Value) -> Fact<Amount> {
    if let Value::Computed(Some(formula)) = value {
        let bare = formula.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        return Fact::Computed(bare.unwrap_or(formula).parse().ok());
    }
    let fits = |whole: i64| i32::try_from(whole).ok().filter(|whole| *whole >= 0);
    match value.bounds().and_then(|(low, high)| fits(low).zip(fits(high))) {
        Some((low, high)) if low == high => Fact::Known(Amount::Fixed(low)),
        Some((low, high)) => Fact::Known(Amount::Range(Range::new(low, high))),
        None => not_known(value),
    }
}

fn skill(value: &Value, minimum: Option<u16>) -> Fact<(String, Option<u16>)> {
    match library::skill_name(value) {
        Some(name) if MudSkill::of(name) != MudSkill::Stat => Fact::Known((name.into(), minimum)),
        _ if value.alternatives().iter().all(|it| library::skill_name(it).is_some()) => {
            Fact::Computed(None)
        }
        _ => not_known(value),
    }
}

/// A branch with no components is a waiver, for a wizard or an item's holder, beside one list.
fn components(value: &Value) -> Fact<Vec<String>> {
    let mut lists: Vec<Vec<String>> = Vec::new();
    for alternative in value.alternatives() {
        let items = match alternative {
            Value::Unset if *value == Value::Unset => return Fact::Unread,
            Value::Unset | Value::Int(0) => &[],
            Value::Array(items) => &items[..],
            single => std::slice::from_ref(single),
        };
        let mut names = Vec::new();
        for item in items {
            match item {
                // `@@name@@` stands for the result of a call.
                Value::Text(id) if id.starts_with("@@") => return Fact::Computed(None),
                Value::Text(id) => {
                    names.extend(Some(component_name(id)).filter(|it| !it.is_empty()))
                }
                Value::Function(_) => return Fact::Computed(None),
                Value::OneOf(ids) if ids.iter().all(Value::is_literal) => {
                    return Fact::Computed(None);
                }
                other => return not_known(other),
            }
        }
        if !names.is_empty() && !lists.contains(&names) {
            lists.push(names);
        }
    }
    match lists.pop() {
        Some(_) if !lists.is_empty() => Fact::Computed(None),
        only => Fact::Known(only.unwrap_or_default()),
    }
}

/// An ingredient's id, such as `_raven_feather`, as a form would write it.
fn component_name(id: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || " '-".contains(letter);
    if id.chars().all(is_plain) {
        crate::lpc::prose::one_line(id)
    } else {
        slug(id).replace('_', " ")
    }
}
