//! A deterministic casting engine that runs Spellwright packs.

// A few helpers of the engine serve only the arena. The default build still reports dead code.
#![cfg_attr(not(feature = "arena"), allow(dead_code, unused_imports))]

#[cfg(feature = "arena")]
pub mod arena;
#[cfg(feature = "arena")]
pub mod scenario;
#[cfg(feature = "arena")]
pub mod simulate;

mod command;
mod dice;
// Only `arena` makes a draw public.
#[cfg_attr(not(feature = "arena"), allow(unreachable_pub))]
mod draw;
mod effects;
mod engine;
mod event;
mod ledger;
mod push;
mod refusal;
mod reuse;
mod rulebook;
mod rules;
mod save;
mod script;
mod sorted_map;
mod state;
mod status;
mod step;
mod world;

pub use command::{Cast, Command, Source, Target};
pub use engine::{Engine, RejectedRoll, StatusView, SummonView};
pub use event::{Alteration, Ending, Event, Outcome, Timed};
pub use refusal::Refusal;
pub use rulebook::{Rulebook, SpellId};
pub use rules::Term;
pub use rules::cdlib::{Note as CdlibNote, Order as CdlibOrder};
pub use rules::tabletop::{Activity, Note as TabletopNote, Order as TabletopOrder};
pub use save::RestoreError;
pub use world::{
    Attribute, Bans, ByElement, Change, Corpse, Defenses, Gauge, ItemId, ItemKind, ItemView,
    Landmark, Look, Millis, MobileId, MobileView, Point, Supply, Tile, Trap, World, WoundKind,
    WoundView,
};

use spellwright_schema::{Diagnostic, Limits, OutputFile, Pack, Rule};

/// Every rule that [`check`] can report.
pub fn rules() -> impl Iterator<Item = &'static Rule> {
    let rules = std::iter::empty();
    #[cfg(feature = "arena")]
    let rules = rules.chain(scenario::RULES);
    #[cfg(feature = "lua")]
    let rules = rules.chain(script::check::RULES);
    rules
}

/// The faults in a pack's scenarios (with the `arena` feature) and scripts (with `lua`), which only
/// the runtime can read.
#[cfg_attr(not(feature = "lua"), expect(unused_variables))]
pub fn check(pack: &Pack, limits: &Limits) -> Vec<Diagnostic> {
    let faults = std::iter::empty();
    #[cfg(feature = "arena")]
    let faults =
        faults.chain(pack.scenarios.iter().flat_map(|it| scenario::Scenario::read(&it.file).1));
    #[cfg(feature = "lua")]
    let faults = faults.chain(script::check::faults(pack, limits));
    faults.collect()
}

/// What editors need for scenarios and scripts: a JSON Schema and LuaLS definitions.
pub fn editor_files() -> Vec<OutputFile> {
    vec![
        #[cfg(feature = "arena")]
        scenario::json_schema(),
        #[cfg(feature = "lua")]
        script::check::definitions(),
    ]
}
