//! Whether a MUD spell is in use, and which of its facts have no single value.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{CdlibSpell, Spell};

/// Whether players of a MUD can cast a spell.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum SpellStatus {
    /// A file that is in use registers it or names it.
    Live,
    /// Nothing names it, and its path does not say that it is archived.
    Unregistered,
    /// Nothing names it, and its path has a word such as `old` or `archive`.
    Archived,
    /// A standard library's spell that is there to be inherited.
    Template,
}

impl fmt::Display for SpellStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Live => "live",
            Self::Unregistered => "unregistered",
            Self::Archived => "archived",
            Self::Template => "template",
        })
    }
}

/// A fact of a MUD spell that its code may compute, or that may be unread.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SpellFact {
    /// Its cost.
    Mana,
    /// Its casting time.
    CastDelay,
    /// Its components.
    Components,
    /// Its element and form.
    Skills,
}

impl Spell {
    /// Whether it is in use. A spell that has no status is.
    pub fn is_live(&self) -> bool {
        self.status.is_none_or(|status| status == SpellStatus::Live)
    }

    /// The guild that alone may cast it, or else the one that it belongs to.
    pub fn guild(&self) -> Option<&str> {
        self.cdlib.as_ref().and_then(|own| own.guild.as_deref()).or(self.guild.as_deref())
    }

    /// Whether it gives a fact as a value, as cases or as a range.
    pub fn states(&self, fact: SpellFact) -> bool {
        let has = |test: fn(&CdlibSpell) -> bool| self.cdlib.as_deref().is_some_and(test);
        match fact {
            SpellFact::Mana => {
                self.mana.is_some()
                    || has(|own| own.mana_cases.is_some() || own.mana_range.is_some())
            }
            SpellFact::CastDelay => {
                self.cast_delay.is_some() || has(|own| own.cast_delay_range.is_some())
            }
            SpellFact::Components => self.components.is_some(),
            SpellFact::Skills => !self.skills.is_empty(),
        }
    }

    /// Whether a fact has no value because it depends on the caster or the cast.
    pub fn is_computed(&self, fact: SpellFact) -> bool {
        let is_listed = |own: &CdlibSpell| match fact {
            SpellFact::Mana if own.mana_formula.is_some() => true,
            SpellFact::CastDelay if own.cast_delay_formula.is_some() => true,
            _ => own.computed.contains(&fact),
        };
        self.cdlib.as_deref().is_some_and(is_listed) && !self.states(fact)
    }

    /// Whether a fact has no value because it could not be read. It is then unknown, not "none".
    pub fn is_unread(&self, fact: SpellFact) -> bool {
        self.cdlib.as_ref().is_some_and(|own| own.unread.contains(&fact))
            && !self.states(fact)
            && !self.is_computed(fact)
    }
}
