//! What each library makes of the settings that a walk left: the mana that it really charges, and
//! the time that it really waits.

use spellwright_schema::MudSkill;

use super::constant;
use super::library::{Library, Setting};
use super::program::Program;
use super::value::Value;
use super::walker::{Given, Role, Walker, cast_arguments};

const DEFAULT_MINIMUM: i64 = 40;
const DEFAULT_TASK: i64 = 500;
/// The computed library's divisor depends on the caster's guilds, which only a host knows. Without
/// that attribute it is an NPC's.
const MANA_DIVISOR: &str = "if(caster.custom.mana_divisor > 0, caster.custom.mana_divisor, 200)";
const AT_WILL_MANA: &str =
    "(trunc((1 + trunc(caster.wis * caster.spellcraft / 500)) * 15 / 20) + 1)";

struct Figures<'w, 'a> {
    walker: &'w mut Walker<'a>,
    program: &'w Program<'a>,
    library: Option<Library>,
}

/// Replaces the walker's settings with the values that a cast by `library` uses.
pub(super) fn settle<'a>(
    walker: &mut Walker<'a>,
    program: &Program<'a>,
    library: Option<Library>,
    verb: Value,
) {
    walker.forget_unstable_globals();
    let mut figures = Figures { walker, program, library };
    figures.call_functions();
    figures.apply_defaults();
    figures.apply_overrides();
    let (mana, time) = match library {
        Some(Library::Fixed) => (figures.fixed_mana(), figures.factored_time()),
        Some(Library::Computed) => (figures.computed_mana(), figures.factored_time()),
        // Some copy of a centralized library, which may ignore the setters as the originals do.
        _ if figures.seems_centralized() => Default::default(),
        _ => (figures.given(Setting::Mana), figures.given(Setting::Time)),
    };
    let (at, is_set) = (time.at, time.value != Value::Unset);
    walker.set(Setting::Mana, mana);
    walker.set(Setting::Time, time);
    // A private library's own query only gives back what was set.
    if (library.is_some() || !is_set)
        && let Some(value) = walker.run_named("query_spell_time", vec![verb])
        && (is_set || value != Value::Int(0))
    {
        walker.set(Setting::Time, Given { value, at });
    }
}

impl Figures<'_, '_> {
    fn given(&self, setting: Setting) -> Given {
        self.walker.settings().get(setting)
    }

    fn value(&self, setting: Setting) -> Value {
        self.given(setting).value
    }

    fn replace(&mut self, setting: Setting, value: Value) {
        self.walker.set(setting, Given { value, ..self.given(setting) });
    }

    fn default_to(&mut self, setting: Setting, default: &Value) {
        let filled = |value: &Value| if *value == Value::Unset { default } else { value }.clone();
        self.replace(setting, self.value(setting).map(filled));
    }

    /// A setter may be given a function, which the library calls at each cast.
    fn call_functions(&mut self) {
        use Setting::*;
        for setting in [Mana, ManaFactor, Time, TimeFactor, CombatAid, Cooldown, Task, Ingredients]
        {
            let value = self.value(setting).map(|value| {
                let Value::Function(closure) = value else { return value.clone() };
                match self.walker.call_closure(closure, cast_arguments(), Role::Helper) {
                    Value::Unread if setting != Ingredients => Value::COMPUTED,
                    result => result,
                }
            });
            self.replace(setting, value);
        }
    }

    fn apply_defaults(&mut self) {
        let Some(library) = self.library else { return };
        if library.is_centralized() {
            self.default_to(Setting::ManaFactor, &Value::Float(1.0));
        }
        if self.program.missing.is_empty() {
            let defaults = [
                (Setting::Time, Value::Int(library.default_time())),
                (Setting::Element, Value::Skill("SS_ELEMENT_FIRE".into())),
                (Setting::Form, Value::Skill("SS_FORM_TRANSMUTATION".into())),
                (Setting::ElementMinimum, Value::Int(DEFAULT_MINIMUM)),
                (Setting::FormMinimum, Value::Int(DEFAULT_MINIMUM)),
                (Setting::Ingredients, Value::Int(0)),
            ];
            defaults.iter().for_each(|(setting, default)| self.default_to(*setting, default));
            if library.is_centralized() {
                self.default_to(Setting::TimeFactor, &Value::Float(1.0));
            }
        }
        // Two templates have the last word on a factor, which holds even where they are missing.
        for path in self.program.missing.iter().filter(|_| library == Library::Fixed) {
            if path.ends_with("/spells/slow") {
                self.replace(Setting::TimeFactor, Value::Float(0.75));
            } else if path.ends_with("/spells/massharm") {
                self.replace(Setting::ManaFactor, Value::Unread);
            }
        }
    }

