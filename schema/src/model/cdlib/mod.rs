//! The CD mudlib's magic: its numbers, its spells, its guilds and its resistances.

mod guild;
mod resistance;
mod rules;
mod skill;
mod spell;
mod status;

pub use guild::{GuildKind, Tier};
pub use resistance::{MagicResistance, Protection};
pub use rules::{BelowMinimum, CdlibRules, CombatTiming, Mudlib, Stacking};
pub use skill::MudSkill;
pub use spell::{CdlibSpell, ManaCases, Penmod};
pub use status::{SpellFact, SpellStatus};
