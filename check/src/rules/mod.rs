//! The list of every rule, and the rules about suppression comments and baselines.

pub(crate) mod stale_baseline;
pub(crate) mod unknown_rule;
pub(crate) mod unused_suppression;

use std::fmt;

use spellwright_schema::Rule;
use spellwright_schema::internal::did_you_mean;

static RULES: &[&Rule] = &[&stale_baseline::RULE, &unknown_rule::RULE, &unused_suppression::RULE];

/// Every rule that any part of Spellwright can report.
pub fn rules() -> impl Iterator<Item = &'static Rule> {
    spellwright_schema::rules()
        .chain(spellwright_convert::rules())
        .chain(spellwright_runtime::rules())
        .chain(RULES.iter().copied())
}

/// The rule of a name, in any letter case and with `_` for `-`.
pub fn find_rule(name: &str) -> Result<&'static Rule, UnknownRule> {
    let wanted = name.replace('_', "-");
    let found = rules().find(|rule| rule.name.eq_ignore_ascii_case(&wanted));
    found.ok_or_else(|| UnknownRule(name.into()))
}

/// A name that no rule has. It displays with the nearest name that one does have.
#[derive(Clone, Debug)]
pub struct UnknownRule(String);

impl UnknownRule {
    fn message(&self) -> String {
        format!("there is no rule `{}`", self.0)
    }

    fn help(&self) -> String {
        did_you_mean(&self.0, rules().map(|rule| rule.name))
            .unwrap_or_else(|| "`spellwright explain` lists the rules".into())
    }
}

impl fmt::Display for UnknownRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; {}", self.message(), self.help())
    }
}

impl std::error::Error for UnknownRule {}