    fn apply_overrides(&mut self) {
        if self.library.is_none() {
            return;
        }
        let skills = [
            ("query_spell_element_skill", Setting::Element),
            ("query_spell_form_skill", Setting::Form),
        ];
        for (query, setting) in skills {
            if let Some(skill) = self.walker.run_named(query, cast_arguments()) {
                self.replace(setting, skill);
            }
        }
        // Whether the library asks these is not known, so one that disagrees leaves a doubt.
        for query in [
            "query_spell_mana",
            "get_spell_mana",
            "query_spell_mana_factor",
            "query_spell_time_factor",
        ] {
            if let Some(setting) = Setting::read_by(query)
                && let Some(answer) = self.walker.run_named(query, cast_arguments())
                && answer != self.value(setting)
            {
                self.replace(setting, Value::unknown([&answer]));
            }
        }
    }

    fn seems_centralized(&self) -> bool {
        let settings = self.walker.settings();
        [Setting::ManaFactor, Setting::TimeFactor].iter().any(|it| settings.is_set(*it))
            || self.program.inherits("centralized_spell")
    }

    fn factored_time(&self) -> Given {
        let factor = self.given(Setting::TimeFactor);
        let base = Value::Int(Library::Fixed.default_time());
        Given { value: at_least_one(&scaled(&base, &factor.value)), at: factor.at }
    }

    fn fixed_mana(&self) -> Given {
        let (mana, factor) = (self.given(Setting::Mana), self.given(Setting::ManaFactor));
        let at_will = self.value(Setting::AtWill);
        let value = at_will.map(|flag| match flag.truth() {
            Some(true) => {
                let share = constant::float(&factor.value).map(|it| format!("0.75 * {it}"));
                Value::computed_by(share.map(|it| format!("max(1, floor({AT_WILL_MANA} * {it}))")))
            }
            None if *flag != Value::Unset => Value::unknown([flag]),
            _ => at_least_one(&scaled(&mana.value, &factor.value)),
        });
        Given { value, at: factor.at.or(mana.at) }
    }

    fn computed_mana(&self) -> Given {
        let or = |setting, default| match self.value(setting) {
            Value::Unset => Some(format!("{default}")),
            value => value.term(),
        };
        let formula = || {
            let stat = match self.value(Setting::Stat) {
                Value::Unset => "int".into(),
                Value::Skill(stat) => MudSkill::short_name(&stat),
                _ => return None,
            };
            let aid = match or(Setting::CombatAid, 0)? {
                none if none == "0" => format!("trunc({} / 10)", or(Setting::Task, DEFAULT_TASK)?),
                aid => aid,
            };
            let time = match or(Setting::Cooldown, 0)? {
                none if none == "0" => "cast.delay".into(),
                cooldown => format!("(cast.delay + {cooldown})"),
            };
            let regeneration = format!("(3 + trunc(caster.{stat} * 5625 / 50000))");
            Some(format!("max(1, trunc({regeneration} * {aid} * {time} / 20 / {MANA_DIVISOR}))"))
        };
        let value = scaled(&Value::computed_by(formula()), &self.value(Setting::ManaFactor));
        Given { value, at: self.given(Setting::CombatAid).at }
    }
}

fn at_least_one(value: &Value) -> Value {
    constant::extreme(true, &Value::Int(1), value)
}

/// A whole number times a factor, truncated.
fn scaled(amount: &Value, factor: &Value) -> Value {
    let product = |amount: &Value, factor: f64| {
        let times = |whole: i64| (whole as f64 * factor) as i64;
        Some(match amount {
            Value::Computed(_) if factor == 1.0 => amount.clone(),
            Value::Computed(Some(formula)) => {
                Value::computed_by(Some(format!("trunc({formula} * {factor})")))
            }
            _ => amount.bounds().map(|(low, high)| Value::between(times(low), times(high)))?,
        })
    };
    amount.map(|amount| {
        factor.map(|factor| {
            let known = constant::float(factor).filter(|factor| *factor >= 0.0);
            known
                .and_then(|it| product(amount, it))
                .unwrap_or_else(|| Value::unknown([amount, factor]))
        })
    })
}
