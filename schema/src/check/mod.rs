//! The rules that a pack is checked by. A rule is one file; each folder lists its own.

mod cdlib;
mod cycles;
mod declared;
mod effects;
mod magic;
mod prune;
pub(crate) mod structure;
mod tables;
mod tabletop;
mod templates;
mod world;

use crate::parallel::*;

use crate::{Declarations, Diagnostic, Index, Limits, Pack, Rule};

/// Files that rules' examples share.
mod example {
    pub(super) const MANIFEST: (&str, &str) = ("pack.toml", "format = 2\n");
    pub(super) const SYSTEM: (&str, &str) = ("data/systems/folk.toml", "title = \"Folk magic\"\n");
}

static AREAS: [&[Check]; 9] = [
    structure::CHECKS,
    templates::CHECKS,
    world::CHECKS,
    declared::CHECKS,
    effects::CHECKS,
    magic::CHECKS,
    cdlib::CHECKS,
    tables::CHECKS,
    tabletop::CHECKS,
];

/// What a check looks at.
struct Context<'a> {
    pack: &'a Pack,
    index: Index<'a>,
    declared: Declarations,
    limits: &'a Limits,
}

type Found = Vec<Diagnostic>;

/// A rule, and the function that applies it.
struct Check {
    rule: &'static Rule,
    run: fn(&Context<'_>, &mut Found),
}

impl Check {
    const fn new(rule: &'static Rule, run: fn(&Context<'_>, &mut Found)) -> Self {
        Self { rule, run }
    }

    /// A rule that the loader or another rule's pass applies.
    const fn elsewhere(rule: &'static Rule) -> Self {
        Self::new(rule, |_, _| {})
    }
}

/// Every rule that loading or checking a pack can report.
pub fn rules() -> impl Iterator<Item = &'static Rule> {
    AREAS.iter().copied().flatten().map(|check| check.rule)
}

impl Pack {
    /// Every fault in and between the records, in file order.
    pub fn check(&self, limits: &Limits) -> Vec<Diagnostic> {
        let declared = Declarations::of(self);
        let context = Context { pack: self, index: Index::new(self), declared, limits };
        let run = |check: &Check| {
            let mut found = Vec::new();
            (check.run)(&context, &mut found);
            found
        };
        let mut found =
            AREAS.par_iter().flat_map(|area| area.par_iter()).flat_map_iter(run).collect();
        Diagnostic::sort(&mut found);
        found
    }
}
