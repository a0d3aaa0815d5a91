//! Spells that a script runs in place of their effects.

#[cfg(feature = "lua")]
mod api;
#[cfg(feature = "lua")]
pub(crate) mod check;
#[cfg(feature = "lua")]
mod names;
mod properties;
#[cfg(feature = "lua")]
mod sandbox;
#[cfg(feature = "lua")]
mod tokens;
#[cfg(feature = "lua")]
mod values;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use spellwright_schema::{Pack, Spell};

use crate::ledger::{Ledger, Undo, group_of_ledgers};
use crate::state::TimerId;
use crate::step::{Done, Frame, Step};
use crate::{MobileId, SpellId};
use properties::{Owner, Properties, Property};

const SPELLS: &str = "scripts/spells/";

/// A spell's script, by its position among the pack's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Script(usize);

/// What scripts keep in a save.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct State {
    properties: Properties,
    pub(crate) timers: Ledger<TimerName, TimerId>,
}

group_of_ledgers!(State { properties, timers });

/// A spell has one timer of a name for each caster and target.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct TimerName {
    spell: Option<SpellId>,
    caster: MobileId,
    target: MobileId,
    function: CompactString,
}

/// The properties that go with a mobile that leaves.
#[derive(Serialize, Deserialize)]
pub(crate) struct MobileProperties(Vec<(CompactString, Property)>);

impl State {
    pub(crate) fn take_mobile(&mut self, mobile: MobileId) -> MobileProperties {
        MobileProperties(self.properties.remove_owner(Owner::Mobile(mobile)))
    }

    pub(crate) fn put_mobile(&mut self, mobile: MobileId, properties: MobileProperties) {
        self.properties.add_owner(Owner::Mobile(mobile), properties.0);
    }

    /// Drops the properties of a summon that has left the world for good.
    pub(crate) fn remove_mobile(&mut self, mobile: MobileId) {
        self.properties.remove_owner(Owner::Mobile(mobile));
    }
}

/// The scripts that are loaded, each in a sandbox of its own. A copy of an engine loads them anew.
/// An entry is empty while its script runs, and after it has failed.
#[derive(Debug, Default)]
pub(crate) struct Loaded(
    #[cfg(feature = "lua")] std::collections::BTreeMap<SpellId, Option<sandbox::Sandbox>>,
);

impl Clone for Loaded {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Which of a script's functions is called.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Call<'n> {
    Check,
    Cast,
    Timer(&'n str),
}

impl Script {
    pub(crate) fn of(pack: &Pack, spell: &Spell) -> Option<Self> {
        let is_own = |path: &str| {
            path.strip_prefix(SPELLS).and_then(|it| it.strip_suffix(".lua")) == Some(&spell.key)
        };
        pack.scripts.iter().position(|script| is_own(&script.path)).map(Self)
    }

    /// May refuse before anything is spent.
    pub(crate) fn check(self, step: &mut Step<'_>, frame: &Frame) -> Done {
        self.call(step, Call::Check, &mut frame.clone())
    }

    /// Does what the spell does.
    pub(crate) fn cast(self, step: &mut Step<'_>, frame: &mut Frame) -> Done {
        self.call(step, Call::Cast, frame)
    }

    fn call(self, step: &mut Step<'_>, call: Call<'_>, frame: &mut Frame) -> Done {
        #[cfg(feature = "lua")]
        let done = api::call(step, self, call, frame);
        #[cfg(not(feature = "lua"))]
        let done: Done = {
            let _ = (step, call);
            Err(crate::step::Stop::fault(
                "the spell has a script, and this engine was built without Lua",
            ))
        };
        done.map_err(|stop| stop.blaming(frame.spell, None))
    }
}

pub(crate) fn fire(step: &mut Step<'_>, name: &TimerName, frame: &mut Frame) -> Done {
    // The timer is spent even if its function fails.
    step.state.scripts.timers.remove(name);
    step.state.scripts.timers.settle(true);
    let script = name.spell.and_then(|spell| step.book.prepared(spell)?.script);
    script.map_or(Ok(()), |script| script.call(step, Call::Timer(&name.function), frame))
}
