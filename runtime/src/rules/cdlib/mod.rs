//! Casting by the rules of the CD and Genesis mudlibs, and of their spell library.

mod access;
mod cost;
mod resistance;
mod sequence;
mod task;

pub(crate) use resistance::total_resistance;
pub(super) use sequence::Cdlib;
pub(crate) use task::skills_of;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use spellwright_schema::{CdlibRules, CdlibSpell, Id, Rules, Spell};

use super::Term;
use crate::ledger::{Ledger, group_of_ledgers};
use crate::rulebook::PreparedSpell;
use crate::state::TimerId;
use crate::step::{Done, Step};
use crate::{Cast, Event, Millis, MobileId, Refusal};

/// A command that only the `cdlib` rules know.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Order {
    /// The player's command `spells`.
    ListSpells,
    /// `break_spell`: something other than the caster's own will ends its cast.
    Break,
}

/// An event that only the `cdlib` rules tell.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment names its fields")]
pub enum Note {
    /// The spell does not say `what`, so the cast takes this `value`.
    Assumed { what: CompactString, value: String },
    /// The casting time is up, and the spell takes the caster's combat round `at_round_ms`.
    Readied { caster: MobileId, at_round_ms: Millis },
    /// `resolve_task`: the roll and each skill's bonus against the difficulty. Above 0 succeeds.
    Task { caster: MobileId, terms: Vec<Term>, difficulty: i64, result: i64 },
    /// The per cent of a spell that its target resists, by a saving roll and by its gear.
    Resistance { target: MobileId, save: i32, gear: i32, total: i32 },
    /// The spells that a living can cast.
    Spells { mobile: MobileId, spells: Vec<Id<Spell>> },
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Timer {
    TimeIsUp,
    RoundComes,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct State {
    casts: Ledger<MobileId, Pending>,
    /// The last combat round that a spell took from each caster.
    rounds: Ledger<MobileId, Millis>,
}

group_of_ledgers!(State { casts, rounds });

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Pending {
    cast: Cast,
    /// The mana that is due on success.
    owed: i32,
    timer: TimerId,
    moves: u8,
    /// Whether the caster misses its combat rounds meanwhile.
    concentrates: bool,
}

impl State {
    /// Whether casting stops a living from attacking at the time `now`.
    pub(crate) fn holds_back(&self, mobile: MobileId, now: Millis) -> bool {
        self.casts.get(&mobile).is_some_and(|pending| pending.concentrates)
            || self.rounds.get(&mobile) == Some(&now)
    }
}

/// A spell with its cdlib fields and its system's rules.
#[derive(Clone, Copy)]
struct MudSpell<'a> {
    spell: &'a Spell,
    own: &'a CdlibSpell,
    rules: &'a CdlibRules,
}

impl<'a> MudSpell<'a> {
    fn of(prepared: &'a PreparedSpell) -> Done<Self> {
        static PLAIN: std::sync::LazyLock<CdlibSpell> =
            std::sync::LazyLock::new(CdlibSpell::default);
        let Rules::Cdlib(rules) = &*prepared.rules else { return Err(Refusal::NoRules.into()) };
        Ok(Self {
            spell: &prepared.spell,
            own: prepared.spell.cdlib.as_deref().unwrap_or(&PLAIN),
            rules,
        })
    }
}

/// A living's skill, stat or flag; 0 if the host has none.
fn level(step: &Step<'_>, mobile: MobileId, name: &str) -> i64 {
    step.number_attribute(mobile, name)
        .map_or(0, |it| it.floor().clamp(i32::MIN.into(), i32::MAX.into()))
}

fn assume(step: &mut Step<'_>, what: &str, value: impl ToString) {
    step.emit(Event::Cdlib(Note::Assumed { what: what.into(), value: value.to_string() }));
}

pub(crate) fn run_command(step: &mut Step<'_>, actor: MobileId, order: Order) -> Done {
    step.mobile(actor)?;
    match order {
        Order::Break => sequence::break_cast(step, actor),
        Order::ListSpells => {
            let forms =
                step.book.prepared_spells().filter_map(|(_, prepared)| MudSpell::of(prepared).ok());
            let open = forms.filter(|&form| access::may_cast(step, actor, form).is_ok());
            let spells = open.map(|form| form.spell.key.clone()).collect();
            step.emit(Event::Cdlib(Note::Spells { mobile: actor, spells }));
            Ok(())
        }
    }
}

pub(crate) fn fire(step: &mut Step<'_>, mobile: MobileId, timer: Timer) -> Done {
    sequence::resume(step, mobile, timer)
}
